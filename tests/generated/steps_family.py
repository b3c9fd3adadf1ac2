"""Programs on the parts of the library that run their real code in fused sections: queues, futures and pools.

Their real code is too long for a search with no reduction at all, so they are compared with `--no-policies` only.
"""

from dataclasses import replace

from draft import Draft, Lines, Operation, Program, always, interruptible, see, see_whether
from library_family import MILLISECOND, holding, interrupter, some

WHO = """static int who() {
Thread self = Thread.currentThread();
return self == t0 ? 1 : self == t1 ? 2 : 3;
}"""
OR_ZERO = "static int orZero(Integer value) {\nreturn value == null ? 0 : value;\n}"


def catching(exception: str, digit: int | str, *body: str) -> Lines:
    return ["try {", *body, f"}} catch ({exception} failure) {{", see(str(digit)), "}"]


def result_of(call: str) -> Lines:
    """Tells a value from each kind of failure."""
    kind = "failure instanceof InterruptedException ? 9 : failure instanceof CancellationException ? 8 : 7"
    return catching("Exception", kind, see(call))


def read_write_lock(draft: Draft) -> list[Operation]:
    draft.declare(f"static final ReadWriteLock gate = new ReentrantReadWriteLock({draft.pick('', 'true')});")
    draft.declare("static final Lock reading = gate.readLock(), writing = gate.writeLock();")

    def attempt(thread: int) -> Lines:
        lock = draft.pick("reading", "writing")
        call = f"{lock}.tryLock({draft.pick('', '0, TimeUnit.SECONDS', MILLISECOND)})"
        return catching("Exception", 9, f"if ({call}) {{", *draft.access(thread), f"{lock}.unlock();", "}", see("1"))

    def nested(thread: int) -> Lines:
        return holding(draft.pick("reading", "writing"), holding("reading", draft.access(thread)))

    return [lambda thread: holding("writing", draft.access(thread)), *some(draft, 2, [attempt, attempt, nested, nested])]


def stamped_lock(draft: Draft) -> list[Operation]:
    draft.declare("static final StampedLock lock = new StampedLock();")

    def stamped(call: str, middle: str, end: str) -> Operation:
        def operation(thread: int) -> Lines:
            stamp = draft.fresh("stamp")
            steps = [f"long {stamp} = lock.{call}();", *draft.access(thread), middle, end]
            return [step.replace("@", stamp) for step in steps if step]

        return operation

    extras = [
        stamped("readLock", "", "lock.unlock(@);"),
        stamped("tryOptimisticRead", "", see_whether("lock.validate(@)")),
        stamped("readLock", see_whether("lock.tryConvertToWriteLock(@) != 0"), "if (!lock.tryUnlockWrite()) lock.unlock(@);"),
        stamped("tryWriteLock", see_whether("@ != 0"), "if (@ != 0) lock.unlock(@);"),
        always(see_whether("lock.isReadLocked()"), see_whether("lock.isWriteLocked()")),
    ]
    return [stamped("writeLock", "", "lock.unlock(@);"), *some(draft, 2, extras)]


def blocking_queue(draft: Draft) -> list[Operation]:
    kind = draft.pick("LinkedBlockingQueue<>(1)", "LinkedBlockingQueue<>(2)", "SynchronousQueue<>()", "LinkedTransferQueue<>()")
    draft.declare(f"static final BlockingQueue<Integer> queue = new {kind};")
    draft.declare(OR_ZERO)
    draft.finals.append("orZero(queue.poll())")
    adders: list[Operation] = [
        lambda thread: interruptible(f"queue.put({draft.value()});"),
        lambda thread: [see_whether(f"queue.offer({draft.value()})")],
        lambda thread: interruptible(see_whether(f"queue.offer({draft.value()}, {MILLISECOND})")),
    ]
    takers = [
        always(*interruptible(see("queue.take()"))),
        always(see("orZero(queue.poll())")),
        always(*interruptible(see(f"orZero(queue.poll({MILLISECOND}))"))),
    ]
    extras = [always(see("queue.size()")), always(see("orZero(queue.peek())")), interrupter(draft), draft.access]
    return [*some(draft, 1, adders), *some(draft, 1, takers), *some(draft, 2, [*adders, *takers, *extras])]


def exchanger(draft: Draft) -> list[Operation]:
    draft.declare("static final Exchanger<Integer> exchanger = new Exchanger<>();")

    def exchange(thread: int) -> Lines:
        return result_of(f"exchanger.exchange({draft.value()}{draft.pick('', ', ' + MILLISECOND)})")

    return [exchange, exchange, *some(draft, 1, [interrupter(draft), draft.access])]


def phaser(draft: Draft) -> list[Operation]:
    advance = " {\nprotected boolean onAdvance(int phase, int parties) {\nreturn x++ > 1;\n}\n}" if draft.chance(0.3) else ""
    draft.declare(f"static final Phaser phaser = new Phaser({draft.pick('1', '2', '2')}){advance};")

    def call(text: str) -> Operation:
        return always(*catching("IllegalStateException", 8, see(f"phaser.{text} & 7")))

    arrivals = ["arrive()", "arriveAndAwaitAdvance()", "arriveAndDeregister()"]
    others = ["register()", "getPhase()", "getUnarrivedParties()", "awaitAdvance(0)"]
    return [*some(draft, 2, [*map(call, arrivals)]), *some(draft, 1, [*map(call, others), draft.access])]


def future_task(draft: Draft) -> list[Operation]:
    draft.declare(WHO)
    draft.declare("static final CountDownLatch begun = new CountDownLatch(1);")
    body = draft.pick("who()", "++x", "{\nbegun.countDown();\nreturn 4;\n}", "Thread.currentThread().isInterrupted() ? ++x : 4")
    draft.declare(f"static final FutureTask<Integer> task = new FutureTask<>(() -> {body});")
    extras = [
        always(*result_of(f"task.get({MILLISECOND})")),
        always(see_whether("task.isDone()"), see("x")),
        always(see_whether(f"task.cancel({draft.pick('true', 'false')})"), see("x")),
        always(*interruptible("begun.await();", see_whether("task.isDone()"))),
        interrupter(draft),
    ]
    return [always("task.run();"), always(*result_of("task.get()")), *some(draft, 2, extras)]


def completable_future(draft: Draft) -> list[Operation]:
    draft.declare(WHO)
    draft.declare("static final CompletableFuture<Integer> a = new CompletableFuture<>(), b = new CompletableFuture<>();")
    stages = [
        "a.thenApply(value -> who())",
        "a.thenApply(value -> ++x).thenApply(value -> who())",
        "a.thenCombine(b, (left, right) -> who())",
        "a.applyToEither(b, value -> value)",
        "CompletableFuture.anyOf(a, b).thenApply(value -> (Integer) value)",
        "a.thenCompose(value -> b)",
        "a.handle((value, failure) -> who())",
    ]
    draft.declare(f"static final CompletableFuture<Integer> c = {draft.pick(*stages)}, d = {draft.pick(*stages)};")
    late = draft.pick(*stages)
    draft.finals += [f"{name}.exceptionally(failure -> 8).getNow(0)" for name in "cd"]

    def complete(name: str) -> Operation:
        return lambda thread: [see_whether(f"{name}.complete({draft.value()})")]

    extras: list[Operation] = [
        lambda thread: result_of(f"{draft.pick('a', 'a', 'c')}.get({draft.pick('', MILLISECOND)})"),
        lambda thread: [see_whether(f"{name}.isDone()") for name in draft.random.sample("abcd", 2)],
        always(*catching("Exception", 8, see(f"{late}.getNow(0)"))),
        always(see_whether("a.cancel(true)")),
    ]
    return [complete("a"), *some(draft, 3, [complete("b"), complete("b"), *extras, *extras])]


def thread_pool(draft: Draft) -> list[Operation]:
    queue = draft.pick("LinkedBlockingQueue<>()", "ArrayBlockingQueue<>(1)", "SynchronousQueue<>()")
    factory = "task -> {\nThread worker = new Thread(task, \"worker\");\nworker.setDaemon(true);\nreturn worker;\n}"
    sizes = draft.pick("1, 1", "1, 1", "0, 1")
    draft.declare(f"static final ThreadPoolExecutor pool = new ThreadPoolExecutor({sizes}, {MILLISECOND}, new {queue}, {factory});")

    def submit(thread: int) -> Lines:
        task = draft.pick("++x", "4", "Thread.currentThread().isInterrupted() ? 5 : 4")
        return result_of(f"pool.submit(() -> {task}).{draft.pick('get()', 'get()', 'cancel(true) ? 1 : 0')}")

    extras = [
        always(*catching("RejectedExecutionException", 7, "pool.execute(() -> x++);", see("x"))),
        always("pool.shutdown();", see_whether("pool.isTerminated()")),
        always("pool.shutdown();", *interruptible(see_whether(f"pool.awaitTermination({MILLISECOND})"), see("x"))),
        always(see("pool.shutdownNow().size()")),
        always(see(f"pool.{draft.pick('getPoolSize()', 'getActiveCount()', 'getQueue().size()')}")),
    ]
    return [submit, *some(draft, 2, extras)]


def fork_join(draft: Draft) -> list[Operation]:
    draft.declare(WHO)
    draft.declare("static final ForkJoinTask<Integer> first = ForkJoinTask.adapt(() -> who()), second = ForkJoinTask.adapt(() -> ++x);")
    draft.setup.append("ForkJoinPool.commonPool();")
    draft.finals.append("first.isDone() ? first.join() : 0")
    unforked = ["first", "second"]

    def fork(thread: int) -> Lines:
        name = unforked.pop(0) if unforked else None
        ending = draft.pick(f"{name}.join()", f"{name}.tryUnfork() ? 4 : {name}.join()", f"{name}.isDone() ? 1 : 0")
        return [f"{name}.fork();", see(ending)] if name else draft.read(thread)

    return [fork, *some(draft, 1, [draft.access, always(see_whether("first.isDone()"))])]


# With the most operations for a thread.
PARTS = [
    (read_write_lock, 3),
    (stamped_lock, 3),
    *[(blocking_queue, 3), (completable_future, 3), (thread_pool, 2)] * 2,
    (exchanger, 2),
    (phaser, 3),
    (future_task, 3),
    (fork_join, 1),
]


def generate(seed: int) -> Program:
    part, most = PARTS[seed % len(PARTS)]
    draft = Draft("steps", seed, 0)
    draft.add_cell("x", "static int x;")
    operations = part(draft)
    budgets = [draft.random.randint(min(2, most), most) for _ in range(2)]
    program = draft.finish([part.__name__], draft.deal(operations, budgets))
    return replace(program, only_mode="no-policies", real_code_spins=part is exchanger)
