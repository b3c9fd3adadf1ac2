"""Programs that give tasks to a pool, half of them with something that a thread for each task would not show.

Any error makes the search fall back on the real pool, and so would hide a lost one. So a program prints nothing, and
has one thing that may go wrong: a claim about its outcome, or a standstill.
"""

from dataclasses import dataclass

from draft import Lines, Program
from sketch import MILLISECOND, Sketch, locked, synchronized

MEMBERS = {
    "first": "static volatile Thread first;",
    "ready": "static final CountDownLatch ready = new CountDownLatch(1);",
    "both": "static final CountDownLatch both = new CountDownLatch(2);",
    "barrier": "static final CyclicBarrier barrier = new CyclicBarrier(2);",
    "promise": "static final CompletableFuture<Integer> promise = new CompletableFuture<>();",
    "queue": "static final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);",
    "adder": "static final LongAdder adder = new LongAdder();",
}

SELF = "Thread.currentThread()"
EXECUTOR = "((ThreadPoolExecutor) pool)"
SPIN = "while (x == 0) Thread.yield();"


@dataclass(frozen=True)
class Plot:
    tasks: tuple[str, ...]
    claims: tuple[str, ...] = ("true",)  # one of them is asserted at the end
    before: str = ""  # what main does before it gives the tasks
    among: str = ""  # before it gives the last
    beside: str = ""  # before it waits for them; f0 is the future of the first
    after: str = ""
    waits: bool = True
    shuts_down: bool = True
    pool: str = ""


def bounded(queue: str, more: str = "") -> str:
    return f"new ThreadPoolExecutor(1, WORKERS, 1, TimeUnit.HOURS, new {queue}{more})"


SOUND = (
    Plot(("results[$] = $ * $;",) * 2, ("results[1] == 1",)),
    Plot(("hits.incrementAndGet();",) * 2, ("hits.get() == 2",)),
    Plot(("adder.add(2);",) * 2, ("adder.sum() == 4",)),
    Plot((synchronized("plain++;"),) * 2, ("plain == 2",)),
    Plot((locked("plain++;"),) * 2, ("plain == 2",)),
    Plot(("x++;",) * 2, ("x > 0", "x == 2")),
    Plot(("plain++;",) * 2, ("plain > 0", "plain == 2")),
    Plot(("x = 1;", "y = x + 1;"), ("y > 0", "y == 1", "y == 2")),
    Plot(("x = 1;\nplain = y;", "y = 1;\nbox.value = x;"), ("plain + box.value > 0", "plain + box.value < 2")),
    Plot(("x = 1;\nx = 2;", "y = 1;"), ("noted != 32", "noted > 30"), beside="note(x);"),
    Plot(("gate.await();\nhits.incrementAndGet();",) * 2, ("hits.get() == 2",), beside="gate.countDown();"),
    Plot(("plain = box.value;", "y = 1;"), ("plain == 3",), before="box.value = 3;"),
)

IDLE = ("x = 1;", "y = 1;")
FLAWED = {
    "waits for a later task": Plot(("gate.await();", "gate.countDown();")),
    "waits for an earlier task": Plot(("gate.countDown();", "gate.await();")),
    "two wait for a third": Plot(("permits.acquire();", "permits.acquire();", "permits.release(2);")),
    "waits on some paths": Plot(("if (x == 1) gate.await();", "gate.countDown();"), beside="x = 1;"),
    "all must meet": Plot(("both.countDown();\nboth.await();",) * 2),
    "barrier": Plot(("barrier.await();",) * 2),
    "monitor wait": Plot(
        (synchronized("while (plain == 0) monitor.wait();"), synchronized("plain = 1;\nmonitor.notify();"))
    ),
    "queue between tasks": Plot(("queue.put(1);\nqueue.put(2);", "queue.take();")),
    "joins a promise": Plot(("promise.join();", "promise.complete(1);")),
    "spins for a task": Plot((SPIN, "x = 1;")),
    "busy for a task": Plot(("while (x == 0) { }", "x = 1;")),
    "swaps until a task": Plot(("while (!hits.compareAndSet(1, 2)) { }", "hits.set(1);")),
    "sleeps for a task": Plot(("while (x == 0) Thread.sleep(1);", "x = 1;")),
    "times out for a task": Plot(("if (gate.await(1, TimeUnit.HOURS)) x = 1;", "gate.countDown();"), ("x == 1",)),
    "sleep delays a task": Plot(
        ("Thread.sleep(1000);", "x = 1;"), ("noted == 32",), beside="Thread.sleep(500);\nnote(x);"
    ),
    "waits for main, which waits": Plot(
        ("gate.await();", "ready.countDown();"), beside="ready.await();\ngate.countDown();"
    ),
    "spins for main, which spins": Plot((SPIN, "y = 1;"), beside="while (y == 0) Thread.yield();\nx = 1;"),
    "main holds a lock": Plot(
        (locked("plain++;"), "ready.countDown();"), before="lock.lock();", beside="ready.await();\nlock.unlock();"
    ),
    "main holds a monitor": Plot(
        (synchronized("plain++;"), "ready.countDown();"), beside=synchronized("ready.await();")
    ),
    "waits for its subtask": Plot(("pool.submit(() -> x = 1).get();", "y = 1;")),
    "leaves a subtask": Plot(
        ("try { pool.execute(() -> x = 1); } catch (RejectedExecutionException e) { }",), ("x == 1",)
    ),
    "same worker": Plot((synchronized(f"if (first == {SELF}) x = 1;\nfirst = {SELF};"),) * 2, ("x == 0", "x == 1")),
    "worker's name": Plot((f"results[$] = {SELF}.getName().hashCode();",) * 2, ("results[0] != results[1]",)),
    "worker's id": Plot(
        (f"results[$] = {SELF}.getId();",) * 2, ("results[0] != results[1]", "results[0] <= results[1]")
    ),
    "worker lives on": Plot(
        (f"first = {SELF};",), ("noted == 32", "noted == 31"), after="note(first.isAlive() ? 1 : 0);"
    ),
    "worker joined": Plot((f"first = {SELF};",), after="first.join();"),
    "thread local": Plot(("if (local.get() == 1) x = 1;\nlocal.set(1);",) * 2, ("x == 0",)),
    "interrupt flag": Plot((f"{SELF}.interrupt();", "if (Thread.interrupted()) x = 1;"), ("x == 0",)),
    "late interrupt": Plot(
        (f"first = {SELF};\nready.countDown();", "if (Thread.interrupted()) x = 1;"),
        ("x == 0",),
        beside="ready.await();\nfirst.interrupt();",
    ),
    "permit left": Plot((f"LockSupport.unpark({SELF});", "LockSupport.park();")),
    "ends holding a lock": Plot(("if (lock.tryLock()) hits.incrementAndGet();",) * 2, ("hits.get() == 1",)),
    "unlocks another's lock": Plot(("lock.lock();", "if (lock.isHeldByCurrentThread()) x = 1;"), ("x == 0",)),
    "stack": Plot(("x = new Throwable().getStackTrace().length > 3 ? 1 : 0;",), ("x == 0", "x == 1")),
    "count of threads": Plot(IDLE, ("noted == 32", "noted != 33"), after="note(Thread.activeCount());"),
    "id of a later thread": Plot(
        (*IDLE, "plain = 1;"),
        ("noted != 33", "noted != 34"),
        before="long firstId = new Thread().getId();",
        after="note(new Thread().getId() - firstId);",
    ),
    "bounded queue": Plot((*IDLE, "plain = 1;"), ("!rejected",), pool=bounded("ArrayBlockingQueue<>(1)")),
    "hand-over": Plot(IDLE, ("!rejected",), pool=bounded("SynchronousQueue<>()")),
    "caller runs": Plot(
        (f"if ({SELF} == threads[0]) x = 1;",) * 2,
        ("x == 0",),
        pool=bounded("SynchronousQueue<>()", ", new ThreadPoolExecutor.CallerRunsPolicy()"),
    ),
    "discards": Plot(IDLE, pool=bounded("SynchronousQueue<>()", ", new ThreadPoolExecutor.DiscardPolicy()")),
    "never grows": Plot(("gate.await();", "gate.countDown();"), pool=bounded("LinkedBlockingQueue<>()")),
    "factory": Plot(
        IDLE,
        ("hits.get() == 2", "hits.get() == 1"),
        pool="Executors.newFixedThreadPool(WORKERS, r -> { hits.incrementAndGet(); return new Thread(r); })",
    ),
    "hook": Plot(
        IDLE,
        ("hits.get() == 0", "hits.get() == 2"),
        pool=bounded("LinkedBlockingQueue<>()")
        + " { protected void afterExecute(Runnable r, Throwable t) { hits.incrementAndGet(); } }",
    ),
    "shutdown by a task": Plot(("pool.shutdown();", "y = 1;"), ("!rejected",)),
    "shutdown by a thread": Plot(IDLE, ("!rejected",), among="new Thread(pool::shutdown).start();"),
    "given after shutdown": Plot(IDLE, ("!rejected", "y == 0"), among="pool.shutdown();"),
    "shutdown first": Plot(IDLE, ("x + y == 2",), beside="pool.shutdown();"),
    "shutdownNow drops": Plot(IDLE, ("noted == 31",), beside="note(pool.shutdownNow().size());", waits=False),
    "shutdownNow strands": Plot(IDLE, beside="pool.shutdownNow();"),
    "shutdownNow interrupts": Plot(("gate.await();",), beside="pool.shutdownNow();", waits=False),
    "cancel": Plot(IDLE, ("noted == 31", "noted == 32"), beside="note(f0.cancel(false) ? 1 : 0);", waits=False),
    "cancel interrupts": Plot(("gate.await();", "y = 1;"), beside="f0.cancel(true);", waits=False),
    "no shutdown": Plot(IDLE, shuts_down=False),
    "shutdown on some paths": Plot(
        IDLE, beside="note(x);", after="if (noted == 31) pool.shutdown();", shuts_down=False
    ),
    "awaitTermination": Plot(
        IDLE, ("x + y == 2",), after="pool.shutdown();\npool.awaitTermination(1, TimeUnit.HOURS);", waits=False
    ),
    "awaitTermination alone": Plot(
        IDLE, ("noted == 31", "noted == 32"), after=f"note(pool.awaitTermination({MILLISECOND}) ? 1 : 0);"
    ),
    "isTerminated": Plot(
        IDLE, ("noted == 31", "noted == 32"), after="pool.shutdown();\nnote(pool.isTerminated() ? 1 : 0);"
    ),
    "getActiveCount": Plot(IDLE, ("noted == 31",), after=f"note({EXECUTOR}.getActiveCount());"),
    "getCompletedTaskCount": Plot(IDLE, ("noted >= 33",), after=f"note({EXECUTOR}.getCompletedTaskCount());"),
    "getPoolSize": Plot(IDLE, ("noted == 31", "noted != 32"), after=f"note({EXECUTOR}.getPoolSize());"),
    "getQueue": Plot(IDLE, ("noted == 31",), beside=f"note({EXECUTOR}.getQueue().size());"),
    "queue cleared": Plot(IDLE, beside=f"{EXECUTOR}.getQueue().clear();"),
    "pool shrinks": Plot(("gate.await();", "gate.countDown();"), before=f"{EXECUTOR}.setCorePoolSize(1);"),
    "throws, read": Plot(("x = 1;", "if (x == 0) throw new IllegalStateException();")),
    "throws, unread": Plot(("x = 1;", "if (x == 0) throw new IllegalStateException();"), waits=False),
    "fails, unread": Plot(("x = 1;", "assert x == 1;"), waits=False),
    "isDone": Plot(IDLE, ("noted != 31 * 32", "noted != 31 * 31 + 1"), beside="note(x);\nnote(f0.isDone() ? 1 : 0);"),
    "timed get": Plot(
        IDLE, ("noted == 1",), beside=f"try {{ f0.get({MILLISECOND}); }} catch (TimeoutException e) {{ note(1); }}"
    ),
}


def give(sketch: Sketch, plot: Plot, tasks: list[str]) -> tuple[Lines, Lines]:
    """How main gives the tasks, and how it waits for them."""
    bodies = ["\n".join(sketch.expand(task, number)) for number, task in enumerate(tasks)]
    styles = ["submit", "submit", "runAsync"] + ["execute"] * ("f0" not in plot.beside)
    style = sketch.pick(*styles, *["invokeAll"] * (plot.waits and not plot.among + plot.beside + plot.pool))
    sketch.features.append(style)
    callables = [f"() -> {{\n{body}\nreturn null;\n}}" for body in bodies]
    if style == "invokeAll" and "shutdown" not in tasks[0]:
        all_tasks = f"java.util.List.<Callable<Object>>of({', '.join(callables)})"
        return [f"var futures = pool.invokeAll({all_tasks});"], ["for (var future : futures) future.get();"]
    giving, waiting = [], []
    for number, body in enumerate(bodies):
        checked = f"try {{\n{body}\n}} catch (RuntimeException e) {{\nthrow e;\n}} catch (Exception e) {{\nreturn;\n}}"
        giving += [plot.among] * (number == len(bodies) - 1)
        if style == "execute":
            giving.append(f"pool.execute(() -> {{\n{checked}\ndone.countDown();\n}});")
            waiting = ["done.await();"]
        elif style == "runAsync":
            giving.append(f"var f{number} = CompletableFuture.runAsync(() -> {{\n{checked}\n}}, pool);")
            waiting.append(f"f{number}.join();")
        else:
            giving.append(f"var f{number} = pool.submit({callables[number]});")
            waiting.append(f"f{number}.get();")
    if style == "runAsync" and sketch.chance(0.5):
        waiting = [f"CompletableFuture.allOf({', '.join(f'f{number}' for number in range(len(bodies)))}).join();"]
    sketch.members["done"] = f"static final CountDownLatch done = new CountDownLatch({len(bodies)});"
    return giving, sketch.random.sample(waiting, len(waiting))


def plotted(sketch: Sketch) -> tuple[str, Lines]:
    plot = sketch.feature(FLAWED) if sketch.defeated else sketch.choose(SOUND)
    tasks = list(plot.tasks) + ["results[7] = 1;"] * (len(plot.tasks) < 3 and sketch.chance(0.2))
    giving, waiting = give(sketch, plot, tasks)
    lines = ["boolean rejected = false;", plot.before, "try {", *giving, plot.beside, *waiting * plot.waits]
    # The messages of these show the state of the pool and identity hashes.
    lines += ["} catch (RejectedExecutionException e) {", "rejected = true;", "}", plot.after]
    return plot.pool, lines + ["pool.shutdown();" * plot.shuts_down, f"assert {sketch.choose(plot.claims)};"]


# Each adds 1 to the value of the stage before.
STAGES = (
    "thenApply(v -> { EFFECT return v + 1; })",
    "thenApplyAsync(v -> { EFFECT return v + 1; }, pool)",
    "thenCompose(v -> CompletableFuture.supplyAsync(() -> { EFFECT return v + 1; }, pool))",
    "thenCombine(CompletableFuture.supplyAsync(() -> 1, pool), (v, w) -> { EFFECT return v + w; })",
    "handle((v, failure) -> { EFFECT return v + 1; })",
)
# The effect of the last stage, what main does before it joins, and claims.
FLAWED_STAGES = {
    "stage on main": (f"if ({SELF} == threads[0]) x = 1;", "", ("x == 0", "x == 1")),
    "stage on the same worker": ("x = local.get();", "", ("x == 0", "x == 1")),
    "stage under main's lock": ("if (lock.isHeldByCurrentThread()) x = 1;", "lock.unlock();", ("x == 0", "x == 1")),
    "stage waits for main": ("promise.join();", "promise.complete(1);", ("true",)),
    "stage waits for a task": ("CompletableFuture.runAsync(() -> { }, pool).join();", "", ("true",)),
    "stage spins for a task": (SPIN, "pool.execute(() -> x = 1);", ("true",)),
    "stage throws": ("if (x == 1) throw new IllegalStateException();", "x = 1;", ("true",)),
    "getNow": ("x = 1;", "note(x);\nnote(last.getNow(0) > 0 ? 1 : 0);", ("noted != 31 * 32", "noted != 31 * 31")),
    "completed by main": ("", "last.complete(0);", ("true",)),
    "stage after shutdown": ("", "pool.shutdown();", ("true",)),
    "dependents": ("", "note(start.getNumberOfDependents());", ("noted == 31", "noted != 31")),
    "two stages on one": ("x = 1;", "start.thenRun(() -> y = x + 1).join();", ("y == 1", "y == 2")),
    "real dependent": ("", "start.acceptEither(promise, v -> last.join()).join();", ("true",)),
    "stage left behind": ("", "var side = start.thenRun(() -> x = 1);\nstart.join();\nnote(x);", ("noted == 32",)),
}


def chained(sketch: Sketch) -> tuple[str, Lines]:
    sound = sketch.choose(
        (("hits.incrementAndGet();", "", ("hits.get() == 1",)), ("x++;", "x++;", ("x > 0", "x == 2")))
    )
    effect, beside, claims = sketch.feature(FLAWED_STAGES) if sketch.defeated else sound
    stages = [sketch.choose(STAGES[:2]).replace("EFFECT ", "")] * sketch.chance(0.35)
    stages.append(sketch.choose(STAGES).replace("EFFECT", effect))
    sketch.features.append("stages")
    mark = "local.set(1); " * ("local" in effect)
    return "", [
        "lock.lock();" * ("unlock" in beside),
        f"var start = CompletableFuture.supplyAsync(() -> {{ {mark}return 0; }}, pool);",
        f"var last = start.{'.'.join(stages)};",
        beside,
        "int value;\ntry {\nvalue = last.join();\n} catch (CompletionException e) {\nvalue = -1;\n}",
        "pool.shutdown();",
        f"assert value == {len(stages)} && {sketch.choose(claims)};",
    ]


def generate(seed: int) -> Program:
    sketch = Sketch("tasks", seed, MEMBERS, 0)
    pool, lines = (chained if sketch.chance(0.25) else plotted)(sketch)
    # The idle workers of a cached pool time out, which makes its search large.
    is_cached = sketch.chance(0.06)
    pool = pool or ("Executors.newCachedThreadPool()" if is_cached else "Executors.newFixedThreadPool(WORKERS)")
    pool = pool.replace("WORKERS", sketch.pick(*"1111222223"))
    main = ["threads[0] = Thread.currentThread();", f"ExecutorService pool = {pool};", *lines]
    modes = ("task-races",) if sketch.chance(0.1) else ("no-task-threads",)
    return sketch.program([], [line for snippet in main for line in sketch.expand(snippet)], modes)
