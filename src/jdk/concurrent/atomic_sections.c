// Policy: the linearizable operations of concurrent collections take effect at one point.
//
// Whatever interleaved calls of them return, some order of whole calls returns too. What is not linearizable (size,
// iteration, bulk operations, an adder's sum) is left out; where it runs beside a section, the cells that it shares
// with it are scheduled everywhere (runtime/access.h). Application code that a section calls is outside it.
#include "jdk/concurrent/steps.h"

NativeStatus begin_step(Call *call) {
    (void)call;
    section_end_step();
    return NATIVE_DECLINED;
}

// An arrival is two steps, since one too many fails while the phase advances. Where the program's own onAdvance lies
// between them, or the phaser has a parent, an ordinary write is noted, which splits every step on its state.
static NativeStatus arrive(Call *call) {
    Ref phaser = argument_reference(call, 0);
    if (class_of(phaser) != call->method->owner || get_reference(phaser, OFFSET(CONCURRENT "Phaser", "parent")))
        access_is_visible(call->thread, phaser, OFFSET(CONCURRENT "Phaser", "state"),
                          ACCESS_WRITE | ACCESS_UNPROTECTED);
    return begin_step(call);
}

// A queued synchronizer changes its state at one point, and a failed attempt has no effect. So a thread that tries,
// joins the queue and parks in one step has the same futures as one that arrived later. An overridden tryAcquire is
// outside.
#define QUEUED(class_name)                                                                                            \
    ATOMIC(class_name, "acquire"), ATOMIC(class_name, "acquireInterruptibly"), ATOMIC(class_name, "tryAcquireNanos"), \
        ATOMIC(class_name, "acquireShared"), ATOMIC(class_name, "acquireSharedInterruptibly"),                        \
        ATOMIC(class_name, "tryAcquireSharedNanos"), ATOMIC(class_name, "release"),                                   \
        ATOMIC(class_name, "releaseShared"), ATOMIC(class_name "$ConditionObject", "signal"),                         \
        ATOMIC(class_name "$ConditionObject", "signalAll"), ATOMIC(class_name "$ConditionObject", "await"),           \
        ATOMIC(class_name "$ConditionObject", "awaitNanos"), ATOMIC(class_name "$ConditionObject", "awaitUntil"),     \
        ATOMIC(class_name "$ConditionObject", "awaitUninterruptibly")

#define BLOCKING_QUEUE(class_name) \
    ATOMIC(class_name, "put"), ATOMIC(class_name, "offer"), ATOMIC(class_name, "take"), ATOMIC(class_name, "poll")

const NativeEntry atomic_section_natives[] = {
    ATOMIC("ConcurrentHashMap", "get"),
    ATOMIC("ConcurrentHashMap", "putVal"),
    ATOMIC("ConcurrentHashMap", "replaceNode"),
    ATOMIC("ConcurrentHashMap", "computeIfAbsent"),
    ATOMIC("ConcurrentHashMap", "computeIfPresent"),
    ATOMIC("ConcurrentHashMap", "compute"),
    ATOMIC("ConcurrentHashMap", "merge"),
    ATOMIC("ConcurrentSkipListMap", "doGet"),
    ATOMIC("ConcurrentSkipListMap", "doPut"),
    ATOMIC("ConcurrentSkipListMap", "doRemove"),
    ATOMIC("ConcurrentLinkedQueue", "offer"),
    ATOMIC("ConcurrentLinkedQueue", "poll"),
    ATOMIC("ConcurrentLinkedQueue", "peek"),
    ATOMIC("ConcurrentLinkedQueue", "isEmpty"),
    ATOMIC_IN(UNTIL_21, "Exchanger",
              "slotExchange"), // or a thread spins, on a growing hash, while its partner hands over
    ATOMIC("atomic/LongAdder", "add"),
    ATOMIC("atomic/DoubleAdder", "add"),
    ATOMIC("atomic/LongAccumulator", "accumulate"),
    ATOMIC("atomic/DoubleAccumulator", "accumulate"),
    BLOCKING_QUEUE("LinkedBlockingQueue"),
    BLOCKING_QUEUE("SynchronousQueue"),
    ATOMIC("LinkedTransferQueue", "xfer"),
    ATOMIC("Exchanger", "exchange"),
    QUEUED("locks/AbstractQueuedSynchronizer"),
    QUEUED("locks/AbstractQueuedLongSynchronizer"),
    ATOMIC("locks/ReentrantLock$Sync", "lock"),
    ATOMIC("locks/ReentrantLock$Sync", "lockInterruptibly"),
    ATOMIC("locks/ReentrantLock$Sync", "tryLock"),
    ATOMIC("locks/ReentrantLock$Sync", "tryLockNanos"),
    ATOMIC("locks/ReentrantLock$Sync", "isHeldExclusively"),
    ATOMIC("locks/ReentrantReadWriteLock$ReadLock", "*"),
    ATOMIC("locks/ReentrantReadWriteLock$WriteLock", "*"),
    ATOMIC("locks/StampedLock", "*"),
    ATOMIC("Semaphore$Sync", "nonfairTryAcquireShared"),
    {CONCURRENT "Phaser", "arrive", arrive},
    {CONCURRENT "Phaser", "arriveAndDeregister", arrive},
    {CONCURRENT "Phaser", "arriveAndAwaitAdvance", arrive},
    STEP("Phaser", "onAdvance"),
    ATOMIC("Phaser", "*"),
    {0},
};
