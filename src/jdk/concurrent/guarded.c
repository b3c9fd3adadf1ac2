#include "jdk/concurrent/guarded.h"

#include "runtime/assumptions.h"
#include "runtime/threads/clock.h"

NativeStatus require_real_code(uint32_t fact) {
    if (!vm.policies || !phase_is_analysis() || action_learn_fact(fact)) return NATIVE_DECLINED;
    return completed(vm_stop(STOP_DISCARD));
}

static bool is_available(Ref sync, GuardKind until) {
    return until == GUARD_ZERO ? !get_int(sync, STATE) : (int32_t)get_int(sync, STATE) > 0;
}

bool is_patient(int64_t nanoseconds) { return nanoseconds >= ENDLESS_WAIT || clock_outlasts_stalls(nanoseconds); }

static unsigned state_mode(const Thread *thread, Acquisition acquisition) {
    bool observes = acquisition.timed && !is_patient(acquisition.nanoseconds);
    observes |= thread->state.has_permit && vm.facts & FACT_OWN_PERMITS;
    return ACCESS_UNPROTECTED | (acquisition.takes ? ACCESS_WRITE : 0) | (observes ? 0 : ACCESS_QUIET);
}

static Awaited attempt(Thread *thread, Ref sync, Acquisition acquisition, bool arrives) {
    Touch touches[3] = {{sync, STATE, state_mode(thread, acquisition)}};
    Action lock = {ACTION_LOCK, .touches = touches, .touch_count = 1};
    // Nothing locks a synchronizer's own monitor, so acquisitions can have that cell.
    unsigned taking = ACCESS_WRITE | ACCESS_UNPROTECTED | (acquisition.owns ? ACCESS_TAKES_LOCK : 0);
    if (acquisition.takes) touches[lock.touch_count++] = (Touch){sync, MONITOR_OFFSET, taking};
    // Arriving looks at the flag, so it conflicts with an interrupt, and the attempt is another action.
    if (acquisition.interruptible)
        touches[lock.touch_count++] =
            interrupt_flag_of(thread, arrives ? ACCESS_ON_ARRIVAL | ACCESS_APART : ACCESS_READ);
    if (!acquisition.timed || acquisition.nanoseconds > 0) {
        lock.guard = (Guard){acquisition.until,      acquisition.interruptible, acquisition.timed, (uint8_t)STATE, sync,
                             acquisition.nanoseconds};
        return action_begin(thread, &lock);
    }
    if (!action_begin(thread, &lock)) return AWAIT_PENDING;
    if (acquisition.interruptible && thread_is_interrupted(thread)) return AWAIT_INTERRUPTED;
    edge_acquire(thread, sync, STATE);
    return is_available(sync, acquisition.until) ? AWAIT_READY : AWAIT_TIMED_OUT;
}

// The real code looks at the interrupt flag and then tries. An interrupt that came since the thread got here may have
// come between the two, so then either outcome is possible.
Awaited acquire_guarded(Thread *thread, Ref sync, Acquisition acquisition) {
    Stage *stage = &thread->state.midway.stage;
    if (action_has_threads()) assumption_note(ASSUMES_POLICIES);
    bool arrives = acquisition.interruptible && *stage == STAGE_NONE;
    if (arrives) *stage = thread_is_interrupted(thread) ? STAGE_ARRIVED_INTERRUPTED : STAGE_ARRIVED;
    Awaited outcome = attempt(thread, sync, acquisition, arrives);
    bool may_not_wait = acquisition.timed && acquisition.nanoseconds <= 0;
    bool is_ready = is_available(sync, acquisition.until);
    if (outcome == AWAIT_INTERRUPTED && *stage == STAGE_ARRIVED && (is_ready || may_not_wait)) {
        int32_t choice = action_choose(thread, 2, "INTERRUPT");
        if (choice < 0) return AWAIT_PENDING;
        if (choice == 1) outcome = is_ready ? AWAIT_READY : AWAIT_TIMED_OUT;
    }
    if (outcome != AWAIT_PENDING && acquisition.interruptible) *stage = STAGE_NONE;
    if (outcome != AWAIT_INTERRUPTED) return outcome;
    throw_interrupted(thread, NULL);
    return AWAIT_PENDING;
}

bool timeout_argument(const Call *call, int64_t *nanoseconds) {
    int64_t time = argument_long(call, 1);
    Ref unit = argument_reference(call, 3);
    if (unit &&
        __builtin_mul_overflow(time, (int64_t)get_long(unit, OFFSET(CONCURRENT "TimeUnit", "scale")), nanoseconds))
        *nanoseconds = time < 0 ? INT64_MIN : INT64_MAX;
    return unit;
}

static NativeStatus inspect_queue(Call *call) {
    (void)call;
    return require_real_code(FACT_LOCK_QUEUES);
}

// An ArrayBlockingQueue asks whether anyone waits, before it signals after a bulk removal.
static NativeStatus inspect_lock(Call *call) {
    uint32_t facts = FACT_OWN_LOCK_QUEUES | (is_called_by_concurrent_package(call) ? FACT_PRIVATE_LOCKS : 0);
    return vm.facts & FACT_LOCK_QUEUES ? NATIVE_DECLINED : require_real_code(facts);
}

static NativeStatus inspect_semaphore(Call *call) {
    (void)call;
    return vm.facts & FACT_LOCK_QUEUES ? NATIVE_DECLINED : require_real_code(FACT_PERMIT_QUEUES);
}

// A thread in a real queue parks, which uses up a permit that the program meant for a park of its own. From now on,
// so does one that waits with a guard; that depends on whether it has to wait, as the result of a tryLock does.
static NativeStatus unpark(Call *call) {
    return is_called_by_application(call) ? require_real_code(FACT_OWN_PERMITS) : NATIVE_DECLINED;
}

// A thread in a real queue clears its interrupt flag, and sets it again when it leaves.
static NativeStatus is_interrupted(Call *call) {
    // An exchanger asks between making an offer and taking it back, and with no time to wait it does not park there.
    if (thread_top(call->thread)->method->owner->name == SYMBOL(CONCURRENT "Exchanger")) action_end_fused_step();
    bool is_another = argument_reference(call, 0) != call->thread->state.object;
    return is_another && is_called_by_application(call) ? inspect_queue(call) : NATIVE_DECLINED;
}

const NativeEntry queue_inspection_natives[] = {
    {CONCURRENT "locks/ReentrantLock", "hasQueuedThreads", inspect_lock},
    {CONCURRENT "locks/ReentrantLock", "hasQueuedThread", inspect_lock},
    {CONCURRENT "locks/ReentrantLock", "getQueueLength", inspect_lock},
    {CONCURRENT "locks/ReentrantLock", "getQueuedThreads", inspect_lock},
    {CONCURRENT "locks/ReentrantLock", "hasWaiters", inspect_lock},
    {CONCURRENT "locks/ReentrantLock", "getWaitQueueLength", inspect_lock},
    {CONCURRENT "locks/ReentrantLock", "getWaitingThreads", inspect_lock},
    {CONCURRENT "Semaphore", "hasQueuedThreads", inspect_semaphore},
    {CONCURRENT "Semaphore", "getQueueLength", inspect_semaphore},
    {CONCURRENT "Semaphore", "getQueuedThreads", inspect_semaphore},
    {CONCURRENT "locks/LockSupport", "getBlocker", inspect_queue},
    {CONCURRENT "locks/LockSupport", "unpark", unpark},
    {"java/lang/Thread", "isInterrupted", is_interrupted},
    {0},
};
