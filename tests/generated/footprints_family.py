"""Programs that mix all kinds of action, to find two steps that sleep sets wrongly take to commute.

A report depends on everything, so the threads make none. Each leaves what it saw for main, which tells it all at once.
"""

from dataclasses import replace

from draft import Draft, Lines, Operation, Program, always, block

MILLISECOND = "1, TimeUnit.MILLISECONDS"

MEMBERS = [
    "static volatile int x;",
    "static final long[] results = new long[3];",
    "static final Object monitor = new Object();",
    "static final ReentrantLock lock = new ReentrantLock();",
    "static final Condition changed = lock.newCondition();",
    "static final Semaphore permits = new Semaphore(0);",
    "static final CountDownLatch latch = new CountDownLatch(1);",
    "static final FutureTask<Integer> task = new FutureTask<>(() -> x);",
    "static final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(1);",
    "static final class Lazy {\nstatic final int VALUE = x++;\n}",
]


def note(value: str) -> str:
    return f"noted = noted * 5 + ({value});"


def note_whether(condition: str) -> str:
    return note(f"{condition} ? 1 : 0")


def attempt(*body: str) -> Operation:
    return always("try {", *body, note("2"), "} catch (Exception failure) {", note("3"), "}")


def locked(*body: str) -> Lines:
    return ["lock.lock();", "try {", *body, "} finally {", "lock.unlock();", "}"]


def on_monitor(*body: str) -> Lines:
    return block("synchronized (monitor)", list(body))


def pairs(draft: Draft) -> list[tuple[Operation, Operation]]:
    """Each is something that waits or looks, and something that makes a difference to it."""
    release, count_down, run = always("permits.release();"), always("latch.countDown();"), always("task.run();")
    hold = always(*locked("Thread.yield();"))
    signal, notify = always(*locked("changed.signal();")), always(*on_monitor("monitor.notify();"))
    return [
        (attempt("permits.acquire();"), release),
        (attempt(note_whether(f"permits.tryAcquire({MILLISECOND})")), release),
        (always(note_whether("permits.tryAcquire()")), release),
        (attempt("latch.await();"), count_down),
        (attempt(note_whether(f"latch.await({MILLISECOND})")), count_down),
        (attempt("lock.lockInterruptibly();", "lock.unlock();"), hold),
        (attempt(*block("if (lock.tryLock())", [note("1"), "lock.unlock();"])), hold),
        (attempt(*locked("changed.await();")), signal),
        (attempt(*locked(note_whether(f"changed.await({MILLISECOND})"))), signal),
        (attempt(*on_monitor("monitor.wait();")), notify),
        (attempt(*on_monitor("monitor.wait(1);")), notify),
        (attempt(note("task.get()")), run),
        (always(note_whether("task.cancel(true)")), run),
        (attempt(note("queue.take()")), attempt("queue.put(1);")),
        (always("LockSupport.park();"), lambda thread: [f"LockSupport.unpark({draft.other(thread)});"]),
        (lambda thread: attempt(f"{draft.other(thread)}.join();")(thread), always("Thread.yield();")),
        (lambda thread: [note_whether(f"{draft.other(thread)}.isAlive()")], attempt("Thread.sleep(1);")),
        (always(note("Lazy.VALUE")), always(note("Lazy.VALUE + x"))),
    ]


def generate(seed: int) -> Program:
    draft = Draft("footprints", seed, 0.5)
    draft.members += MEMBERS
    hands: list[list[Lines]] = [[] for _ in range(draft.threads)]
    extras: list[Operation] = [always("Thread.yield();"), always("x++;"), always(note("x"))]
    for waits, helps in draft.random.sample(pairs(draft), draft.random.randint(1, 2)):
        waiter, helper = draft.random.sample(range(draft.threads), 2)
        hands[waiter].append(waits(waiter))
        if draft.chance(0.6):
            interrupter = draft.random.choice([thread for thread in range(draft.threads) if thread != waiter])
            if waiter < 2 or not draft.nested_creation:
                hands[interrupter].append([f"t{waiter}.interrupt();"])
        if draft.chance(0.7):
            hands[helper].append(draft.random.choice(extras)(helper))
        hands[helper].append(helps(helper))
    for thread, hand in enumerate(hands):
        hand.insert(0, ["long noted = 1;"])
        hand.append([note_whether("Thread.interrupted()"), f"results[{thread}] = noted;"])
    draft.finals.append("results[0] + results[1] * 10_000 + results[2] * 100_000_000")
    return replace(draft.finish(["mixed actions"], hands), only_mode="no-sleep-sets")
