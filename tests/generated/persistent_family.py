"""Programs of nearly independent groups of threads, half of them with a rare and late link between two groups.

In a snippet, `@` is the number of the thread's own group. Links go from group 1 to group 2.
"""

from draft import Program
from sketch import FOR_EVER, MILLISECOND, THROW, Sketch, locked, synchronized

OF_A_GROUP = {
    "x@": "static volatile int x@;",
    "y@": "static volatile int y@;",
    "plain@": "static int plain@;",
    "monitor@": "static final Object monitor@ = new Object();",
    "inner@": "static final Object inner@ = new Object();",
    "lock@": "static final ReentrantLock lock@ = new ReentrantLock();",
    "hits@": "static final AtomicInteger hits@ = new AtomicInteger();",
    "permits@": "static final Semaphore permits@ = new Semaphore(0);",
    "late@": "static volatile Box late@;",
}
MEMBERS = {name.replace("@", group): text.replace("@", group) for group in "123" for name, text in OF_A_GROUP.items()}
MEMBERS |= {
    "task": "static final FutureTask<Integer> task = new FutureTask<>(() -> 1);",
    "promise": "static final CompletableFuture<Integer> promise = new CompletableFuture<>();",
    "queue": "static final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();",
    "Writes": "static final class Writes {\nstatic final int VALUE = x2 = 7;\n}",
    "Reads": "static final class Reads {\nstatic final int VALUE = x1 + 1;\n}",
    "boxes": "static final Box[] boxes = {new Box(), new Box()};",
}

# What the two threads of a group do.
GAMES = (
    ("x@ = #;", "note(x@);"),
    ("x@++;", "x@++;"),
    ("plain@ = #;", "note(plain@);"),
    ("x@ = #;\nnote(y@);", "y@ = #;\nnote(x@);"),
    (synchronized("note(plain@++);", "monitor@"),) * 2,
    (locked("note(plain@++);", "lock@"),) * 2,
    ("note(hits@.incrementAndGet());",) * 2,
    ("permits@.release();", "note(permits@.tryAcquire() ? 1 : 0);"),
    ("x@ = #;\npermits@.release();", "permits@.acquire();\nnote(x@);"),
    ("late@ = new Box();\nlate@.flag = #;", "Box got = late@;\nif (got != null) note(got.flag + 1);"),
    ("x@ = Verify.getInt(1, 2);", "note(x@);"),
    ("y@ = 1;", "while (y@ == 0) Thread.yield();"),
)

# Ways in which a group goes wrong or keeps the search busy, while the others still have something to show.
TROUBLES = {
    "endless writes": ("if (true) while (true) y@ = 1 - y@;", "note(y@);"),
    "endless locking": ("if (true) while (true) " + synchronized("plain@ ^= 1;", "monitor@"),) * 2,
    "endless private loop": ("if (true) while (true) { }", ""),
    "endless spin": ("while (y@ != 9) Thread.onSpinWait();", "y@ = 1;"),
    "endless sleeps": ("while (y@ != 9) Thread.sleep(1);", "y@ = 1;"),
    "missed flag": ("while (y@ != 1) Thread.yield();", "y@ = 1;\ny@ = 2;"),
    "deadlock": (
        synchronized(synchronized("plain@++;", "inner@"), "monitor@"),
        synchronized(synchronized("plain@++;", "monitor@"), "inner@"),
    ),
    "lost notification": (synchronized("monitor@.wait();", "monitor@"), synchronized("monitor@.notify();", "monitor@")),
    "blocks": ("if (y@ == 1) " + FOR_EVER, "y@ = 1;"),
    "exit": ("if (y@ == 1) System.exit(0);", "y@ = 1;"),
    "failed exit": ("if (y@ == 1) System.exit(3);", "y@ = 1;"),
    "ignored path": ("Verify.ignoreIf(y@ == 0);", "y@ = 1;"),
    "throws": ("if (y@ == 1) " + THROW, "y@ = 1;"),
    "sleeps": ("Thread.sleep(1);\nnote(y@);", "y@ = 1;"),
    "long sleep": ("Thread.sleep(1000);\nnote(y@);", "y@ = 1;"),
    "timeout": (f"note(permits@.tryAcquire({MILLISECOND}) ? 1 : 0);", "permits@.release();"),
}

LOOK, WRITE = "note(x2);", "x2 = 7;"
PUBLISH, IF_PUBLISHED = "Box made = new Box();\npublished = made;\n", "Box got = published;\nif (got != null) "

# What the source does on a rare path, and what the target does in any case.
LINKS = {
    "write": (WRITE, LOOK),
    "read": (LOOK, WRITE),
    "plain write": ("plain2 = 7;", "note(plain2);"),
    "new thread": (f"new Thread(() -> {{ {WRITE} }}).start();", LOOK),
    "new thread's thread": (f"new Thread(() -> new Thread(() -> {{ {WRITE} }}).start()).start();", LOOK),
    "initialiser that writes": ("note(Writes.VALUE);", LOOK),
    "initialiser that reads": ("note(Reads.VALUE);", "note(Reads.VALUE);"),
    "monitor": (synchronized("plain2 = 7;", "monitor2"), synchronized("note(plain2);", "monitor2")),
    "lock": (locked("y1 = 1;", "lock2"), "if (lock2.tryLock()) lock2.unlock(); else note(1);"),
    "lock kept": ("lock2.lock();", locked("note(1);", "lock2")),
    "interrupt": ("threads[3].interrupt();", "note(Thread.interrupted() ? 1 : 0);"),
    "isAlive": ("note(threads[3].isAlive() ? 1 : 0);", ""),
    "state": ("note(threads[3].getState().ordinal());", synchronized("plain2++;", "monitor2")),
    "late object": (PUBLISH + "made.flag = 7;", IF_PUBLISHED + "note(got.flag + 1);"),
    "object of the target": (IF_PUBLISHED + "got.flag = 7;", PUBLISH + "note(made.flag);"),
    "computed place": ("boxes[x1 & 1].flag = 7;", "note(boxes[0].flag);"),
    "after a sleep": (f"Thread.sleep(1);\n{WRITE}", LOOK),
    "after a choice": (f"if (Verify.getInt(0, 2) == 2) {WRITE}", LOOK),
    "atomic section": (f"Verify.beginAtomic();\n{WRITE}\nVerify.endAtomic();", LOOK),
}

# How thread 5 waits before it writes to group 2, and how the source lets it go.
BRIDGES = {
    "latch": ("gate.await();", "gate.countDown();"),
    "semaphore": ("permits.acquire();", "permits.release();"),
    "park": ("while (y == 0) LockSupport.park();", "y = 1;\nLockSupport.unpark(threads[5]);"),
    "wait": (synchronized("monitor.wait();"), synchronized("monitor.notify();")),
    "condition": (locked("changed.await();"), locked("changed.signal();")),
    "interrupted wait": ("try { gate.await(); } catch (InterruptedException e) { }", "threads[5].interrupt();"),
    "FutureTask": ("task.get();", "task.run();"),
    "CompletableFuture": ("promise.join();", "promise.complete(1);"),
    "queue": ("queue.take();", "queue.add(1);"),
    "join": ("threads[1].join();\nif (results[1] == 1) return;", "note(1);"),
    "spin": ("while (y == 0) Thread.yield();", "y = 1;"),
    "held monitor": (synchronized("if (plain == 0) return;"), synchronized("plain = 1;\ny1 = 1;")),
    "timed wait": (f"if (!gate.await({MILLISECOND})) return;", "gate.countDown();"),
}


def rarely(sketch: Sketch, snippet: str) -> None:
    """Have thread 1 do it only on some orders of its steps and thread 2's."""
    condition, cause = sketch.choose(
        (("x1 == 9", "x1 = 9;"), ("x1 == 9", "x1 = 9;\nx1 = 0;"), ("x1 != 9", "x1 = 9;"), ("x1 != x1", "x1 = 9;"))
    )
    sketch.give(1, f"if ({condition}) {{\n{snippet}\n}}")
    sketch.give(2, cause)


def link(sketch: Sketch) -> None:
    way = sketch.pick("direct", "direct", "direct", "bridge", "bridge", "main")
    if way == "direct":
        source, target = sketch.feature(LINKS)
    else:
        (waiting, source), target = sketch.feature(BRIDGES), LOOK
        if way == "main":
            sketch.give(0, sketch.pick("threads[1].join();", "threads[2].join();"), sketch.pick(WRITE, "x2 = x1;"))
            sketch.features[-1], source = "main after a join", "x1 = 5;"
        else:
            sketch.give(5, waiting, WRITE)
            (sketch.daemons if sketch.chance(0.85) else sketch.unjoined).add(5)
    rarely(sketch, source)
    sketch.slip(3, target)


def generate(seed: int) -> Program:
    sketch = Sketch("persistent", seed, MEMBERS, 0)
    groups = {1: [1, 2], 2: [3, 4]}
    if sketch.defeated:
        link(sketch)
    if sketch.chance(0.5 if 5 in sketch.hands else 0.15):
        groups[2] = [3]
    elif 5 not in sketch.hands and sketch.chance(0.25):
        groups[3] = [5]
    if "state" in sketch.features:
        return sketch.finish()  # asking for states makes many more points, so it has no room for more
    troubled = sketch.choose((1, 2)) if sketch.chance(0.2 if sketch.defeated else 0.5) else None
    for group, threads in groups.items():
        pairs = sketch.random.sample(GAMES, sketch.choose((0, 1) if sketch.defeated and group == 1 else (1, 1, 1, 2)))
        if group == troubled:
            pairs = [sketch.feature(TROUBLES)]
            if sketch.chance(0.35):
                sketch.daemons |= set(threads)
        if len(threads) == 1 and group != troubled:
            pairs = [sketch.choose(GAMES[:7])]  # the others need a partner
        for pair in pairs:
            for thread, snippet in zip(threads, pair if len(threads) == 1 else sketch.random.sample(pair, 2)):
                own = snippet.replace("@", str(group))
                if group == troubled:
                    sketch.give(thread, own)
                else:
                    sketch.slip(thread, own)
        if sketch.chance(0.5):
            sketch.finals += [f"x{group}", f"plain{group}"]
    # Main may never get to tell anything, so a thread of another group throws what it saw.
    if sketch.chance(0.7 if troubled else 0.2):
        sketch.give(3 if troubled != 2 else sketch.choose(groups[1]), sketch.pick("", "if (noted % 2 == 0) ") + THROW)
    return sketch.finish()
