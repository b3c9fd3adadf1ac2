"""The classes that policies cover: how to make an object of each, and what to pass to its methods.

In Java text, `{a|b}` stands for one of the alternatives. The braces of a block have a space or line break inside.
"""

from dataclasses import dataclass, field

CONCURRENT = "java.util.concurrent."
TIMEOUT = "{0|1|1|1}, TimeUnit.{NANO|MILLI|MILLI}SECONDS"  # for a nanosecond, the library spins and does not park

# By a parameter's type. A subject may say otherwise for a type, or for `method:type`.
ARGUMENTS = {
    "boolean": "{true|false}",
    "short": "(short) {0|1}",
    "int": "{1|1|2}",
    "long": "{1L|2L}",
    "double": "{1.0|2.0}",
    "Object": "(Object) {1|1|2|5}",  # 1 and 5 share a bin
    "Object[]": "new Object[1]",
    "Collection": "new ArrayList(List.of({1|1, 2|5, 2}))",
    "Map": "new TreeMap(Map.of(1, 3, 2, 4))",
    "Date": "new Date(0)",
    "TimeUnit": "TimeUnit.MILLISECONDS",
    "Thread": "{t0|t1}",
    "Throwable": "new IllegalStateException()",
    "Runnable": "(Runnable) () -> work()",
    "Callable": "(Callable) () -> work()",
    "Supplier": "() -> work()",
    "Consumer": "value -> work()",
    "BiConsumer": "(left, right) -> work()",
    "Function": "value -> work()",
    "BiFunction": "(left, right) -> {work()|work()|left|null}",
    "Predicate": "value -> value.equals({1|2})",
    "IntFunction": "Object[]::new",
    "Executor": "(Executor) Runnable::run",
    "ThreadFactory": "Executors.defaultThreadFactory()",
    "RejectedExecutionHandler": "new ThreadPoolExecutor.{CallerRuns|DiscardOldest}Policy()",
    "ManagedBlocker": "new Blocker()",
    **{f"To{kind}Function": "value -> digest(value)" for kind in ("Int", "Long", "Double")},
    **{f"To{kind}BiFunction": "(key, value) -> digest(value)" for kind in ("Int", "Long", "Double")},
    **{f"{kind}BinaryOperator": "(left, right) -> left + right" for kind in ("Int", "Long", "Double")},
}


@dataclass(frozen=True)
class Receiver:
    variable: str
    class_name: str  # under java.util.concurrent
    around: str = "@"  # the statements that hold the call


@dataclass(frozen=True)
class Subject:
    name: str
    members: str
    receivers: tuple[Receiver, ...]
    staples: tuple[str, ...]  # what threads commonly do with it, beside the method under test
    prelude: str = ""
    ending: str = ""  # what main does when the others have ended
    arguments: dict[str, str] = field(default_factory=dict)
    is_large: bool = False  # a search of its real code is not expected to end
    forks: bool = False  # it always uses a fork-join pool
    release: int = 17  # the first JDK that has it


def it(class_name: str) -> tuple[Receiver, ...]:
    return (Receiver("it", class_name),)


def held(lock: str, body: str = "see(x++);") -> str:
    return f"{lock}.lock(); try {{ {body} }} finally {{ {lock}.unlock(); }}"


def lock_staples(lock: str) -> tuple[str, ...]:
    return (
        held(lock),
        held(lock),
        f"if (see({lock}.tryLock({{|{TIMEOUT}|{TIMEOUT}}}))) {lock}.unlock();",
        f"{lock}.lockInterruptibly(); {lock}.unlock();",
    )


def condition_staples(lock: str) -> tuple[str, ...]:
    return (held(lock, "x++; condition.{signal|signalAll}();"),) * 2 + (
        held(lock, "if (x == 0) condition.await(); see(x);"),
        held(lock, f"see(condition.await({TIMEOUT})); see(x);"),
    )


def synchronizer(kind: str, amount: str) -> Subject:
    return Subject(
        kind,
        f"""static final class Sync extends {kind} {{
protected boolean tryAcquire({amount} n) {{
if ({{false|hasQueuedPredecessors()}} || !compareAndSetState(0, -1)) return false;
setExclusiveOwnerThread(Thread.currentThread()); return true; }}
protected boolean tryRelease({amount} n) {{
if (!isHeldExclusively()) return false;
setExclusiveOwnerThread(null); setState(0); return true; }}
protected {amount} tryAcquireShared({amount} n) {{
for ({amount} s; (s = getState()) >= 0;) if (compareAndSetState(s, s + 1)) return 1;
return -1; }}
protected boolean tryReleaseShared({amount} n) {{
for ({amount} s; (s = getState()) > 0;) if (compareAndSetState(s, s - 1)) return s == 1;
return false; }}
protected boolean isHeldExclusively() {{ return getExclusiveOwnerThread() == Thread.currentThread(); }}
}}
static final Sync it = new Sync();
static final {kind}.ConditionObject condition = it.new ConditionObject();""",
        (
            Receiver("it", f"locks.{kind}", "@ {it.release(1);|}"),
            Receiver("condition", "locks.Condition", "it.acquire(1); try { @ } finally { it.release(1); }"),
        ),
        (
            "it.acquire(1); see(x++); {condition.signal();|} it.release(1);",
            "it.acquireShared(1); see(x); it.releaseShared(1);",
            "if (see(it.tryAcquireNanos(1, {0|1000000}))) it.release(1);",
        ),
        arguments={"ConditionObject": "condition", "long": "{0L|1000000L}"},
    )


def map_subject(kind: str, capacity: str) -> Subject:
    return Subject(
        kind,
        f"static final {kind} it = new {kind}({capacity});\n"
        + ("static final ConcurrentHashMap.KeySetView keys = it.keySet(3);" if capacity else ""),
        it(kind) + ((Receiver("keys", f"{kind}$KeySetView"),) if capacity else ()),
        (
            "see(it.put({1|2|5}, {1|2}));",
            "see(it.remove({1|2|5}));",
            "see(it.get({1|2|5}));",
            "see(it.merge(1, 1, (old, one) -> (Integer) old + 1));",
        ),
        "{it.put(1, 1);|} {it.put(5, 2);|}",
        "see(it);",
        {"long": "Long.MAX_VALUE"},
    )


def queue(kind: str, parameters: str = "", blocks: bool = True) -> Subject:
    waits = ("it.put({1|2});", "see(it.take());", f"see(it.poll({TIMEOUT}));", f"see(it.offer(2, {TIMEOUT}));")
    return Subject(
        kind,
        f"static final {kind} it = new {kind}({parameters});",
        it(kind),
        ("see(it.offer({1|2}));", "see(it.poll());", "it.offer(5); see(it.poll());", *(waits if blocks else ())),
        "{it.offer(1);|}",
        "see(it);",
    )


def pool(name: str, kind: str, creation: str, *staples: str, release: int = 17) -> Subject:
    calls = "List.of((Callable) () -> work(){|, (Callable) () -> 7})"
    return Subject(
        name,
        f"static final {kind} it = {creation};",
        it(kind),
        ("see(it.submit(() -> work()));",) * 3
        + (
            "see(it.submit(() -> work()).get());",
            "it.shutdown();",
            "see(it.shutdownNow().size());",
            f"it.shutdown(); see(it.awaitTermination({TIMEOUT}));",
            *staples,
        ),
        ending="it.shutdown(); awaitKept();",
        arguments={
            "Collection": f"(Collection) {calls}",
            "ForkJoinTask": "ForkJoinTask.adapt(() -> work())",
            "scheduleAtFixedRate:Runnable": "new Twice()",
            "scheduleWithFixedDelay:Runnable": "new Twice()",
            "scheduleAtFixedRate:long": "1L",
            "scheduleWithFixedDelay:long": "1L",
        },
        is_large=True,
        forks=kind == "ForkJoinPool",
        release=release,
    )


def forked(kind: str, creation: str, *staples: str) -> Subject:
    return Subject(
        kind,
        f"static final {kind} it = {creation};\nstatic final ForkJoinTask other = ForkJoinTask.adapt(() -> 7);",
        it(kind),
        ("see(it.invoke());", "see(it.cancel(false));", f"see(it.get({TIMEOUT}));", "see(it.isDone());", *staples),
        "ForkJoinPool.commonPool(); {it.fork();|}",
        "see(state(it));",
        {
            "ForkJoinTask": "{it|other}",
            "ForkJoinTask[]": "new ForkJoinTask[] { it, other }",
            "Collection": "(Collection) List.of(it, other)",
            "CountedCompleter": "it",
        },
        is_large=True,
        forks=True,
    )


RELEASING = "@ {if (it.isHeldByCurrentThread()) it.unlock();|}"
CONDITION_ARGUMENTS = {"Condition": "condition", "long": "{0L|1000000L}"}
QUEUES = "{LinkedBlockingQueue<>()|ArrayBlockingQueue<>(1)|SynchronousQueue<>()}"

SUBJECTS = (
    Subject(
        "ReentrantLock",
        "static final ReentrantLock it = new ReentrantLock({true|false});\n"
        "static final Condition condition = it.newCondition();",
        (
            Receiver("it", "locks.ReentrantLock", "{|it.lock();} " + RELEASING),
            Receiver("condition", "locks.Condition", held("it", "@")),
        ),
        lock_staples("it") + condition_staples("it"),
        arguments=CONDITION_ARGUMENTS,
    ),
    Subject(
        "ReentrantReadWriteLock",
        "static final ReentrantReadWriteLock it = new ReentrantReadWriteLock({true|false});\n"
        "static final ReentrantReadWriteLock.ReadLock reading = it.readLock();\n"
        "static final ReentrantReadWriteLock.WriteLock writing = it.writeLock();\n"
        "static final Condition condition = writing.newCondition();",
        (
            Receiver("it", "locks.ReentrantReadWriteLock"),
            Receiver("it", "locks.ReentrantReadWriteLock", held("writing", "@")),
            Receiver("reading", "locks.ReentrantReadWriteLock$ReadLock", "@ {reading.unlock();|}"),
            Receiver("writing", "locks.ReentrantReadWriteLock$WriteLock", "@ {writing.unlock();|}"),
            Receiver("condition", "locks.Condition", held("writing", "@")),
        ),
        lock_staples("reading") + lock_staples("writing") + condition_staples("writing")[1:3],
        arguments=CONDITION_ARGUMENTS,
    ),
    Subject(
        "StampedLock",
        "static final StampedLock it = new StampedLock();\n"
        "static final Lock reading = it.asReadLock(), writing = it.asWriteLock();",
        (
            Receiver("it", "locks.StampedLock", "stamp = it.{readLock|writeLock}(); @ {it.unlock(stamp);|}"),
            Receiver("it", "locks.StampedLock", "stamp = it.tryOptimisticRead(); @"),
            Receiver("it", "locks.StampedLock", "@ {it.tryUnlockWrite();|it.tryUnlockRead();|}"),
            Receiver("reading", "locks.Lock", "@ {reading.unlock();|}"),
            Receiver("writing", "locks.Lock", "@ {writing.unlock();|}"),
        ),
        lock_staples("reading") + lock_staples("writing"),
        arguments={"long": "stamp"},
    ),
    synchronizer("AbstractQueuedSynchronizer", "int"),
    synchronizer("AbstractQueuedLongSynchronizer", "long"),
    Subject(
        "Semaphore",
        "static final Semaphore it = new Semaphore({0|1|2}, {true|false});",
        it("Semaphore"),
        (
            "it.acquire(); see(x++); it.release();",
            "it.release({|2|3});",
            "it.release();",
            f"see(it.tryAcquire({TIMEOUT}));",
            "it.acquireUninterruptibly();",
        ),
        ending="see(it.availablePermits());",
    ),
    Subject(
        "CountDownLatch",
        "static final CountDownLatch it = new CountDownLatch({1|2});",
        it("CountDownLatch"),
        ("x++; it.countDown();", "it.countDown(); x++;", "it.await(); see(x);"),
    ),
    Subject(
        "CyclicBarrier",
        "static final CyclicBarrier it = new CyclicBarrier(2, () -> work());",
        it("CyclicBarrier"),
        ("see(it.await());", f"see(it.await({TIMEOUT}));"),
    ),
    Subject(
        "Phaser",
        "static final Phaser parent = {null|null|new Phaser()}, it = new Phaser(parent, {1|2|2});",
        it("Phaser"),
        ("see(it.{arrive|arriveAndAwaitAdvance|arriveAndDeregister|register}());", "see(it.arrive());"),
        ending="see(it.getPhase()); see(it.getUnarrivedParties());",
        arguments={"int": "{0|0|1}"},
    ),
    Subject(
        "Exchanger",
        "static final Exchanger it = new Exchanger();",
        it("Exchanger"),
        ("see(it.exchange({3|4}));", f"see(it.exchange(6, {TIMEOUT}));"),
        is_large=True,
    ),
    map_subject("ConcurrentHashMap", "2"),
    map_subject("ConcurrentSkipListMap", ""),
    queue("ConcurrentLinkedQueue", blocks=False),
    queue("LinkedBlockingQueue", "{1|2}"),
    queue("ArrayBlockingQueue", "{1|2}, {true|false}"),
    queue("LinkedTransferQueue"),
    queue("SynchronousQueue", "{true|false}"),
    Subject(
        "LongAdder",
        "static final LongAdder it = new LongAdder();",
        it("atomic.LongAdder"),
        ("it.add({1|2});",),
        ending="see(it.sum());",
    ),
    Subject(
        "FutureTask",
        "static final FutureTask it = new FutureTask(() -> work());",
        it("FutureTask"),
        ("it.run();", "it.run();", "see(it.get());", f"see(it.get({TIMEOUT}));", "see(it.cancel({true|false}));"),
        ending="see(state(it));",
    ),
    Subject(
        "CompletableFuture",
        "static final CompletableFuture it = new CompletableFuture(), other = new CompletableFuture();",
        it("CompletableFuture"),
        (
            "see(it.complete({3|4}));",
            "it.complete(3); other.complete(4);",
            "other.complete(4); it.complete(3);",
            "see({it|other}.{cancel(true)|completeExceptionally(new Error())});",
            "see(it.{get|join|isDone}());",
            "see(state(kept[0])); see(state(kept[1]));",
        ),
        "{kept[3] = it.thenApply(value -> work());|}",
        "see(state(it));",
        {
            "CompletionStage": "other",
            "CompletableFuture[]": "it, other",
            **{
                f"{method}{form}:Function": "value -> other"
                for method in ("thenCompose", "exceptionallyCompose")
                for form in ("", "Async")
            },
        },
        is_large=True,
    ),
    pool(
        "FixedPool",
        "ThreadPoolExecutor",
        f"new ThreadPoolExecutor({{1, 1|1, 1|2, 2}}, 1, TimeUnit.SECONDS, new {QUEUES})",
    ),
    pool(
        "ElasticPool",
        "ThreadPoolExecutor",
        f"new ThreadPoolExecutor({{0, 1|0, 2|1, 2|0, Integer.MAX_VALUE}}, 1, TimeUnit.SECONDS, new {QUEUES})",
    ),
    pool(
        "ScheduledPool",
        "ScheduledThreadPoolExecutor",
        "new ScheduledThreadPoolExecutor(1)",
        "see(it.schedule(() -> work(), 1, TimeUnit.MILLISECONDS));",
    ),
    pool("ForkJoinPool", "ForkJoinPool", "new ForkJoinPool({1|1|2})"),
    pool(
        "ThreadPerTaskExecutor",
        "ExecutorService",
        "Executors.newThreadPerTaskExecutor(Thread.{ofPlatform|ofVirtual}().name(\"task-\", 1).factory())",
        release=21,
    ),
    forked("ForkJoinTask", "ForkJoinTask.adapt(() -> work())", "see(it.join());"),
    forked(
        "CountedCompleter",
        "new CountedCompleter(null, {0|1}) { public void compute() { work(); tryComplete(); } }",
        "it.tryComplete();",
    ),
)

# Classes that the policies' tables name and that are no subjects, each with the reason.
EXCUSED = {
    "AbstractOwnableSynchronizer": "has no public methods",
    "LockSupport": "is only watched; the library family parks and unparks",
    "VmConditions": "is cupper's own half of Condition",
    "VmTask": "is cupper's own; the tasks family runs it",
    "VmStage": "is cupper's own; the tasks family runs it",
    "AbstractExecutorService": "is called through the pools",
    "Executors": "is only recognised",
    "AtomicInteger": "is only read, in a pool",
    "TimeUnit": "is only read",
    "ForkJoinWorkerThread": "is only recognised",
}
