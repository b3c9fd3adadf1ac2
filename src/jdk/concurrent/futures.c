// Policies for futures. A result is set once and never changes, so whatever reads results and attaches a dependent to
// them could have done both at the later moment. A step therefore holds the looks that lead up to at most one event: a
// dependent is pushed or popped, it or a task is claimed by a thread, or a result is set. What a CompletableFuture does
// after an event is another step, since that decides which thread goes on to help with the other dependents.
//
// A thread waits for a FutureTask with a guard, not on its stack of waiters, which nothing else looks at.
#include "jdk/concurrent/guarded.h"
#include "runtime/assumptions.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/family.h"

#define TASK CONCURRENT "FutureTask"

enum { COMPLETING = 1, NORMAL };

// Gives the task's state. The real loop sits out COMPLETING, in which it neither times out nor sees an interrupt.
static NativeStatus await_done(Call *call) {
    Thread *thread = call->thread;
    Ref task = argument_reference(call, 0);
    uint32_t state = OFFSET(TASK, "state");
    Guard is_settled = {GUARD_NOT_NULL, true, argument_int(call, 1), (uint8_t)state, task, argument_long(call, 2)};
    if (!queues_are_modelled() || (is_settled.timed && is_settled.nanoseconds <= 0)) return NATIVE_DECLINED;
    assumption_note(ASSUMES_POLICIES);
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

// In this class only the thread that has run the task sets a result, so whoever is given that comes after the task.
static NativeStatus set_result(Call *call) {
    Ref task = argument_reference(call, 0);
    if (class_of(task) == call->method->owner && action_has_threads()) family_note_signal(call->thread, task);
    return NATIVE_DECLINED;
}

// Whoever is told of a result that is still being set would wait for it, so this need not split that step.
// `invokeAll` asks, and fetches only the results that are not there yet.
static NativeStatus is_done(Call *call) {
    Ref task = argument_reference(call, 0);
    uint32_t state = OFFSET(TASK, "state");
    if (!vm.policies || !action_has_threads() || vm.revision < REVISION_REDUCING) return NATIVE_DECLINED;
    Action look = {ACTION_ACCESS, TOUCHING({task, state, ACCESS_SYNCHRONISING | ACCESS_FUSED})};
    if (!action_begin(call->thread, &look)) return NATIVE_PENDING;
    edge_acquire(call->thread, task, state);
    if (get_int(task, state) == COMPLETING || get_int(task, state) == NORMAL) family_hear_signals(call->thread, task);
    return return_int(call, get_int(task, state) != 0);
}

static NativeStatus look_behind_result(Call *call) {
    action_note_real_stages();
    return run_unfused(call);
}

#define FIRING(dependent) STEP("CompletableFuture$" dependent, "tryFire")

const NativeEntry future_natives[] = {
    {TASK, "awaitDone", await_done},
    {TASK, "isDone", is_done},
    FUSED("FutureTask", "run"),
    FUSED("FutureTask", "runAndReset"),
    WATCHED_STEP(0, "FutureTask", "set", set_result),
    STEP("FutureTask", "setException"),
    STEP("FutureTask", "get"),
    OUTSIDE("FutureTask", "cancel"),

    FUSED("CompletableFuture", "*"),
    // These change a result, or count the dependents.
    {CONCURRENT "CompletableFuture", "obtrudeValue", look_behind_result},
    {CONCURRENT "CompletableFuture", "obtrudeException", look_behind_result},
    {CONCURRENT "CompletableFuture", "getNumberOfDependents", look_behind_result},
    {CONCURRENT "CompletableFuture", "toString", look_behind_result},
    FUSED("CompletableFuture$Completion", "run"),
    FUSED("CompletableFuture$Completion", "exec"),
    FUSED("CompletableFuture$AsyncSupply", "run"),
    FUSED("CompletableFuture$AsyncRun", "run"),
    STEPWISE("CompletableFuture", "internalComplete"),
    STEPWISE("CompletableFuture", "completeNull"),
    STEPWISE("CompletableFuture", "completeValue"),
    STEPWISE("CompletableFuture", "completeThrowable"),
    STEPWISE("CompletableFuture", "completeRelay"),
    STEPWISE("CompletableFuture", "postComplete"),
    FIRING("UniApply"),
    FIRING("UniAccept"),
    FIRING("UniRun"),
    FIRING("UniWhenComplete"),
    FIRING("UniHandle"),
    FIRING("UniExceptionally"),
    FIRING("UniComposeExceptionally"),
    FIRING("UniRelay"),
    FIRING("UniCompose"),
    FIRING("CoCompletion"),
    FIRING("BiApply"),
    FIRING("BiAccept"),
    FIRING("BiRun"),
    FIRING("BiRelay"),
    FIRING("AnyOf"),
    FIRING("Signaller"),
    // A thread that has found no result, and finds one when it looks again, helps to claim the dependents.
    STEP("CompletableFuture", "waitingGet"),
    STEP("CompletableFuture", "timedGet"),
    STEPWISE("CompletableFuture", "unipush"),
    STEPWISE("CompletableFuture", "bipush"),
    STEPWISE("CompletableFuture", "orpush"),
    STEP("CompletableFuture", "postFire(Ljava/util/concurrent/CompletableFuture;I)"),
    // These take the first result that they find. Both may be set between two looks, and then the later one wins.
    STEPWISE("CompletableFuture", "anyOf"),
    STEPWISE("CompletableFuture", "orApplyStage"),
    STEPWISE("CompletableFuture", "orAcceptStage"),
    STEPWISE("CompletableFuture", "orRunStage"),
    STEPWISE("CompletableFuture$OrApply", "tryFire"),
    STEPWISE("CompletableFuture$OrAccept", "tryFire"),
    STEPWISE("CompletableFuture$OrRun", "tryFire"),
    {0},
};
