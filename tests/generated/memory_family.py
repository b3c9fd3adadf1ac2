"""Programs that mix data races, harmless and harmful, with all that the reductions rely on.

A scene is a snippet for each of two or three threads. In a snippet, PUT(v) writes the flag and GET reads it, in modes
that the seed picks for the scene. `data` and `plain` are plain, and scenes share them.

The unreduced search runs the library's real code, which orders more than it documents. So a scene that leans on such
code has no race, and no other scene beside it.
"""

import re
from dataclasses import replace

from draft import Program, block
from sketch import Sketch, attempt, handle, locked, synchronized

FLAGS = ("first", "second")  # one for each scene
MEMBERS = {
    "data": "static int data;",
    "wide": "static long wide;",
    "cells": "static final int[] cells = new int[2];",
    "Flags": "static final class Flags {\nint first, second;\n}",
    "flags": "static final Flags flags = new Flags();",
    **{name.upper(): handle(name.upper(), f'findVarHandle(Flags.class, "{name}", int.class)') for name in FLAGS},
    "tally": "static final AtomicLong tally = new AtomicLong();",
    "top": "static final AtomicReference<Box> top = new AtomicReference<>();",
    "both": "static final CountDownLatch both = new CountDownLatch(2);",
    "map": "static final ConcurrentHashMap<Integer, Box> map = new ConcurrentHashMap<>();",
    "queue": "static final ConcurrentLinkedQueue<Box> queue = new ConcurrentLinkedQueue<>();",
    "channel": "static final BlockingQueue<Box> channel = new ArrayBlockingQueue<>(2);",
    "future": "static final CompletableFuture<Box> future = new CompletableFuture<>();",
    "filled": "static Box filled(int value) {\nBox made = new Box();\nmade.value = value;\nreturn made;\n}",
    "Pair": "static final class Pair {\nfinal int fixed;\nint loose;\nPair(int v) { fixed = v; loose = v; }\n}",
    "Frozen": "static final class Frozen<T> {\nfinal T part;\nFrozen(T part) { this.part = part; }\n}",
    "Loose": "static final class Loose<T> {\nT part;\nLoose(T part) { this.part = part; }\n}",
    "Leaky": "static final class Leaky {\nfinal int fixed;\nLeaky(int v) { fixed = v; leaked = this; }\n}",
    "leaked": "static Leaky leaked;",
    **{f"{name}Racy": f"static Object {name}Racy;" for name in FLAGS},
    **{f"{name}Safe": f"static volatile Object {name}Safe;" for name in FLAGS},
    **{f"{name}Slots": f"static final Object[] {name}Slots = new Object[1];" for name in FLAGS},
    "lazy": "static Pair lazy;",
    "sound": "static volatile Pair sound;",
    "Holder": "static final class Holder {\nstatic Box made = filled(7);\nstatic int count = 3;\n}",
    "Noisy": "static final class Noisy {\nstatic int copy = ++data;\n}",
}

# How a flag is written and read. F is its field, and H its handle.
PUTS = ("F = (", "H.setOpaque(flags, ", "H.setRelease(flags, ", "H.setVolatile(flags, ")
GETS = ("F", "(int) H.getOpaque(flags)", "(int) H.getAcquire(flags)", "(int) H.getVolatile(flags)")
SWAPS = ("weakCompareAndSetPlain", "weakCompareAndSetAcquire", "weakCompareAndSetRelease", "compareAndSet")
FENCE = "java.lang.invoke.VarHandle.%sFence();"
LIST = "java.util.ArrayList<Integer>"

# The type of what is published, how `made` is made, and how `got` is looked at.
PAYLOADS = {
    "fields": ("Pair", "var made = new Pair(#);", "note(got.fixed);\nnote(got.loose);"),
    "volatile field": ("Box", "var made = filled(#);\nmade.flag = #;", "note(got.value);\nnote(got.flag);"),
    "array": ("int[]", "var made = new int[] {#, #};", "note(got[0]);\nnote(got[1]);"),
    "copied array": ("int[]", "var made = new int[] {#, #}.clone();", "note(got.clone()[1]);"),
    "behind a final": ("Frozen<Box>", "var made = new Frozen<>(filled(#));", "note(got.part.value);"),
    "array behind a final": ("Frozen<int[]>", "var made = new Frozen<>(new int[] {#});", "note(got.part[0]);"),
    "changed after the freeze": (
        "Frozen<Box>",
        "var made = new Frozen<>(filled(#));\nmade.part.value = #;",
        "note(got.part.value);",
    ),
    "final behind a plain field": (
        "Loose<Pair>",
        "var made = new Loose<>(new Pair(#));",
        "note(got.part.fixed);\nnote(got.part.loose);",
    ),
    "plain field behind a final": (
        "Frozen<Loose<Box>>",
        "var made = new Frozen<>(new Loose<>(filled(#)));",
        "note(got.part.part.value);",
    ),
    "old data beside a final": ("Pair", "data = #;\nvar made = new Pair(#);", "note(got.fixed);\nnote(data);"),
    "list": (LIST, f"var made = new {LIST}(2);\nmade.add(#);", "note(got.size());\nnote(got.get(0));"),
    "list behind a final": (
        f"Frozen<{LIST}>",
        f"var list = new {LIST}(2);\nlist.add(#);\nvar made = new Frozen<>(list);",
        "note(got.part.get(0));",
    ),
}

WRITE_DATA, READ_DATA = "data = #;", "note(data);"
SIGNAL = f"{WRITE_DATA}\nPUT(1);"
CHECK = f"if (GET != 0) {READ_DATA}"
INCREMENT = "int v;\ndo {\nv = GET;\n} while (!SWAP(v, v + 1));"
PUSH = "Box node = filled(#);\ndo {\nnode.next = top.get();\n} while (!top.compareAndSet(node.next, node));"
SCENES = {
    "flag": (SIGNAL, CHECK),
    "flag, two readers": (SIGNAL, CHECK, f"note(GET);\n{READ_DATA}"),
    "flag, relayed": (SIGNAL, "if (GET == 1) PUT(2);", f"if (GET == 2) {READ_DATA}"),
    "flag with fences": (
        f"{WRITE_DATA}\n{FENCE % 'release'}\nPUT(1);",
        f"note(GET);\n{FENCE % 'acquire'}\n{READ_DATA}",
    ),
    "flag, written again": (f"{SIGNAL}\n{WRITE_DATA}", f"{CHECK}\n{READ_DATA}"),
    "flag, set back": (f"{SIGNAL}\nPUT(0);", f"note(GET);\nnote(GET);\n{READ_DATA}"),
    "same value twice": ("data = 1;\nPUT(1);", "plain = 1;\nPUT(1);", "if (GET == 1) note(data * 2 + plain);"),
    "spin": (SIGNAL, f"while (GET == 0) {{ }}\n{READ_DATA}"),
    "polite spin": (SIGNAL, f"while (GET == 0) Thread.onSpinWait();\n{READ_DATA}"),
    "yielding spin": (SIGNAL, f"while (GET == 0) Thread.yield();\n{READ_DATA}"),
    "store buffering": ("PUT(1);\nnote(y);", "y = 1;\nnote(GET);"),
    "store buffering with fences": (
        f"PUT(1);\n{FENCE % 'full'}\n{READ_DATA}",
        f"{WRITE_DATA}\n{FENCE % 'full'}\nnote(GET);",
    ),
    "crossed writes": ("data = #;\nPUT(#);", "PUT(#);\ndata = #;"),
    "bulk copy": (
        "System.arraycopy(new int[] {#, #}, 0, cells, 0, 2);\nPUT(1);",
        "if (GET != 0) note(cells.clone()[1]);",
    ),
    "unread race": ("wide = #;", "wide = #;"),
    "dropped racy read": (WRITE_DATA, "int unused = data;\nnote(GET);"),
    "racy counter": ("plain++;", "plain++;"),
    "cached hash": ("int h = plain;\nif (h == 0) plain = h = 7;\nnote(h);",) * 2,
    "cached hash, read again": ("if (plain == 0) plain = 7;\nnote(plain);",) * 2,
    "counter as a flag": (f"{WRITE_DATA}\nhits.incrementAndGet();", f"if (hits.get() != 0) {READ_DATA}"),
    "counter between": (
        f"{WRITE_DATA}\nhits.incrementAndGet();\nnote(plain);",
        f"plain = #;\nhits.addAndGet(2);\n{READ_DATA}",
    ),
    "counter and flag": (
        f"{WRITE_DATA}\nhits.incrementAndGet();\nPUT(1);",
        f"note(GET);\nhits.incrementAndGet();\n{READ_DATA}",
    ),
    "counter of three": (
        f"{WRITE_DATA}\nhits.addAndGet(1);",
        "hits.addAndGet(2);",
        f"note(hits.getAcquire());\n{READ_DATA}",
    ),
    "counter read weakly": (
        "hits.incrementAndGet();\nPUT(1);",
        "hits.addAndGet(2);\nnote(GET);\nnote(hits.getPlain());",
    ),
    "empty sections": (f"{WRITE_DATA}\nLOCKED()\nPUT(1);", f"note(GET);\nLOCKED()\n{READ_DATA}"),
    "sections that commute": (
        f"{WRITE_DATA}\nLOCKED(wide++;)\nnote(GET);",
        f"PUT(1);\nLOCKED(wide += 2;)\n{READ_DATA}",
    ),
    "read outside the lock": ("LOCKED(data++; plain++;)", "LOCKED(data++;)", f"note(plain);\n{READ_DATA}"),
    "write outside the lock": (f"{WRITE_DATA}\nLOCKED(plain++;)", f"LOCKED(note(plain);)\n{READ_DATA}"),
    "private locks": (
        f"{WRITE_DATA}\nsynchronized (new Object()) {{ }}\nPUT(1);",
        f"note(GET);\nsynchronized (new Object()) {{ }}\n{READ_DATA}",
    ),
    "latch": (
        f"{WRITE_DATA}\ngate.countDown();\nplain = #;\nPUT(1);",
        f"gate.await();\n{READ_DATA}\nnote(GET);\nnote(plain);",
    ),
    "retries": (f"{WRITE_DATA}\n{INCREMENT}", f"{INCREMENT}\nif (v != 0) {READ_DATA}"),
    "retries, result dropped": (f"{WRITE_DATA}\n{INCREMENT}\nnote(plain);", f"plain = #;\n{INCREMENT}\n{READ_DATA}"),
    "spin lock": ("while (!SWAP(0, 1)) { }\nnote(data++);\nPUT(0);",) * 2,
    "stack": (
        PUSH,
        PUSH,
        "Box got = top.getPlain();\nif (got != null) note(got.value * 2 + (got.next == null ? 0 : 1));",
    ),
    "leak from a constructor": ("new Leaky(#);", "Leaky got = leaked;\nif (got != null) note(got.fixed);"),
    "double check": ("if (lazy == null) LOCKED(if (lazy == null) lazy = new Pair($);)\nPair got = lazy;\n"
                     "note(got == null ? 9 : got.fixed * 3 + got.loose);",) * 2,
    "volatile double check": ("if (sound == null) LOCKED(if (sound == null) sound = new Pair($);)\n"
                              "note(sound.loose);",) * 2,
    "holder": ("note(Holder.made.value);\nHolder.count = #;", "note(Holder.count);\nnote(Holder.made.value);"),
    "initialiser between": (
        "plain = #;\nnote(Holder.count);\nPUT(1);",
        "note(GET);\nnote(Holder.count);\nnote(plain);",
    ),
    "initialiser that races": (f"note(Noisy.copy);\n{READ_DATA}", f"{WRITE_DATA}\nnote(Noisy.copy);"),
}
# Those in which all do the same, and so can be the work of identical threads.
CONTESTS = {name: roles[0] for name, roles in SCENES.items() if len(set(roles)) == 1} | {
    "winner writes": f"if (hits.getAndIncrement() == 0) {{\n{SIGNAL}\n}} else {CHECK}",
    "weak winner": f"plain = 1;\nif (SWAP(0, 1)) {WRITE_DATA} else {READ_DATA}",
    "last one reads": f"data++;\nif (hits.incrementAndGet() == 2) {READ_DATA}",
    "own elements": "int mine = hits.getAndIncrement() % 2;\ncells[mine] = 1;\nnote(cells[1 - mine]);",
    "retries": f"note(data++);\n{INCREMENT}",
    "locked and not": "note(plain);\nLOCKED(plain++;)",
}

RECEIVE = f"if (got != null) {{\nnote(got.value);\n{READ_DATA}\n}}"
HANDOVERS = {
    "map": (f"{WRITE_DATA}\nmap.put(1, filled(#));", f"Box got = map.get(1);\n{RECEIVE}"),
    "map, computed": ("note(map.computeIfAbsent(1, key -> filled($)).value);",) * 2,
    "map, first wins": ("Box got = map.putIfAbsent(1, filled(#));\nif (got != null) note(got.value);",) * 2,
    "queue": (f"{WRITE_DATA}\nqueue.offer(filled(#));", f"Box got = queue.poll();\n{RECEIVE}"),
    "blocking queue": (f"{WRITE_DATA}\nchannel.put(filled(#));", f"Box got = channel.take();\n{RECEIVE}"),
    "future": (f"{WRITE_DATA}\nfuture.complete(filled(#));", f"Box got = future.getNow(null);\n{RECEIVE}"),
    "semaphore": (f"{WRITE_DATA}\npermits.release();", f"permits.acquire();\n{READ_DATA}"),
    "latch of two": (f"{WRITE_DATA}\nboth.countDown();", f"plain = #;\nboth.countDown();\nboth.await();\n{READ_DATA}"),
    "pool": (
        f"ExecutorService pool = Executors.newFixedThreadPool(1);\n{WRITE_DATA}\n"
        "Future<Box> answer = pool.submit(() -> filled(data++));\nBox got = answer.get();\n"
        f"{RECEIVE}\npool.shutdown();",
    ),
}


def publication(sketch: Sketch, flag: str) -> tuple[str, ...]:
    type_name, making, looking = sketch.feature(PAYLOADS)
    slot = flag + sketch.pick("Racy", "Racy", "Racy", "Slots[0]", "Safe")
    fence = sketch.pick("", "", "", FENCE % "release")
    return f"{making}\n{fence}\n{slot} = made;", f"var got = ({type_name}) {slot};\nif (got != null) {attempt(looking)}"


def cast(sketch: Sketch, roles: tuple[str, ...], flag: str) -> list[str]:
    """Fills in the modes and the kind of lock."""
    strength = sketch.random.randrange(len(PUTS))
    put, get = (table[strength] if sketch.chance(0.75) else sketch.choose(table) for table in (PUTS, GETS))
    words = {"PUT(": put, "GET": get, "SWAP(": f"H.{sketch.choose(SWAPS)}(flags, "}
    guard = sketch.choose((synchronized, synchronized, locked))

    def fill(role: str) -> str:
        role = re.sub(r"LOCKED\((.*)\)$", lambda found: f"{{\n{guard(found[1])}\n}}", role, flags=re.M)
        role = re.sub(r"PUT\(|GET|SWAP\(", lambda found: words[found[0]], role)
        return re.sub(r"\bH\b", flag.upper(), re.sub(r"\bF\b", f"flags.{flag}", role))

    return [fill(role) for role in roles]


def mixture(sketch: Sketch) -> Program:
    """Each thread plays its scenes in the same order, so none waits for a role that comes after its own."""
    scenes = [publication(sketch, flag) if sketch.chance(0.25) else sketch.feature(SCENES) for flag in FLAGS]
    threads = [1, 2, 0] if max(map(len, scenes)) == 3 or sketch.chance(0.15) else [1, 2]
    for scene, flag in zip(scenes, FLAGS):
        for thread, role in zip(sketch.random.sample(threads, len(scene)), cast(sketch, scene, flag)):
            sketch.give(thread, role)
    sketch.finals += ["data", "plain", *sketch.random.sample(["flags.first", "flags.second", "wide", "hits.get()"], 1)]
    uses_lock_class = any("lock.lock()" in role for hand in sketch.hands.values() for role in hand)
    sketch.is_small = len(threads) == 2 and not uses_lock_class
    return sketch.finish()


def twins(sketch: Sketch) -> Program:
    """A twin adds a hash of what it saw to one sum, which does not show who saw what."""
    count, length = sketch.choose(((2, 1), (2, 2), (3, 1)))
    contests = [cast(sketch, (sketch.feature(CONTESTS),), flag)[0] for flag in FLAGS[:length]]
    sketch.is_small = (count, length) == (2, 1) and "lock.lock()" not in contests[0]
    # Threads get a kin only after a round has found them to be twins. With a yield, the first round does.
    body = sketch.body(["Thread.yield();"] * sketch.chance(0.5) + contests, 1, "tally.addAndGet(noted * noted);")
    each = f"for (int i = 0; i < {count}; i++)"
    making = block(each, ["threads[i] = new Thread(() -> {", *body, "});"])
    script = [f"{each} threads[i].start();", sketch.pick("", "", READ_DATA, "plain = 5;"), f"{each} threads[i].join();"]
    script.append("tell(noted, tally.get(), data, plain);")
    return sketch.program(making, sketch.statements(script, 0), ())


def handover(sketch: Sketch) -> Program:
    roles = sketch.feature(HANDOVERS)
    for thread, role in enumerate(roles):
        sketch.give(thread, role)
    sketch.finals += ["data", "plain"]
    return replace(sketch.finish(), real_code_is_large=sketch.features[0] in ("pool", "blocking queue"))


def generate(seed: int) -> Program:
    """What is too large for the unreduced search is compared with all orders of the merged steps."""
    sketch = Sketch("memory", seed, MEMBERS, share_small=1)
    program = sketch.choose([*[mixture] * 7, twins, twins, handover])(sketch)
    return replace(program, usual_modes=("no-reduction" if sketch.is_small else "plain",))
