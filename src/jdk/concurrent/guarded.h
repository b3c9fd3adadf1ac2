// What the policies for locks, semaphores and latches share.
//
// Each keeps the real object's `state` field, but forms no queue: a thread that must wait rests before its operation,
// with a guard. An unfair synchronizer lets a newcomer overtake the queue, and a waiter has no effect until it
// succeeds, so waiting in the queue is the same as not having arrived yet. Where the program could tell the two apart,
// a fact is learned and the real code runs from the next round on.
//
// These operations use `state` quietly, and so do not conflict with each other there. Acquisitions conflict on a cell
// of their own. A release is then no scheduling point: it only enables others, so it may as well have come first. Any
// other use of `state` (tryLock, isLocked, getCount, a timeout) conflicts with them all, and makes them all visible.
#pragma once

#include "jdk/concurrent/steps.h"
#include "runtime/ordering/edges.h"
#include "runtime/threads/monitor.h"

#define SYNCHRONIZER CONCURRENT "locks/AbstractQueuedSynchronizer"
#define STATE OFFSET(SYNCHRONIZER, "state")
#define OWNER OFFSET(CONCURRENT "locks/AbstractOwnableSynchronizer", "exclusiveOwnerThread")

// Whether guards stand for the queues. Before the origin there is one thread, so no queue outlasts a call.
static inline bool queues_are_modelled(void) {
    return vm.policies && phase_switches_threads() && !(vm.facts & FACT_LOCK_QUEUES);
}

// For an operation that needs what a policy leaves out. Declines if that FACT_ is known; otherwise this path is given
// up.
NativeStatus require_real_code(uint32_t fact);

static inline bool is_called_by_application(const Call *call) {
    return !thread_top(call->thread)->method->owner->in_jdk;
}

static inline Touch release_of(Ref sync) {
    return (Touch){sync, STATE, ACCESS_WRITE | ACCESS_QUIET | ACCESS_UNPROTECTED};
}

// False if the transition ended. With `is_spare`, others may pass without this release, and then do not learn what it
// tells; so it cannot be taken to have come first.
static inline bool begin_release(Thread *thread, Ref sync, bool is_spare) {
    Touch state = release_of(sync);
    if (is_spare && edge_has_knowledge(thread)) state.mode &= ~(unsigned)ACCESS_QUIET;
    if (!action_begin(thread, &(Action){ACTION_UNLOCK, TOUCHING(state)})) return false;
    edge_release(thread, sync, STATE);
    return true;
}

typedef struct {
    GuardKind until;
    bool takes; // it changes the state, so that others who wait may have to go on waiting
    bool owns;  // and only this thread will give it back
    bool interruptible, timed;
    int64_t nanoseconds;
} Acquisition;

// Waits for the guard. After AWAIT_READY the caller changes the state. AWAIT_PENDING also means that it threw.
Awaited acquire_guarded(Thread *thread, Ref sync, Acquisition acquisition);

// Whether a wait with this timeout need not see what other threads do in passing. One that is no shorter than the stall
// expires only if a thread at rest has kept it waiting, and could then have expired before that thread went on.
bool is_patient(int64_t nanoseconds);

// Reads the arguments `long timeout, TimeUnit unit` that follow the receiver. False if the unit is null.
bool timeout_argument(const Call *call, int64_t *nanoseconds);

// The synchronizer of an unfair ReentrantLock, while its queue is modelled.
bool is_modelled_lock(Ref sync);

// The same for a call on that lock or its conditions. The private locks of pools and queues stay modelled when the
// program inspects its own.
bool uses_modelled_lock(const Call *call, Ref sync);

// The classes of java.util.concurrent lock only their private locks, and only reflection can hand those to others.
bool is_called_by_concurrent_package(const Call *call);

// Sets the hold count and the owner, and tells the reduction that the thread has or lacks the lock.
bool lock_take(Thread *thread, Ref sync, uint32_t holds);
void lock_give_up(Thread *thread, Ref sync);
