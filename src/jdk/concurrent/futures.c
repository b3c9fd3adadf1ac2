// Policies for futures. A result is set once and never changes, so whatever reads results and attaches a dependent to
// them could have done both at the later moment. A step therefore holds at most one event: a task or dependent is
// claimed by a thread, or a result is set. Each thread that could claim a dependent still can, though where threads
// race for several, not in every combination.
//
// A thread waits for a FutureTask with a guard, not on its stack of waiters, which nothing else looks at.
#include "jdk/concurrent/guarded.h"

#define TASK CONCURRENT "FutureTask"

enum { COMPLETING = 1 };

// Gives the task's state. The real loop sits out COMPLETING, in which it neither times out nor sees an interrupt.
static NativeStatus await_done(Call *call) {
    Thread *thread = call->thread;
    Ref task = argument_reference(call, 0);
    uint32_t state = OFFSET(TASK, "state");
    Guard is_settled = {GUARD_NOT_NULL, true, argument_int(call, 1), (uint8_t)state, task, argument_long(call, 2)};
    if (!queues_are_modelled() || (is_settled.timed && is_settled.nanoseconds <= 0)) return NATIVE_DECLINED;
    Stage *stage = &thread->state.midway.stage;
    Awaited outcome = action_begin(
        thread,
        &(Action){ACTION_PARK, TOUCHING({task, state, ACCESS_ON_ARRIVAL}, interrupt_flag_of(thread, ACCESS_READ)),
                  is_settled});
    if (outcome == AWAIT_PENDING) {
        if (!get_int(task, state)) *stage = STAGE_SAW_UNSETTLED;
        return NATIVE_PENDING;
    }
    // The real code looks at the state and then at the flag, and both may have changed in between.
    bool may_throw = outcome == AWAIT_READY && *stage == STAGE_SAW_UNSETTLED && thread_is_interrupted(thread);
    int32_t throws = may_throw ? action_choose(thread, 2, "INTERRUPT") : outcome == AWAIT_INTERRUPTED;
    if (throws < 0) return NATIVE_PENDING;
    *stage = STAGE_NONE;
    if (throws) return completed(throw_interrupted(thread, NULL));
    return get_int(task, state) == COMPLETING ? NATIVE_DECLINED : return_int(call, (int32_t)get_int(task, state));
}

const NativeEntry future_natives[] = {
    {TASK, "awaitDone", await_done},
    FUSED("FutureTask", "run"),
    FUSED("FutureTask", "runAndReset"),
    STEP("FutureTask", "set"),
    STEP("FutureTask", "setException"),
    STEP("FutureTask", "get"),
    OUTSIDE("FutureTask", "cancel"),

    FUSED("CompletableFuture", "*"),
    FUSED("CompletableFuture$Completion", "run"),
    FUSED("CompletableFuture$Completion", "exec"),
    FUSED("CompletableFuture$AsyncSupply", "run"),
    FUSED("CompletableFuture$AsyncRun", "run"),
    STEP("CompletableFuture", "internalComplete"),
    STEP("CompletableFuture", "completeNull"),
    STEP("CompletableFuture", "completeValue"),
    STEP("CompletableFuture", "completeThrowable"),
    STEP("CompletableFuture", "completeRelay"),
    STEP("CompletableFuture", "postComplete"),
    // A thread that has found no result, and finds one when it looks again, helps to claim the dependents.
    STEP("CompletableFuture", "waitingGet"),
    STEP("CompletableFuture", "timedGet"),
    STEP("CompletableFuture", "unipush"),
    STEP("CompletableFuture", "bipush"),
    STEP("CompletableFuture", "orpush"),
    STEP("CompletableFuture", "postFire(Ljava/util/concurrent/CompletableFuture;I)"),
    // These take the first result that they find. Both may be set between two looks, and then the later one wins.
    OUTSIDE("CompletableFuture", "anyOf"),
    OUTSIDE("CompletableFuture", "orApplyStage"),
    OUTSIDE("CompletableFuture", "orAcceptStage"),
    OUTSIDE("CompletableFuture", "orRunStage"),
    OUTSIDE("CompletableFuture$OrApply", "tryFire"),
    OUTSIDE("CompletableFuture$OrAccept", "tryFire"),
    OUTSIDE("CompletableFuture$OrRun", "tryFire"),
    {0},
};
