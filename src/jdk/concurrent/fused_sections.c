// Policy: the linearizable operations of concurrent collections take effect at one point.
//
// Whatever interleaved calls of them return, some order of whole calls returns too. What is not linearizable (size,
// iteration, bulk operations, an adder's sum) is left out; where it runs beside a section, the cells that it shares
// with it are scheduled everywhere (runtime/reduction/visibility.h). Application code that a section calls is outside
// it.
#include "jdk/concurrent/steps.h"

// An arrival is two steps, since one too many fails while the phase advances. Where the program's own onAdvance lies
// between them, or the phaser has a parent, an ordinary write is noted, which splits every step on its state.
static NativeStatus arrive(Call *call) {
    Ref phaser = argument_reference(call, 0);
    if (class_of(phaser) != call->method->owner || get_reference(phaser, OFFSET(CONCURRENT "Phaser", "parent")))
        action_extend(call->thread,
                      (Touch){phaser, OFFSET(CONCURRENT "Phaser", "state"), ACCESS_WRITE | ACCESS_UNPROTECTED});
    return NATIVE_DECLINED;
}

// A waiter that times out or is interrupted leaves its condition, and only then joins the lock's queue. In between,
// others may get even a fair lock. Only a condition's waiter brings a node.
static NativeStatus acquire_with_node(Call *call) {
    if (argument_reference(call, 1)) action_end_fused_step();
    return NATIVE_DECLINED;
}

// A queued synchronizer changes its state at one point, and a failed attempt has no effect. So a thread that tries,
// joins the queue and parks in one step has the same futures as one that arrived later. Giving up is another step,
// since until then a fair synchronizer turns others away. An overridden tryAcquire is outside.
//
// So is an attempt with a timeout. It fails beside any thread that is in the queue, if only for a moment, and so sees
// as much as hasQueuedThreads.
#define QUEUED(class_name, amount)                                                                           \
    FUSED(class_name, "acquire(" amount), FUSED(class_name, "acquireInterruptibly"),                         \
        OUTSIDE(class_name, "tryAcquireNanos"), FUSED(class_name, "acquireShared"),                          \
        FUSED(class_name, "acquireSharedInterruptibly"), OUTSIDE(class_name, "tryAcquireSharedNanos"),       \
        FUSED(class_name, "release"), FUSED(class_name, "releaseShared"), STEP(class_name, "cancelAcquire"), \
        FUSED(class_name "$ConditionObject", "signal"), FUSED(class_name "$ConditionObject", "signalAll"),   \
        FUSED(class_name "$ConditionObject", "await"), FUSED(class_name "$ConditionObject", "awaitNanos"),   \
        FUSED(class_name "$ConditionObject", "awaitUntil"),                                                  \
        FUSED(class_name "$ConditionObject", "awaitUninterruptibly")

// As above, without the timed attempts and the queries.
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
    FUSED("ConcurrentSkipListMap", "doGet"),
    FUSED("ConcurrentSkipListMap", "doPut"),
    FUSED("ConcurrentSkipListMap", "doRemove"),
    FUSED("ConcurrentLinkedQueue", "offer"),
    FUSED("ConcurrentLinkedQueue", "poll"),
    FUSED("ConcurrentLinkedQueue", "peek"),
    FUSED("ConcurrentLinkedQueue", "isEmpty"),
    FUSED_IN(UNTIL_21, "Exchanger",
             "slotExchange"), // or a thread spins, on a growing hash, while its partner hands over
    FUSED("atomic/LongAdder", "add"),
    FUSED("atomic/DoubleAdder", "add"),
    FUSED("atomic/LongAccumulator", "accumulate"),
    FUSED("atomic/DoubleAccumulator", "accumulate"),
    BLOCKING_QUEUE("LinkedBlockingQueue"),
    BLOCKING_QUEUE("SynchronousQueue"),
    FUSED("LinkedTransferQueue", "xfer"),
    // Who loses the race for a node goes on from an old reading of its successor, so a poll can miss what has come
    // since. A SynchronousQueue has these nodes too.
    STEP_IN(SINCE_21, "LinkedTransferQueue$DualNode", "cmpExItem"),
    FUSED("Exchanger", "exchange"),
    QUEUED("locks/AbstractQueuedSynchronizer", "I"),
    QUEUED("locks/AbstractQueuedLongSynchronizer", "J"),
    {CONCURRENT "locks/AbstractQueuedSynchronizer", "acquire(L", acquire_with_node},
    {CONCURRENT "locks/AbstractQueuedLongSynchronizer", "acquire(L", acquire_with_node},
    FUSED("locks/ReentrantLock$Sync", "lock"),
    FUSED("locks/ReentrantLock$Sync", "lockInterruptibly"),
    FUSED("locks/ReentrantLock$Sync", "tryLock"),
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
    STAMPED("tryUnlockWrite"),
    STAMPED("tryUnlockRead"),
    STAMPED("tryConvertToWriteLock"),
    STAMPED("tryConvertToReadLock"),
    STAMPED("tryConvertToOptimisticRead"),
    STEP("locks/StampedLock", "cancelAcquire"),
    STEP("locks/StampedLock", "cancelCowaiter"),
    FUSED("Semaphore$Sync", "nonfairTryAcquireShared"),
    {CONCURRENT "Phaser", "arrive", arrive, .ends_fused_step = true},
    {CONCURRENT "Phaser", "arriveAndDeregister", arrive, .ends_fused_step = true},
    {CONCURRENT "Phaser", "arriveAndAwaitAdvance", arrive, .ends_fused_step = true},
    STEP("Phaser", "onAdvance"),
    FUSED("Phaser", "*"),
    {0},
};
