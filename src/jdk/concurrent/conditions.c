// Policy: the conditions of a modelled lock are wait sets. See guarded.h.
//
// Ranks keep the two orders that the real queues guarantee: `signal` wakes the longest waiter, and signalled threads
// get the lock in the order of their signals, though any other thread may overtake them.
#include "jdk/concurrent/guarded.h"
#include "runtime/classes/initialise.h"
#include "runtime/threads/clock.h"

#define CONDITION SYNCHRONIZER "$ConditionObject"
#define HELPERS CONCURRENT "locks/VmConditions"

static Ref sync_of(Ref condition) { return get_reference(condition, OFFSET(CONDITION, "this$0")); }

static Guard lock_is_free(Ref sync) { return (Guard){GUARD_ZERO, .offset = (uint8_t)STATE, .object = sync}; }

static bool is_in_line(const Thread *thread, Ref object) {
    return thread->state.rank && thread->state.guard.object == object;
}

static uint16_t last_rank(Ref object) {
    uint16_t count = 0;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) count += is_in_line(vm.threads[i], object);
    return count;
}

// Those behind move up, so that equal lines give equal states.
static void leave_line(Thread *thread, Ref object) {
    uint16_t rank = thread->state.rank;
    thread->state.rank = 0;
    for (uint32_t i = 0; rank && i < vm.state.thread_count; i++) {
        Thread *other = vm.threads[i];
        if (!is_in_line(other, object) || other->state.rank < rank) continue;
        thread_log(other);
        other->state.rank--;
    }
}

static bool enter_set(Thread *thread, Ref sync, const Guard *guard) {
    Touch touches[] = {release_of(sync), interrupt_flag_of(thread, ACCESS_READ)};
    // A thread that is stalled before it begins to wait has a later deadline.
    Visibility visibility = visible_if(guard->timed && action_may_wait_late());
    if (!action_begin(thread, &(Action){ACTION_WAIT, visibility, touches, 1 + guard->interruptible})) return false;
    if (guard->interruptible && thread_is_interrupted(thread)) return throw_interrupted(thread, NULL);
    thread->state.midway = (Midway){STAGE_IN_WAIT_SET, get_int(sync, STATE)};
    vm.state.has_waited = true;
    edge_release(thread, sync, STATE);
    lock_give_up(thread, sync);
    action_separate();
    // Earlier revisions let no signal reach a wait of no time.
    if (guard->timed && guard->nanoseconds == 0 && vm.timeouts_last && vm.revision < REVISION_FAITHFUL)
        thread->state.midway.stage = STAGE_TIMED_OUT;
    else
        thread->state.rank = last_rank(guard->object) + 1;
    return true;
}

static bool stay_in_set(Thread *thread, Guard guard) {
    Touch flag = interrupt_flag_of(thread, ACCESS_READ);
    bool may_be_interrupted = guard.interruptible && action_would_show(thread, flag);
    if (guard.interruptible) action_extend(thread, flag);
    Awaited outcome = action_begin(thread, &(Action){ACTION_WAIT, .guard = guard});
    if (outcome == AWAIT_PENDING) return false;
    // An interrupt that comes from now on is no longer this wait's, though its sender may still get the lock first.
    if (may_be_interrupted) action_separate();
    leave_line(thread, guard.object);
    if (outcome == AWAIT_INTERRUPTED) interrupt_clear(thread);
    thread->state.midway.stage = outcome == AWAIT_INTERRUPTED ? STAGE_INTERRUPTED : STAGE_TIMED_OUT;
    if (outcome == AWAIT_TIMED_OUT && action_woke_spuriously()) {
        thread->state.midway.stage = STAGE_NOTIFIED;
        thread->state.carried = (uint64_t)guard.nanoseconds;
    }
    return true;
}

// Completes with whether it was signalled, or for `awaitNanos` with the time that was left then.
static NativeStatus await(Call *call, Guard guard, bool gives_time) {
    Thread *thread = call->thread;
    ThreadState *state = &thread->state;
    Ref sync = sync_of(argument_reference(call, 0));
    guard.kind = GUARD_WAIT_SET;
    guard.object = argument_reference(call, 0);
    if (guard.nanoseconds < 0) guard.nanoseconds = 0;
    if (state->midway.stage == STAGE_NONE) {
        if (!uses_modelled_lock(call, sync) || get_reference(sync, OWNER) != state->object) return NATIVE_DECLINED;
        // The real code has a fork-join pool start a spare thread.
        if (!guard.timed && object_is_instance(state->object, CLASS(CONCURRENT "ForkJoinWorkerThread")))
            return require_real_code(FACT_LOCK_QUEUES);
        if (!enter_set(thread, sync, &guard)) return NATIVE_PENDING;
    }
    if (state->midway.stage == STAGE_IN_WAIT_SET && !stay_in_set(thread, guard)) return NATIVE_PENDING;
    if (acquire_guarded(thread, sync, (Acquisition){GUARD_ZERO, .takes = true, .owns = true}) != AWAIT_READY)
        return NATIVE_PENDING;
    leave_line(thread, sync);
    if (!lock_take(thread, sync, state->midway.count)) return NATIVE_PENDING;
    Stage stage = state->midway.stage;
    int64_t left = (int64_t)state->carried < guard.nanoseconds ? (int64_t)state->carried : guard.nanoseconds;
    if (stage == STAGE_NOTIFIED) clock_count_wait(thread, guard.nanoseconds - left);
    state->midway = (Midway){STAGE_NONE};
    state->carried = 0;
    if (stage == STAGE_INTERRUPTED) return completed(throw_plain(thread, "java/lang/InterruptedException"));
    return return_long(call, gives_time ? left : stage == STAGE_NOTIFIED);
}

static NativeStatus await_interruptibly(Call *call) { return await(call, (Guard){.interruptible = true}, false); }
static NativeStatus await_uninterruptibly(Call *call) { return await(call, (Guard){0}, false); }

static NativeStatus await_for(Call *call) {
    Guard guard = {.interruptible = true, .timed = true};
    return timeout_argument(call, &guard.nanoseconds) ? await(call, guard, false) : NATIVE_DECLINED;
}

static NativeStatus hand_to_helper(Call *call, Method *helper) {
    if (!uses_modelled_lock(call, sync_of(argument_reference(call, 0)))) return NATIVE_DECLINED;
    return call_helper_instead(call, helper);
}

// The JDK only waits again with what is left. The program may do anything with it, so for it the clock is read.
static NativeStatus await_nanos(Call *call) {
    if (is_called_by_application(call)) return hand_to_helper(call, METHOD(HELPERS, "awaitNanos"));
    return await(call, (Guard){.interruptible = true, .timed = true, .nanoseconds = argument_long(call, 1)}, true);
}

static NativeStatus await_until(Call *call) { return hand_to_helper(call, METHOD(HELPERS, "awaitUntil")); }

static bool wake_first(Ref condition, Ref sync) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Thread *waiter = vm.threads[i];
        if (!is_in_line(waiter, condition) || waiter->state.rank != 1) continue;
        thread_log(waiter);
        leave_line(waiter, condition);
        waiter->state.midway.stage = STAGE_NOTIFIED;
        waiter->state.carried = (uint64_t)clock_cut_wait_short(waiter);
        waiter->state.rank = last_rank(sync) + 1;
        waiter->state.guard = lock_is_free(sync);
        waiter->state.pending = (Pending){ACTION_LOCK, .is_write = true, .object = sync, .offset = STATE};
        return true;
    }
    return false;
}

static NativeStatus wake(Call *call, bool all) {
    Ref condition = argument_reference(call, 0), sync = sync_of(condition);
    if (!uses_modelled_lock(call, sync) || get_reference(sync, OWNER) != call->thread->state.object)
        return NATIVE_DECLINED;
    if (!wait_set_point(call->thread, condition)) return NATIVE_PENDING;
    while (wake_first(condition, sync) && all) continue;
    return NATIVE_DONE;
}

static NativeStatus signal_one(Call *call) { return wake(call, false); }
static NativeStatus signal_all(Call *call) { return wake(call, true); }

const NativeEntry condition_natives[] = {
    {CONDITION, "await()", await_interruptibly},
    {CONDITION, "await(J", await_for},
    {CONDITION, "awaitUninterruptibly", await_uninterruptibly},
    {CONDITION, "awaitNanos", await_nanos},
    {CONDITION, "awaitUntil", await_until},
    {CONDITION, "signal", signal_one},
    {CONDITION, "signalAll", signal_all},
    {0},
};
