// Policy: the linearizable operations of concurrent collections take effect at one point.
//
// Whatever interleaved calls of them return, some order of whole calls returns too. What is not linearizable (size,
// iteration, bulk operations, an adder's sum) is left out; where it runs beside a section, the cells that it shares
// with it are scheduled everywhere (runtime/reduction/visibility.h). Application code that a section calls is outside
// it.
#include "base/files.h"
#include "jdk/concurrent/commuting_calls.h"
#include "jdk/concurrent/guarded.h"

#define MAP CONCURRENT "ConcurrentHashMap"

// Threads that collide on a map's count may put off its growth, and the size of its table shows in the order of
// iteration. So counting is ordinary code in a program that iterates, once a map has grown whose count is contended.
static NativeStatus grow_map(Call *call) {
    Touch count = {argument_reference(call, 0), OFFSET(MAP, "baseCount"), ACCESS_WRITE | ACCESS_SYNCHRONISING};
    const Frame *step = gate.fused_step;
    commuting_calls_note_growth(call->thread);
    action_end_fused_step();
    if (vm.policies && (thread_top(call->thread)->flags & FRAME_SECTION) == SECTION_FUSED &&
        action_would_show(call->thread, count))
        action_learn_fact(FACT_CONTENDED_MAP_GROWS);
    gate.fused_step = step;
    return NATIVE_DECLINED;
}

static NativeStatus traverse_map(Call *call) {
    if (vm.facts & FACT_CONTENDED_MAP_GROWS && !(thread_top(call->thread)->flags & SECTION_QUIET))
        action_learn_fact(FACT_MAP_ORDER);
    return commuting_calls_note_advance(call);
}

// A map also grows early, if others add to it before a removal has been counted.
static NativeStatus count_entry(Call *call) {
    if (vm.facts & FACT_MAP_ORDER) return run_unfused(call);
    // Where calls commute, any number of them may have come before this removal.
    if (argument_long(call, 1) < 0) commuting_calls_note_growth(call->thread);
    Ref map = argument_reference(call, 0);
    int64_t most = (int64_t)get_long(map, OFFSET(MAP, "baseCount")) + vm.state.live_threads - 1;
    bool may_grow = argument_long(call, 1) < 0 && most >= (int32_t)get_int(map, OFFSET(MAP, "sizeCtl"));
    return may_grow ? grow_map(call) : NATIVE_DECLINED;
}

// An arrival is two steps, since one too many fails while the phase advances. Where the program's own onAdvance lies
// between them, or the phaser has a parent, an ordinary write is noted, which splits every step on its state and on
// those of its ancestors.
static NativeStatus arrive(Call *call) {
    Ref phaser = argument_reference(call, 0);
    uint32_t parent = OFFSET(CONCURRENT "Phaser", "parent"), state = OFFSET(CONCURRENT "Phaser", "state");
    if (class_of(phaser) == call->method->owner && !get_reference(phaser, parent)) return NATIVE_DECLINED;
    for (; phaser; phaser = get_reference(phaser, parent))
        action_extend(call->thread, (Touch){phaser, state, ACCESS_WRITE | ACCESS_UNPROTECTED, sizeof(int64_t)});
    return NATIVE_DECLINED;
}

// A waiter that times out or is interrupted leaves its condition, and only then joins the lock's queue. In between,
// others may get even a fair lock. Only a condition's waiter brings a node.
static NativeStatus acquire_with_node(Call *call) {
    if (argument_reference(call, 1)) action_end_fused_step();
    return NATIVE_DECLINED;
}

// A wait whose time is up at once does not park, but has released the lock, so a signal may still come first.
static NativeStatus claim_node(Call *call) {
    if (text_starts_with(thread_top(call->thread)->method->name, "await")) action_end_fused_step();
    return NATIVE_DECLINED;
}

// An attempt with a timeout fails beside any thread that is in the queue, if only for a moment, and so sees as much as
// hasQueuedThreads. It is ordinary code, unless it outlasts any such moment.
static NativeStatus attempt_for(Call *call, int64_t nanoseconds) {
    return is_patient(nanoseconds) ? run_fused(call) : NATIVE_DECLINED;
}

static NativeStatus attempt_for_nanoseconds(Call *call) {
    return attempt_for(call, argument_long(call, call->method->argument_slots - 2U));
}

static NativeStatus attempt_for_time(Call *call) {
    int64_t nanoseconds = 0;
    return timeout_argument(call, &nanoseconds) ? attempt_for(call, nanoseconds) : NATIVE_DECLINED;
}

// A queued synchronizer changes its state at one point, and a failed attempt has no effect. So a thread that tries,
// joins the queue and parks in one step has the same futures as one that arrived later. Giving up is another step,
// since until then a fair synchronizer turns others away. An overridden tryAcquire is outside.
#define QUEUED(class_name, amount)                                                                           \
    FUSED(class_name, "acquire(" amount), FUSED(class_name, "acquireInterruptibly"),                         \
        STEP_IF(class_name, "tryAcquireNanos", attempt_for_nanoseconds), FUSED(class_name, "acquireShared"), \
        FUSED(class_name, "acquireSharedInterruptibly"),                                                     \
        STEP_IF(class_name, "tryAcquireSharedNanos", attempt_for_nanoseconds), FUSED(class_name, "release"), \
        FUSED(class_name, "releaseShared"), STEP(class_name, "cancelAcquire"),                               \
        FUSED(class_name "$ConditionObject", "signal"), FUSED(class_name "$ConditionObject", "signalAll"),   \
        FUSED(class_name "$ConditionObject", "await"), FUSED(class_name "$ConditionObject", "awaitNanos"),   \
        FUSED(class_name "$ConditionObject", "awaitUntil"),                                                  \
        FUSED(class_name "$ConditionObject", "awaitUninterruptibly")

// As above, without the queries and tryUnlockWrite.
#define STAMPED(signature) FUSED("locks/StampedLock", signature)

#define BLOCKING_QUEUE(class_name) \
    FUSED(class_name, "put"), FUSED(class_name, "offer"), FUSED(class_name, "take"), FUSED(class_name, "poll")

const NativeEntry fused_section_natives[] = {
    FUSED("ConcurrentHashMap", "get"),
    FUSED("ConcurrentHashMap", "putVal"),
    FUSED("ConcurrentHashMap", "replaceNode"),
    FUSED("ConcurrentHashMap", "computeIfAbsent"),
    FUSED("ConcurrentHashMap", "computeIfPresent"),
    FUSED("ConcurrentHashMap", "compute"),
    FUSED("ConcurrentHashMap", "merge"),
    {MAP, "transfer", grow_map},
    {MAP "$Traverser", "advance", traverse_map},
    {MAP "$BulkTask", "advance", traverse_map},
    {MAP, "addCount", count_entry},
    FUSED("ConcurrentSkipListMap", "doGet"),
    FUSED("ConcurrentSkipListMap", "doPut"),
    FUSED("ConcurrentSkipListMap", "doRemove"),
    FUSED("ConcurrentLinkedQueue", "offer"),
    FUSED("ConcurrentLinkedQueue", "poll"),
    FUSED("ConcurrentLinkedQueue", "peek"),
    FUSED("ConcurrentLinkedQueue", "isEmpty"),
    FUSED_IN(UNTIL_21, "Exchanger",
             "slotExchange"),         // or a thread spins, on a growing hash, while its partner hands over
    FUSED("atomic/LongAdder", "add"), // not its kin, whose result depends on which updates share a cell
    BLOCKING_QUEUE("LinkedBlockingQueue"),
    BLOCKING_QUEUE("SynchronousQueue"),
    FUSED("LinkedTransferQueue", "xfer"),
    // Who loses the race for a node goes on from an old reading of its successor, so a poll can miss what has come
    // since. A SynchronousQueue has these nodes too.
    STEP_IN(NEW_QUEUES, "LinkedTransferQueue$DualNode", "cmpExItem"),
    // A waiter that gives up without having parked could be matched until then.
    STEP_IN(OLD_QUEUES, "LinkedTransferQueue$Node", "casItem"),
    STEP_IN(OLD_QUEUES, "SynchronousQueue$TransferStack$SNode", "tryCancel"),
    STEP_IN(OLD_QUEUES, "SynchronousQueue$TransferQueue$QNode", "tryCancel"),
    FUSED("Exchanger", "exchange"),
    QUEUED("locks/AbstractQueuedSynchronizer", "I"),
    QUEUED("locks/AbstractQueuedLongSynchronizer", "J"),
    {CONCURRENT "locks/AbstractQueuedSynchronizer", "acquire(L", acquire_with_node},
    {CONCURRENT "locks/AbstractQueuedLongSynchronizer", "acquire(L", acquire_with_node},
    {CONCURRENT "locks/AbstractQueuedSynchronizer$Node", "getAndUnsetStatus", claim_node},
    {CONCURRENT "locks/AbstractQueuedLongSynchronizer$Node", "getAndUnsetStatus", claim_node},
    FUSED("locks/ReentrantLock$Sync", "lock"),
    FUSED("locks/ReentrantLock$Sync", "lockInterruptibly"),
    FUSED("locks/ReentrantLock$Sync", "tryLock"),
    STEP_IF("locks/ReentrantLock$Sync", "tryLockNanos", attempt_for_nanoseconds),
    FUSED("locks/ReentrantLock$Sync", "isHeldExclusively"),
    FUSED("locks/ReentrantReadWriteLock$ReadLock", "*"),
    FUSED("locks/ReentrantReadWriteLock$WriteLock", "*"),
    STAMPED("writeLock"),
    STAMPED("writeLockInterruptibly"),
    STAMPED("tryWriteLock()"),
    STAMPED("readLock"),
    STAMPED("readLockInterruptibly"),
    STAMPED("tryReadLock()"),
    STAMPED("tryOptimisticRead"),
    STAMPED("validate"),
    STAMPED("unlock"),
    STAMPED("unlockWrite"),
    STAMPED("unlockRead"),
    STAMPED("unstampedUnlockWrite"),
    STAMPED("unstampedUnlockRead"),
    STAMPED("tryUnlockRead"),
    STAMPED("tryConvertToWriteLock"),
    STAMPED("tryConvertToReadLock"),
    STAMPED("tryConvertToOptimisticRead"),
    STEP_IF("locks/StampedLock", "tryWriteLock(J", attempt_for_time),
    STEP_IF("locks/StampedLock", "tryReadLock(J", attempt_for_time),
    STEP("locks/StampedLock", "releaseWrite"), // any thread may release, and two can pass the check before it
    STEP("locks/StampedLock", "cancelAcquire"),
    STEP("locks/StampedLock", "cancelCowaiter"),
    FUSED("Semaphore$Sync", "nonfairTryAcquireShared"),
    {CONCURRENT "Phaser", "arrive", arrive, .ends_fused_step = true},
    {CONCURRENT "Phaser", "arriveAndDeregister", arrive, .ends_fused_step = true},
    {CONCURRENT "Phaser", "arriveAndAwaitAdvance", arrive, .ends_fused_step = true},
    {CONCURRENT "Phaser", "register", arrive},
    {CONCURRENT "Phaser", "bulkRegister", arrive},
    STEP("Phaser", "onAdvance"),
    FUSED("Phaser", "*"),
    {0},
};
