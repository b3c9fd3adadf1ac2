"""Programs of operations that commute, half of them with something that can tell their order after all."""

from dataclasses import dataclass

from draft import Program
from sketch import FOR_EVER, MILLISECOND, THROW, Sketch, attempt, handle, locked, synchronized

MEMBERS = {
    "wide": "static final AtomicLong wide = new AtomicLong(Long.MAX_VALUE - 2);",
    "slots": "static final AtomicIntegerArray slots = new AtomicIntegerArray(2);",
    "adder": "static final LongAdder adder = new LongAdder();",
    "FLAG": handle("FLAG", 'findVarHandle(Box.class, "flag", int.class)'),
    "Real": "static final class Real {\nvolatile double value = 1e16;\n}",
    "real": "static final Real real = new Real();",
    "REAL": handle("REAL", 'findVarHandle(Real.class, "value", double.class)'),
    "count": "static int count;",
    "total": "static long total;",
    "brim": "static int brim = Integer.MAX_VALUE - 1;",
    "rough": "static float rough = 16777216f;",
    "cells": "static final int[] cells = new int[3];",
    "longs": "static final long[] longs = new long[2];",
    "second": "static final ReentrantLock second = new ReentrantLock();",
    "next": "static int next() {\nreturn count++;\n}",
    "Key": """static final class Key {
final int id;
Key(int id) { this.id = id; }
@Override public int hashCode() { return 7; }
@Override public boolean equals(Object other) { return other instanceof Key key && key.id / 10 == id / 10; }
}""",
    "tokens": "static final Object[] tokens = {new Object(), new Object(), new Object(), new Object()};",
}


@dataclass(frozen=True)
class Counter:
    additions: tuple[str, ...]  # expressions
    get: str
    others: tuple[str, ...]
    gives_result: bool = True


def atomic(name: str, index: str = "") -> Counter:
    first = f"{index}, " if index else ""
    steps = [f"{name}.{method}({index})" for method in ("incrementAndGet", "getAndIncrement", "decrementAndGet")]
    sums = [f"{name}.{method}({first}#)" for method in ("addAndGet", "getAndAdd")]
    others = ("set({}#)", "lazySet({}#)", "getAndSet({}#)", "compareAndSet({}1, 7)", "updateAndGet({}v -> v * 2)")
    return Counter((*steps, *sums), f"{name}.get({index})", tuple(f"{name}.{it.format(first)};" for it in others))


COUNTERS = {
    "AtomicInteger": atomic("hits"),
    "AtomicLong that overflows": atomic("wide"),
    "AtomicIntegerArray": atomic("slots", "1"),
    "VarHandle": Counter(("(int) FLAG.getAndAdd(box, #)",), "box.flag", ("box.flag = #;", "box.flag++;")),
    "LongAdder": Counter(
        ("adder.increment()", "adder.add(#)", "adder.decrement()"),
        "adder.sum()",
        ("adder.reset();", "note(adder.sumThenReset());"),
        gives_result=False,
    ),
}

RESULTS = {
    "result read": "note(ADD);",
    "result through a helper": "note(bump());",
    "result through a lambda": "java.util.function.LongSupplier adds = () -> ADD;\nnote(adds.getAsLong());",
    "result in a branch": "if (ADD % 2 == 0) note(1);",
    "result read on one path": "long got = ADD;\nif (x == 0) note(got);",
    "result read in a handler": "long got = ADD;\ntry { published.value++; } catch (Exception e) { note(got); }",
    "result read in the next round": "long got = 0;\nfor (int i = 0; i < 2; i++) { note(got); got = ADD; }",
    "result stored": "plain = (int) ADD;",
    "result as an index": "try { cells[(int) ADD & 3] = 0; } catch (Exception e) { note(1); }",
    "result as a divisor": "try { long unused = 1 / (ADD & 1); } catch (Exception e) { note(1); }",
    "result added elsewhere": "slots.addAndGet(0, (int) ADD);",
}


def adders(sketch: Sketch, workers: list[int]) -> None:
    counter = sketch.feature(COUNTERS)
    if counter.gives_result:
        sketch.members["bump"] = f"static long bump() {{\nreturn {counter.additions[0].replace('#', '2')};\n}}"
    elif sketch.defeated:
        # A sum beside the additions brings in the adder's real code, which is large.
        sketch.give(1, "adder.increment();")
        sketch.give(2, "adder.add(#);", sketch.pick(f"note({counter.get});", *counter.others))
        sketch.finals.append(counter.get)
        return
    for thread in workers + [0] * sketch.chance(0.2):
        for _ in range(1 if sketch.is_small else sketch.random.randint(1, 2)):
            addition = sketch.choose(counter.additions)
            bare = addition.removeprefix("(int) ") + ";"
            dead = [f"long dead = {addition};", "bump();"] if counter.gives_result else []
            sketch.give(thread, sketch.pick(bare, bare, f"for (int i = 0; i < 2; i++) {bare}", *dead))
    sketch.finals.append(counter.get)
    if not sketch.defeated:
        return
    thread = sketch.choose([0, *workers, *workers])
    if sketch.chance(0.08):
        sketch.features.append("additions that round")
        for worker, amount in zip(workers, ("1.0", "-1e16", "3.0")):
            sketch.slip(worker, f"REAL.getAndAdd(real, {amount});")
        sketch.finals.append("(long) real.value")
    elif sketch.chance(0.55):
        sketch.slip(thread, sketch.feature(RESULTS).replace("ADD", sketch.choose(counter.additions)))
        sketch.finals += ["plain", "slots.get(0)"]
    else:
        look = f"note({counter.get});"
        sketch.features.append("another access")
        sketch.slip(thread, sketch.pick(look, f"{look}\n{look}", f"if (x != 0) {look}", sketch.choose(counter.others)))
        sketch.slip(workers[0], "x = 1;")


SUMS = ("count", "total", "box.value", "cells[1]", "longs[1]", "brim")

# What a thread does inside a section, beside others that add to V.
INSIDE = {
    "read": "note(V);",
    "old value": "note(V++);",
    "new value": "note(V += #);",
    "old value stored": "plain = (int) V++;",
    "old value through a helper": "note(next());",
    "read after adding": "V++;\nnote(V);",
    "value kept": "var old = V;\nV = old + 1;\nnote(old);",
    "written": "V = #;",
    "affine": "V = V * 2 + 1;",
    "doubled": "V += V;",
    "doubled from one read": "var old = V;\nV = old + old;",
    "mirrored": "V = # - V;",
    "narrowed": "V = (byte) (V + 126);",
    "rounded": "V += 0.5 - 3;",
    "added elsewhere": "plain += V;",
    "copied": "plain = (int) V + 1;",
    "other element": "cells[2] = cells[1] + 1;",
    "as an index": "cells[(int) V & 1]++;",
    "conditional": "if (V % 2 == 0) V += #;",
    "exact": attempt("brim = Math.addExact(brim, 1);"),
    "stale sum": "var old = V;\nV += #;\nV = old + 1;",
    "volatile write": "x = #;\nV++;\nx = #;",
    "volatile read": "V++;\nnote(x);",
    "throws": "V++;\nif (V % 2 == 0) " + THROW,
    "never leaves": "V++;\n" + FOR_EVER,
    "sleeps": "V++;\nThread.sleep(1);",
    "exits": "V++;\nSystem.exit(0);",
    "joins": "if ($ != 1) threads[1].join();",
}

# Snippets for two threads; <...> is a section.
BESIDE = {
    "unprotected read": ("<V++;\nV++;>", "note(V);"),
    "unprotected addition": ("<V++;>", "V += #;"),
    "another lock": ("<V++;>", synchronized("V += #;", "inner")),
    "sum across two sections": ("var old = V;\n<V = old + 1;>", "<V++;>"),
    "floats": ("<rough += 1f;>", "<rough += -4f;>"),
    "sum of a sum": ("<V += plain;>", "<plain += #;>"),
    "opposite orders": ("<" + synchronized("V++;", "inner") + ">", synchronized("<V++;>", "inner")),
    "opposite locks": ("<" + locked("V++;", "second") + ">", locked("<V++;>", "second")),
    "flag after a section": ("x = 1;\n<V++;>\nx = 2;", "note(x);\n<note(V);>"),
    "held for ever": ("<" + FOR_EVER + ">", "<V++;>\n" + THROW),
    "held until another is through": ("<gate.await();>", "<V++;>\ngate.countDown();"),
    "spins inside": ("<while (y == 0) Thread.yield();>", "<V++;>\ny = 1;"),
}
BESIDE_MONITOR = {
    "wait": ("<V++;\nmonitor.wait();>", "<V++;\nmonitor.notify();>"),
    "timed wait": ("<V++;\nmonitor.wait(1);\nV--;>", "<note(V);>"),
    "state": ("note(threads[2].getState().ordinal());", "<V++;>"),
}
BESIDE_LOCK = {
    "tryLock": ("<V++;>", "if (lock.tryLock()) { V++; lock.unlock(); } else note(1);"),
    "timed tryLock": ("<V++;>", f"if (lock.tryLock({MILLISECOND})) lock.unlock(); else note(1);"),
    "isLocked": ("<V++;>", "note(lock.isLocked() ? 1 : 0);"),
    "await": ("<V++;\nchanged.await();>", "<V++;\nchanged.signal();>"),
    "never unlocked": ("lock.lock();\nV++;", "<V++;>"),
    "interruptibly": ("lock.lockInterruptibly();\nV++;\nlock.unlock();", "threads[1].interrupt();"),
}


def sections(sketch: Sketch, workers: list[int]) -> None:
    on_monitor = sketch.chance(0.55)
    sketch.features.append("monitor" if on_monitor else "ReentrantLock")
    variable = sketch.choose(SUMS)
    opening, closing = (synchronized if on_monitor else locked)("|").split("|")

    def fill(snippet: str) -> str:
        return snippet.replace("<", opening).replace(">", closing).replace("V", variable)

    for thread in workers + [0] * sketch.chance(0.2):
        for _ in range(1 if sketch.is_small else sketch.random.randint(1, 2)):
            addition = sketch.pick("V++;", "V--;", "V += #;", "V -= #;", "V = V + #;", "V = # + V;", "V += noted;")
            more = sketch.pick("", "", "\ncount++;", "\nnext();", "\nbrim--;", "\nresults[$ + 4] = #;", "\n<V++;>")
            sketch.give(thread, fill(f"<{addition}{more}>"))
    sketch.finals += [*SUMS, "plain", "cells[0]", "cells[2]", "(long) rough"]
    if not sketch.defeated:
        return
    if sketch.chance(0.55):
        snippet = sketch.feature(INSIDE)
        sketch.slip(sketch.choose([0, *workers, *workers]), fill(f"<{snippet}>"))
        if "volatile" in sketch.features[-1]:
            sketch.slip(sketch.choose(workers), sketch.pick("note(x);\nx = #;", fill("<note(x++);>")))
    else:
        pair = sketch.feature(BESIDE | (BESIDE_MONITOR if on_monitor else BESIDE_LOCK))
        for thread, snippet in zip(workers, pair):
            sketch.slip(thread, fill(snippet))


KEYS = {
    "strings": ('"a"', '"b"', '"c"', '"d"'),
    "colliding strings": ('"AaAa"', '"BBBB"', '"AaBB"', '"BBAa"'),
    "boxes in one bin": ("0", "16", "32", "1024"),
    "boxes of several classes": ("1", "1L", "(short) 1", "(char) 1"),
    "identities": ("tokens[0]", "tokens[1]", "tokens[2]", "tokens[3]"),
}
EQUAL_KEYS = {
    "the same key": ('"a"',) * 4,
    "equal strings": ('"ab"', 'new String("ab")', '"a".concat("b")', '"ab"'),
    "equal boxes": ("1000",) * 4,
    "equal doubles": ("Double.NaN", "Double.longBitsToDouble(0x7ff8000000000001L)", "Double.NaN", "0.0"),
    "own equals": ("new Key(10)", "new Key(11)", "new Key(12)", "new Key(20)"),
    "equal lists": ("java.util.List.of(1)", "java.util.Arrays.asList(1)", "java.util.List.of(1)", "1"),
}
MAP_CALLS = (
    "put(K, #)",
    "put(K, #)",
    "get(K)",
    "remove(K)",
    "putIfAbsent(K, #)",
    "merge(K, #, (a, b) -> a * 3 + b)",
    "compute(K, (k, v) -> v == null ? # : null)",
    "computeIfAbsent(K, k -> #)",
    "replace(K, #)",
    "computeIfPresent(K, (k, v) -> v + 1)",
    "containsKey(K)",
)
ORDER = "for (Object key : keys) note(place(key));"
WHOLE = {
    "size": "note(keys.size());",
    "isEmpty": "note(keys.isEmpty() ? 1 : 0);",
    "iteration": ORDER,
    "array": ORDER.replace(": keys)", ": keys.toArray())"),
    "clear": "keys.clear();",
}


def maps(sketch: Sketch, workers: list[int]) -> None:
    flaws = ("keys", "keys", "beside", "beside", "after", "after", "function", "release")
    flaw = sketch.choose(flaws) if sketch.defeated else None
    keys = sketch.feature(EQUAL_KEYS if flaw == "keys" else KEYS)
    capacity, is_set = sketch.pick("", "", "1", "2"), flaw not in ("function", "release") and sketch.chance(0.25)
    sketch.members["map"] = (
        f"static final ConcurrentHashMap<Object, Integer> map = new ConcurrentHashMap<>({capacity});"
    )
    source = f"ConcurrentHashMap.newKeySet({capacity})" if is_set else "map.keySet()"
    sketch.members["keys"] = f"static final java.util.Set<Object> keys = {source};"
    places = "".join(f"key.equals({key}) ? {number} :\n" for number, key in enumerate(keys))
    sketch.members["place"] = f"static int place(Object key) {{\nreturn {places}9;\n}}"
    adding = "keys.add(K)" if is_set else "map.put(K, #)"
    calls = [f"keys.{it}(K)" for it in ("add", "remove", "contains")] if is_set else [f"map.{it}" for it in MAP_CALLS]
    sketch.setup += [adding.replace("K", key) + ";" for key in keys if sketch.chance(0.25)]
    for thread in workers:
        for turn in range(sketch.random.randint(1, 2)):
            call = (adding if turn == 0 and sketch.chance(0.5) else sketch.choose(calls)).replace(
                "(K", f"({keys[thread]}"
            )
            sketch.give(thread, sketch.pick(f"{call};", f"note(java.util.Objects.hashCode({call}));"))
    sketch.finals += [f"keys.contains({key}) ? 1 : 0" if is_set else f"map.getOrDefault({key}, 0)" for key in keys]
    if flaw == "beside":
        sketch.slip(sketch.choose([0, *workers]), sketch.feature(WHOLE))
    elif flaw == "after":
        sketch.features.append("order afterwards")
        printed = [] if "identities" in sketch.features else ["note(keys.toString().hashCode());"]
        sketch.members["early"] = "static java.util.Iterator<Object> early;"
        sketch.setup.append("early = keys.iterator();")
        resumed = "while (early.hasNext()) note(place(early.next()));"
        sketch.closing += [sketch.pick(ORDER, resumed, *printed), "tell(noted);"]
    elif flaw == "function":
        sketch.features.append("effects in functions")
        effect = sketch.pick("++x", "++plain", "map.size()", f"map.getOrDefault({keys[1]}, 0)", "hits.addAndGet(1)")
        for thread in workers:
            sketch.slip(thread, f"map.compute({keys[thread]}, (k, v) -> {effect});")
    elif flaw == "release":
        sketch.features.append("release in a function")
        sketch.slip(1, f"map.compute({keys[1]}, (k, v) -> {{\npermits.release();\nreturn #;\n}});")
        sketch.slip(2, f"permits.acquire();\nnote(map.getOrDefault({keys[1]}, 0));")
    elif sketch.chance(0.5):
        sketch.finals.append("keys.size()")


TAKE = "note(queue.take());"
AT_QUEUE = {
    "offer": "note(queue.offer(#) ? 1 : 0);",
    "add": attempt("queue.add(#);"),
    "timed offer": f"note(queue.offer(#, {MILLISECOND}) ? 1 : 0);",
    "poll": "note(java.util.Objects.hashCode(queue.poll()));",
    "timed poll": f"note(java.util.Objects.hashCode(queue.poll({MILLISECOND})));",
    "peek": "note(java.util.Objects.hashCode(queue.peek()));",
    "size": "note(queue.size());",
    "room": "note(queue.remainingCapacity());",
    "contains": "note(queue.contains(1) ? 1 : 0);",
    "drainTo": "note(queue.drainTo(new java.util.ArrayList<>()));",
    "clear": "queue.clear();",
    "another put": "queue.put(#);",
    "another take": TAKE,
    "producer interrupted": "threads[1].interrupt();",
    "consumer interrupted": "threads[2].interrupt();",
}


def queues(sketch: Sketch, workers: list[int]) -> None:
    kind = sketch.pick(
        "ArrayBlockingQueue<>(1)",
        "ArrayBlockingQueue<>(2)",
        "ArrayBlockingQueue<>(1, true)",
        "LinkedBlockingQueue<>(1)",
        "LinkedBlockingQueue<>(2)",
        "LinkedBlockingQueue<>()",
    )
    sketch.features.append(kind)
    for name in ("queue", "onward"):
        sketch.members[name] = f"static final BlockingQueue<Integer> {name} = new {kind};"
    items = sketch.random.randint(1, 3 if len(workers) == 2 else 2)
    sketch.setup += ["queue.put(#);"] * sketch.chance(0.25)
    sketch.give(1, *[sketch.pick("queue.put(#);", "queue.put(#);", "plain = #;\nqueue.put(#);") for _ in range(items)])
    takes = items + sketch.choose((0,) * 8 + (-1, 1))
    if len(workers) == 3:
        sketch.give(2, *["onward.put(queue.take() + 1);"] * takes)
        sketch.give(3, *["note(onward.take());"] * takes)
    else:
        sketch.give(2, *[TAKE] * takes, *["note(plain);"] * sketch.chance(0.3))
    sketch.finals += ["queue.size()", "java.util.Objects.hashCode(queue.peek())"]
    if sketch.defeated:
        sketch.slip(sketch.choose([0, *workers]), sketch.feature(AT_QUEUE))


LATCH_FLAWS = (
    "spare count",
    "write after",
    "two latches",
    "timed",
    "grandchild",
    "main counts",
    "counts twice",
    "early look",
    "interrupted",
    "sibling",
    "await skipped",
    "loop",
    "getCount",
)


def latches(sketch: Sketch, workers: list[int]) -> None:
    flaw = sketch.choose(LATCH_FLAWS) if sketch.defeated else "latch"
    sketch.features.append(flaw)
    count = len(workers) - (flaw in ("spare count", "two latches"))
    sketch.members["done"] = f"static final CountDownLatch done = new CountDownLatch({count});"
    variables = [sketch.pick(*pair) for pair in (("count", "x"), ("total", "y"), ("box.value", "box.flag"))]
    odd = sketch.choose(workers)
    for thread, variable in zip(workers, variables):
        write = sketch.pick(f"{variable} = #;", f"{variable} = #;\n{variable} = #;", f"{variable}++;")
        usual = f"{write}\ndone.countDown();"
        unusual = {
            "write after": f"{usual}\n{write}",
            "two latches": f"gate.countDown();\n{write}" + sketch.pick("", "\ndone.countDown();"),
            "grandchild": sketch.pick(
                f"new Thread(() -> {{\n{write}\n}}).start();\ndone.countDown();",
                f"new Thread(done::countDown).start();\n{write}",
            ),
            "counts twice": f"{usual}\ndone.countDown();",
            "interrupted": f"threads[0].interrupt();\n{usual}",
            "sibling": f"{usual}\nnote({variables[odd % len(workers)]});",
            "loop": f"for (int i = 0; i < 2; i++) {{\n{usual}\n}}",
        }
        sketch.give(thread, "hits.incrementAndGet();" * sketch.chance(0.3))
        sketch.give(thread, unusual.get(flaw, usual) if thread == odd else usual)
    looks = [f"note({variable});" for variable in variables[: len(workers)]] + ["note(hits.get());"]
    waits = {
        "two latches": "gate.await();\ndone.await();",
        "timed": f"note(done.await({MILLISECOND}) ? 1 : 0);",
        "main counts": "done.countDown();\ndone.await();",
        "early look": f"{looks[0]}\ndone.await();",
        "interrupted": attempt("done.await();"),
        "await skipped": "if (Verify.getBoolean()) done.await();",
        "getCount": "note(done.getCount());\ndone.await();",
    }
    sketch.give(0, waits.get(flaw, "done.await();"), *looks, "Thread.interrupted();" * (flaw == "interrupted"))


def generate(seed: int) -> Program:
    sketch = Sketch("commuting", seed, MEMBERS, 0.15)
    workers = [1, 2, 3] if not sketch.is_small and sketch.chance(0.45) else [1, 2]
    parts = [adders, sections] if sketch.is_small else [adders, adders, *[sections] * 3, maps, maps, queues, latches]
    part = sketch.choose(parts)
    part(sketch, workers)
    if not sketch.is_small and sketch.chance(0.2):
        # One rule may hide from another what that must notice.
        sketch.defeated = False
        sketch.choose([other for other in parts if other is not part])(sketch, workers)
    for _ in range(sketch.choose((0, 0, 1) if sketch.is_small else (0, 0, 0, 1, 1, 2))):
        # These show how far a thread has come when another is at some point.
        writer, reader = sketch.random.sample(workers, 2)
        sketch.slip(writer, "y = #;")
        sketch.slip(reader, "note(y);")
    if sketch.chance(0.06):
        sketch.give(sketch.choose(workers), THROW)
    if sketch.chance(0.06):
        sketch.choose((sketch.daemons, sketch.unjoined)).add(sketch.choose(workers))
    # Without policies, the real code of these makes many states.
    sketch.is_small &= not {"LongAdder", "ReentrantLock", "additions that round"} & set(sketch.features)
    return sketch.finish()
