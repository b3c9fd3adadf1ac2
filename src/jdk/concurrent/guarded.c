#include "jdk/concurrent/guarded.h"

// The real queue's head is otherwise unused.
#define TURNSTILE OFFSET(SYNCHRONIZER, "head")

enum { ARRIVED_UNINTERRUPTED = 1, ARRIVED_INTERRUPTED };

NativeStatus require_real_code(uint32_t fact) {
    if (!vm.policies || !vm.analysing || schedule_learn_fact(fact)) return NATIVE_DECLINED;
    return completed(vm_stop(STOP_DISCARD));
}

bool acquisition_is_visible(Thread *thread, Ref sync, Acquisition acquisition) {
    // Under `--timeouts last`, a wait expires only in states that the search stops in anyway.
    bool observes = acquisition.timed && (!vm.timeouts_last || acquisition.nanoseconds <= 0);
    observes |= thread->state.has_permit && vm.facts & FACT_OWN_PERMITS;
    unsigned mode = ACCESS_UNPROTECTED | (acquisition.takes ? ACCESS_WRITE : 0) | (observes ? 0 : ACCESS_QUIET);
    bool visible = access_is_visible(thread, sync, STATE, mode);
    if (acquisition.takes) visible |= access_is_visible(thread, sync, TURNSTILE, ACCESS_WRITE | ACCESS_UNPROTECTED);
    if (!acquisition.interruptible || !interrupt_is_visible(thread)) return visible;
    // Arriving looks at the flag, so it conflicts with an interrupt, and the attempt is another operation.
    if (acquisition.arrives) {
        scheduler.footprint = FOOTPRINT_ALL;
        schedule_next_operation();
    }
    return true;
}

static bool is_available(Ref sync, GuardKind until) {
    return until == GUARD_ZERO ? !get_int(sync, STATE) : (int32_t)get_int(sync, STATE) > 0;
}

static Awaited attempt(Thread *thread, Ref sync, Acquisition acquisition) {
    bool visible = acquisition_is_visible(thread, sync, acquisition);
    if (!acquisition.timed || acquisition.nanoseconds > 0) {
        Guard guard = {acquisition.until,      acquisition.interruptible, acquisition.timed, (uint8_t)STATE, sync,
                       acquisition.nanoseconds};
        return schedule_await(thread, guard, visible, "LOCK");
    }
    if (!schedule_point(thread, visible, "LOCK")) return AWAIT_PENDING;
    if (acquisition.interruptible && thread_is_interrupted(thread)) return AWAIT_INTERRUPTED;
    return is_available(sync, acquisition.until) ? AWAIT_READY : AWAIT_TIMED_OUT;
}

// The real code looks at the interrupt flag and then tries. An interrupt that came since the thread got here may have
// come between the two, so then either outcome is possible.
Awaited acquire_guarded(Thread *thread, Ref sync, Acquisition acquisition) {
    ThreadState *state = &thread->state;
    acquisition.arrives = acquisition.interruptible && !state->phase;
    if (acquisition.arrives) state->phase = thread_is_interrupted(thread) ? ARRIVED_INTERRUPTED : ARRIVED_UNINTERRUPTED;
    Awaited outcome = attempt(thread, sync, acquisition);
    bool may_not_wait = acquisition.timed && acquisition.nanoseconds <= 0;
    bool is_ready = is_available(sync, acquisition.until);
    if (outcome == AWAIT_INTERRUPTED && state->phase == ARRIVED_UNINTERRUPTED && (is_ready || may_not_wait)) {
        int32_t choice = schedule_choose(thread, 2, "INTERRUPT");
        if (choice < 0) return AWAIT_PENDING;
        if (choice == 1) outcome = is_ready ? AWAIT_READY : AWAIT_TIMED_OUT;
    }
    if (outcome != AWAIT_PENDING) state->phase = 0;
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

// A thread in a real queue parks, which uses up a permit that the program meant for a park of its own. From now on,
// so does one that waits with a guard; that depends on whether it has to wait, as the result of a tryLock does.
static NativeStatus unpark(Call *call) {
    return is_called_by_application(call) ? require_real_code(FACT_OWN_PERMITS) : NATIVE_DECLINED;
}

// A thread in a real queue clears its interrupt flag, and sets it again when it leaves.
static NativeStatus is_interrupted(Call *call) {
    bool is_another = argument_reference(call, 0) != call->thread->state.object;
    return is_another && is_called_by_application(call) ? inspect_queue(call) : NATIVE_DECLINED;
}

const NativeEntry queue_inspection_natives[] = {
    {CONCURRENT "locks/ReentrantLock", "hasQueuedThreads", inspect_queue},
    {CONCURRENT "locks/ReentrantLock", "hasQueuedThread", inspect_queue},
    {CONCURRENT "locks/ReentrantLock", "getQueueLength", inspect_queue},
    {CONCURRENT "locks/ReentrantLock", "getQueuedThreads", inspect_queue},
    {CONCURRENT "locks/ReentrantLock", "hasWaiters", inspect_queue},
    {CONCURRENT "locks/ReentrantLock", "getWaitQueueLength", inspect_queue},
    {CONCURRENT "locks/ReentrantLock", "getWaitingThreads", inspect_queue},
    {CONCURRENT "Semaphore", "hasQueuedThreads", inspect_queue},
    {CONCURRENT "Semaphore", "getQueueLength", inspect_queue},
    {CONCURRENT "Semaphore", "getQueuedThreads", inspect_queue},
    {CONCURRENT "locks/LockSupport", "getBlocker", inspect_queue},
    {CONCURRENT "locks/LockSupport", "unpark", unpark},
    {"java/lang/Thread", "isInterrupted", is_interrupted},
    {0},
};
