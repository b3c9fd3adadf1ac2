"""Programs that each use one part of the library for which cupper has a policy.

Parts are not mixed, and no thread looks at another's state or interrupt flag. The real locks leave stray park
permits behind and hide an interrupt while they queue; the specification promises neither, nor do the policies.
"""

from draft import Draft, Lines, Operation, Program, always, block, interruptible, see, see_whether

MILLISECOND = "1, TimeUnit.MILLISECONDS"


def some(draft: Draft, count: int, operations: list[Operation]) -> list[Operation]:
    """A policy gives way to the real code once certain methods are seen, so most programs must lack them."""
    return draft.random.sample(operations, count)


def interrupter(draft: Draft) -> Operation:
    return lambda thread: [f"{draft.other(thread)}.interrupt();"]


def holding(lock: str, body: Lines) -> Lines:
    return [f"{lock}.lock();", *body, f"{lock}.unlock();"]


def declare_lock(draft: Draft) -> None:
    draft.declare(f"static final ReentrantLock lock = new ReentrantLock({'true' if draft.chance(0.2) else ''});")


def reentrant_lock(draft: Draft) -> list[Operation]:
    declare_lock(draft)

    def plain(thread: int) -> Lines:
        return holding("lock", draft.accesses(thread))

    def reentered(thread: int) -> Lines:
        return holding("lock", holding("lock", [see("lock.getHoldCount()")]) + draft.access(thread))

    def attempt(thread: int, timeout: str = "") -> Lines:
        return [f"if (lock.tryLock({timeout})) {{", *draft.access(thread), "lock.unlock();", "} else {", see("8"), "}"]

    def timed_attempt(thread: int) -> Lines:
        return interruptible(*attempt(thread, MILLISECOND))

    def interruptibly(thread: int) -> Lines:
        return interruptible("lock.lockInterruptibly();", *draft.access(thread), "lock.unlock();")

    def queue(thread: int) -> Lines:
        return holding("lock", [draft.pick(see_whether("lock.hasQueuedThreads()"), see("lock.getQueueLength()"))])

    def crossed(thread: int) -> Lines:
        draft.declare("static final ReentrantLock otherLock = new ReentrantLock();")
        outer, inner = draft.random.sample(["lock", "otherLock"], 2)
        return holding(outer, holding(inner, draft.access(thread)))

    if draft.chance(0.25):
        return [draft.random.choice([plain, timed_attempt]), interruptibly, interrupter(draft)]
    locked, abandoned = always(see_whether("lock.isLocked()")), always("lock.lock();")
    extras: list[Operation] = [reentered, attempt, attempt, timed_attempt, queue, crossed, crossed, locked, abandoned]
    return [plain, *some(draft, 2, [*extras, draft.access])]


def read_write_lock(draft: Draft) -> list[Operation]:
    draft.declare("static final ReentrantReadWriteLock gate = new ReentrantReadWriteLock();")
    draft.declare("static final Lock reading = gate.readLock(), writing = gate.writeLock();")
    return [lambda thread: holding(draft.pick("reading", "reading", "writing"), draft.accesses(thread))]


def conditions(draft: Draft) -> list[Operation]:
    declare_lock(draft)
    draft.declare("static final Condition changed = lock.newCondition();")
    # The real `await` initialises this class, which takes too many steps to interleave.
    draft.setup.append("ForkJoinPool.getCommonPoolParallelism();")

    def wait(thread: int) -> Lines:
        plain, timed = interruptible("changed.await();"), interruptible(see_whether(f"changed.await({MILLISECOND})"))
        call = draft.random.choice([plain, plain, timed, ["changed.awaitUninterruptibly();"]])
        return holding("lock", [*block("if (x == 0)", call), see("x")])

    def signal(thread: int) -> Lines:
        return holding("lock", [f"x = {draft.value()};", f"changed.{draft.pick('signal', 'signalAll')}();"])

    waiters = always(*holding("lock", [see_whether("lock.hasWaiters(changed)")]))
    return [wait, signal, *some(draft, draft.random.randint(0, 1), [interrupter(draft), interrupter(draft), waiters])]


def semaphore(draft: Draft) -> list[Operation]:
    fair = ", true" if draft.chance(0.2) else ""
    draft.declare(f"static final Semaphore permits = new Semaphore({draft.random.randint(0, 2)}{fair});")
    draft.finals.append("permits.availablePermits()")

    def section(thread: int) -> Lines:
        return interruptible("permits.acquire();", *draft.access(thread), "permits.release();")

    def release(thread: int) -> Lines:
        return [*draft.write(thread), f"permits.release({draft.pick('', '', '2')});"]

    extras = [
        always(*interruptible("permits.acquire(2);", see("x"))),
        always("permits.acquireUninterruptibly();", see("x")),
        always(see_whether("permits.tryAcquire()")),
        always(*interruptible(see_whether(f"permits.tryAcquire({MILLISECOND})"))),
        always(see("permits.availablePermits()")),
        always(see("permits.drainPermits()")),
        always(see_whether("permits.hasQueuedThreads()")),
        interrupter(draft),
    ]
    return [section, release, *some(draft, 2, extras)]


def latch(draft: Draft) -> list[Operation]:
    draft.declare(f"static final CountDownLatch latch = new CountDownLatch({draft.pick('1', '1', '2')});")

    def count_down(thread: int) -> Lines:
        return draft.random.sample([f"x = {draft.value()};", "latch.countDown();"], 2)

    extras = [
        always(see("latch.getCount()")),
        always(*interruptible(see_whether(f"latch.await({MILLISECOND})"), see("x"))),
        interrupter(draft),
    ]
    return [count_down, count_down, always(*interruptible("latch.await();", see("x"))), *some(draft, 1, extras)]


def atomic_numbers(draft: Draft) -> list[Operation]:
    kind = draft.pick("AtomicInteger", "AtomicLong", "AtomicIntegerArray")
    length, index = ("2", "1, ") if kind.endswith("Array") else ("", "")
    draft.declare(f"static final {kind} number = new {kind}({length});")
    get = f"number.get({index[:1]})"
    draft.finals.append(get)
    operations: list[Operation] = [
        always(see(get)),
        always(f"number.set({index}{get} + 1);"),
        always(see(f"number.incrementAndGet({index[:1]})")),
        always(see(f"number.getAndAdd({index}2)")),
        always(see(f"number.updateAndGet({index}old -> old + x + 1)")),
        lambda thread: [see(f"number.getAndSet({index}{draft.value()})")],
        lambda thread: [see_whether(f"number.compareAndSet({index}0, {draft.value()})")],
        draft.access,
    ]
    return some(draft, 4, operations)


def publishing(draft: Draft, store: str) -> Lines:
    """Put a new one-cell array where `store` says, and go on writing to it."""
    item = draft.fresh("item")
    late = [f"{item}[0] = {draft.value()};" for _ in range(draft.random.randint(0, 2))]
    return [f"int[] {item} = {{{draft.value()}}};", store.format(item), *late]


def fetching(draft: Draft, source: str) -> Lines:
    item = draft.fresh("item")
    return [f"int[] {item} = {source};", see(f"{item} == null ? 0 : {item}[0]")]


def atomic_reference(draft: Draft) -> list[Operation]:
    draft.declare("static final AtomicReference<int[]> latest = new AtomicReference<>();")
    stores = ["latest.set({});", "latest.getAndSet({});", see_whether("latest.compareAndSet(null, {})")]
    return [
        lambda thread: publishing(draft, draft.pick(*stores)),
        lambda thread: fetching(draft, draft.pick("latest.get()", "latest.getAndSet(null)")),
    ]


def hash_map(draft: Draft) -> list[Operation]:
    draft.declare("static final ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>(2);")
    draft.declare("static int orZero(Integer value) {\nreturn value == null ? 0 : value;\n}")
    keys = draft.random.choice([["1"], ["1", "2"], ["1", "5"]])  # 1 and 5 share a bin
    draft.finals += [f"orZero(map.get({key}))" for key in keys]
    if draft.chance(0.6):
        draft.setup.append(f"map.put({keys[-1]}, {draft.value()});")

    def call(template: str) -> Operation:
        return lambda thread: [see(f"orZero(map.{template.format(key=draft.pick(*keys), value=draft.value())})")]

    def iterate(thread: int) -> Lines:
        value = draft.fresh("value")
        return block(f"for (int {value} : map.values())", [see(value)])

    def count(thread: int) -> Lines:
        query = draft.pick(see("map.size()"), see_whether("map.isEmpty()"))
        return draft.random.sample([see_whether(f"map.containsKey({draft.pick(*keys)})"), query], 2)

    others = [
        "get({key})",
        "remove({key})",
        "putIfAbsent({key}, {value})",
        "replace({key}, {value})",
        "merge({key}, 1, (old, one) -> old + one + x++)",
        "computeIfAbsent({key}, key -> ++x)",
    ]
    whole = some(draft, draft.random.randint(0, 1), [iterate, count, count])
    return [call("put({key}, {value})"), *some(draft, 2, [*map(call, others), draft.access]), *whole]


def linked_queue(draft: Draft) -> list[Operation]:
    draft.declare("static final ConcurrentLinkedQueue<int[]> queue = new ConcurrentLinkedQueue<>();")
    draft.finals.append("queue.size()")
    if draft.chance(0.5):
        draft.setup.append(f"queue.offer(new int[] {{{draft.value()}}});")
    extras: list[Operation] = [
        lambda thread: fetching(draft, "queue.peek()"),
        always(see_whether("queue.isEmpty()")),
        always(see("queue.size()")),
    ]
    return [
        lambda thread: publishing(draft, "queue.offer({});"),
        lambda thread: fetching(draft, "queue.poll()"),
        *some(draft, 1, extras),
    ]


def parking(draft: Draft) -> list[Operation]:
    def park(thread: int) -> Lines:
        return [f"LockSupport.{draft.pick('park()', 'park()', 'parkNanos(1000)')};", *draft.read(thread)]

    def unpark(thread: int) -> Lines:
        return draft.random.sample([f"x = {draft.value()};", f"LockSupport.unpark({draft.other(thread)});"], 2)

    return [park, unpark, unpark, *some(draft, 1, [interrupter(draft), draft.access])]


def printing(draft: Draft) -> list[Operation]:
    def print_line(thread: int) -> Lines:
        text = f"seen {draft.fresh('println')}"
        return [f'System.out.println(x == 0 ? "{text} 0" : "{text} 1");', *draft.read(thread)]

    def hold_stream(thread: int) -> Lines:
        return block("synchronized (System.out)", [f"x = {draft.value()};", "x = 0;"])

    return [print_line, hold_stream, draft.write]


# With the share of programs that have three threads, which the real code of most parts makes costly.
PARTS = [
    *[(reentrant_lock, 0.1)] * 3,
    *[(conditions, 0.1), (hash_map, 0.0)] * 2,
    (read_write_lock, 0.0),
    (semaphore, 0.1),
    (latch, 0.15),
    (atomic_numbers, 0.3),
    (atomic_reference, 0.2),
    (linked_queue, 0.0),
    (parking, 0.3),
    (printing, 0.0),
]


def generate(seed: int) -> Program:
    part, share_with_three_threads = PARTS[seed % len(PARTS)]
    draft = Draft("library", seed, share_with_three_threads)
    draft.add_cell("x", "static int x;")
    # The real map spins while another thread creates its table.
    draft.finite = part is not hash_map
    operations = part(draft)
    budgets = [draft.random.randint(2, 3) for _ in range(2)] if draft.threads == 2 else [0, 2, 2]
    return draft.finish([part.__name__], draft.deal(operations, budgets))
