// Each stage of a CompletableFuture runs in a thread of its own, which waits for its sources. There is then no stack of
// dependents, and no race for who runs them. The rules are those of task_threads.c, with these differences.
//
// A real stage runs in whichever thread attaches it, completes its source or joins it, so none of those may hold a
// lock. A stage that waits would hold that thread up, or one of the few workers of the common pool, so no task may wait
// at all. No stage may be left to the real code, and the common pool must have no other work, and the program must not
// look at it.
#include "jdk/concurrent/stage_threads.h"

#include "base/files.h"
#include "jdk/concurrent/guarded.h"
#include "jdk/concurrent/task_threads.h"
#include "runtime/assumptions.h"
#include "runtime/classes/initialise.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/family.h"

#define FUTURE CONCURRENT "CompletableFuture"
#define STAGE CONCURRENT "VmStage"
#define FORK_JOIN CONCURRENT "ForkJoinPool"
#define RESULT OFFSET(FUTURE, "result")

// As in VmStage.java.
typedef enum { SUPPLY, RUN, APPLY, ACCEPT, COMBINE, ACCEPT_BOTH, HANDLE, WHEN_COMPLETE, RECOVER, COMPOSE } StageKind;

static bool is_modelling(void) { return vm.reductions & REDUCE_TASK_THREADS && phase_switches_threads(); }

static bool is_plain(Ref future) { return future && class_of(future) == CLASS(FUTURE); }

static bool is_common_pool(Ref executor) {
    return executor && class_of(executor)->name == SYMBOL(FORK_JOIN) &&
           executor == get_reference(class_of(executor)->statics, OFFSET(FORK_JOIN, "common"));
}

static Touch result_of(Ref future, unsigned mode) {
    return (Touch){future, RESULT, mode | ACCESS_SYNCHRONISING | ACCESS_UNPROTECTED};
}

// Whether it has a result in every order of the threads, so that the real code does the same in all.
static bool is_settled(Thread *thread, Ref future) {
    return !future || (!action_would_show(thread, result_of(future, ACCESS_READ)) && get_reference(future, RESULT));
}

static NativeStatus hand_to_stage(Call *call, Method *helper) {
    if (thread_holds_others_up(call->thread) || task_threads_would_inherit(call->thread))
        return task_threads_need_real_pool(call);
    assumption_note(ASSUMES_POLICIES);
    action_note_stage();
    return call_instead(call, helper);
}

static bool has_helpers(Thread *thread) {
    return class_is_ready(CLASS(STAGE)) || class_initialise(thread, CLASS(STAGE));
}

typedef struct {
    StageKind kind;
    Ref executor, function, first, second;
} Request;

static NativeStatus attach(Call *call, Request request) {
    Thread *thread = call->thread;
    bool is_common = is_common_pool(request.executor);
    Ref pool = request.executor && task_threads_pool_is_plain(request.executor) ? request.executor : 0;
    // A pool may end while a stage of its waits for the future that it has composed.
    bool fits = request.executor ? is_common || (pool && request.kind != COMPOSE) : vm.state.has_task_threads;
    if (!request.function || !fits || !vm.is_checking || vm.revision < REVISION_REDUCING) return NATIVE_DECLINED;
    if (!request.first && !action_reach_origin()) return NATIVE_PENDING;
    if (!is_modelling() ||
        (!request.executor && is_settled(thread, request.first) && is_settled(thread, request.second)))
        return NATIVE_DECLINED;
    if (!has_helpers(thread) || (pool && !request.first && !task_threads_enter_pool(call, pool))) return NATIVE_PENDING;
    if (is_common) action_note_common_pool(true);
    Slot arguments[] = {pool, request.function, request.kind, request.first, request.second};
    memcpy(call->arguments, arguments, sizeof arguments);
    return hand_to_stage(call, METHOD(STAGE, "attach"));
}

static NativeStatus begin_chain(Call *call, StageKind kind) {
    Request request = {kind, argument_reference(call, 0), argument_reference(call, 1)};
    return request.executor ? attach(call, request) : NATIVE_DECLINED;
}

static NativeStatus follow_one(Call *call, StageKind kind) {
    Request request = {kind, argument_reference(call, 1), argument_reference(call, 2), argument_reference(call, 0)};
    return is_plain(request.first) ? attach(call, request) : NATIVE_DECLINED;
}

static NativeStatus follow_both(Call *call, StageKind kind) {
    Request request = {kind, argument_reference(call, 1), argument_reference(call, 3), argument_reference(call, 0),
                       argument_reference(call, 2)};
    return is_plain(request.first) && is_plain(request.second) ? attach(call, request) : NATIVE_DECLINED;
}

static NativeStatus supply(Call *call) { return begin_chain(call, SUPPLY); }
static NativeStatus run_alone(Call *call) { return begin_chain(call, RUN); }
static NativeStatus apply(Call *call) { return follow_one(call, APPLY); }
static NativeStatus accept_one(Call *call) { return follow_one(call, ACCEPT); }
static NativeStatus run_after_one(Call *call) { return follow_one(call, RUN); }
static NativeStatus handle(Call *call) { return follow_one(call, HANDLE); }
static NativeStatus when_complete(Call *call) { return follow_one(call, WHEN_COMPLETE); }
static NativeStatus recover(Call *call) { return follow_one(call, RECOVER); }
static NativeStatus compose(Call *call) { return follow_one(call, COMPOSE); }
static NativeStatus combine(Call *call) { return follow_both(call, COMBINE); }
static NativeStatus accept_both(Call *call) { return follow_both(call, ACCEPT_BOTH); }
static NativeStatus run_after_both(Call *call) { return follow_both(call, RUN); }

static NativeStatus all_of(Call *call) {
    Ref futures = argument_reference(call, 0);
    if (!is_modelling() || !vm.state.has_task_threads || !futures || !array_length(futures)) return NATIVE_DECLINED;
    return has_helpers(call->thread) ? hand_to_stage(call, METHOD(STAGE, "allOf")) : NATIVE_PENDING;
}

static Awaited await_result(Thread *thread, Ref future, Guard guard, ActionKind kind) {
    if (get_reference(future, OFFSET(FUTURE, "stack"))) action_note_real_stages(); // from before the origin
    guard.kind = GUARD_NOT_NULL, guard.object = future, guard.offset = (uint8_t)RESULT;
    return action_begin(thread, &(Action){kind, TOUCHING(result_of(future, ACCESS_READ)), guard});
}

static NativeStatus await_source(Call *call) {
    Ref source = argument_reference(call, 0);
    return await_result(call->thread, source, (Guard){0}, ACTION_FOLLOW)
               ? return_reference(call, get_reference(source, RESULT))
               : NATIVE_PENDING;
}

static NativeStatus enter_pool(Call *call) {
    return completed(task_threads_enter_pool(call, argument_reference(call, 0)));
}

static NativeStatus complete(Call *call) {
    Ref dependent = argument_reference(call, 0);
    if (!action_begin(call->thread, &(Action){ACTION_ACCESS, TOUCHING(result_of(dependent, ACCESS_WRITE))}))
        return NATIVE_PENDING;
    if (get_reference(dependent, RESULT)) return NATIVE_DONE;
    family_note_signal(call->thread, dependent);
    edge_release(call->thread, dependent, RESULT);
    set_reference(dependent, RESULT, argument_reference(call, 1));
    return NATIVE_DONE;
}

// The stage that set this result had seen those of its sources, and so on. A stage is younger than its sources'.
static void hear_stages(Thread *parent, Ref future) {
    static VECTOR(Ref) seen;
    seen.count = 0;
    VECTOR_PUSH(seen, future);
    for (uint32_t i = vm.state.thread_count; --i > parent->index;) {
        Thread *child = vm.threads[i];
        Ref signalled = child->state.signalled, object = child->state.object;
        if (!signalled || !family_is_child(parent, child) || class_of(object)->name != SYMBOL(STAGE)) continue;
        bool was_seen = false;
        VECTOR_EACH (other, seen) was_seen |= *other == signalled;
        if (!was_seen) continue;
        family_hear_child(parent, child);
        Ref sources = get_reference(object, OFFSET(STAGE, "sources"));
        for (int32_t k = 0; k < array_length(sources); k++) VECTOR_PUSH(seen, array_reference(sources, k));
    }
}

// Waits with a guard, so that the real code then finds the result.
static NativeStatus join(Call *call, Guard guard) {
    Thread *thread = call->thread;
    Ref future = argument_reference(call, 0);
    if (!vm.state.has_stage_threads) return NATIVE_DECLINED;
    bool may_be_interrupted =
        action_would_show(thread, interrupt_flag_of(thread, ACCESS_READ)) || thread_is_interrupted(thread);
    if (thread_holds_others_up(thread) || may_be_interrupted) return task_threads_need_real_pool(call);
    Awaited outcome = await_result(thread, future, guard, ACTION_LOCK);
    if (outcome != AWAIT_READY) return outcome == AWAIT_PENDING ? NATIVE_PENDING : task_threads_need_real_pool(call);
    hear_stages(thread, future);
    return NATIVE_DECLINED;
}

static NativeStatus join_untimed(Call *call) { return join(call, (Guard){0}); }

static NativeStatus join_timed(Call *call) {
    Guard guard = {.timed = true};
    if (timeout_argument(call, &guard.nanoseconds) && is_patient(guard.nanoseconds)) return join(call, guard);
    return vm.state.has_stage_threads ? task_threads_need_real_pool(call) : NATIVE_DECLINED;
}

// Here the real code would run the dependents. They may be attached only on other paths.
static NativeStatus run_dependents(Call *call) {
    if (thread_holds_others_up(call->thread)) action_note_real_stages();
    return NATIVE_DECLINED;
}

// A real dependent would share its stack with the stages, and be run by their threads or hold them up.
static NativeStatus push_dependent(Call *call) {
    (void)call;
    action_note_real_stages();
    return NATIVE_DECLINED;
}

void stage_threads_note_fork_join(const Thread *thread) {
    const Method *caller = thread_top(thread)->method;
    bool only_fetches = caller->owner->name == SYMBOL(FUTURE) &&
                        (caller->name == SYMBOL("<clinit>") || caller->name == SYMBOL("screenExecutor") ||
                         text_ends_with(caller->name, "Async"));
    if (vm.is_checking && !only_fetches) action_note_common_pool(false);
}

static NativeStatus reach_common_pool(Call *call) {
    stage_threads_note_fork_join(call->thread);
    return NATIVE_DECLINED;
}

const NativeEntry stage_thread_natives[] = {
    {FUTURE, "asyncSupplyStage", supply},
    {FUTURE, "asyncRunStage", run_alone},
    {FUTURE, "uniApplyStage", apply},
    {FUTURE, "uniAcceptStage", accept_one},
    {FUTURE, "uniRunStage", run_after_one},
    {FUTURE, "uniHandleStage", handle},
    {FUTURE, "uniWhenCompleteStage", when_complete},
    {FUTURE, "uniExceptionallyStage", recover},
    {FUTURE, "uniComposeStage", compose},
    {FUTURE, "biApplyStage", combine},
    {FUTURE, "biAcceptStage", accept_both},
    {FUTURE, "biRunStage", run_after_both},
    {FUTURE, "allOf", all_of},
    {FUTURE, "join", join_untimed},
    {FUTURE, "get()", join_untimed},
    {FUTURE, "get(J", join_timed},
    {FUTURE, "tryPushStack", push_dependent},
    {FUTURE, "postComplete", run_dependents},
    {FUTURE, "defaultExecutor", reach_common_pool},
    {FORK_JOIN, "commonPool", reach_common_pool},
    {CONCURRENT "ForkJoinTask", "helpQuiesce", reach_common_pool},
    {0},
};

const NativeEntry stage_helper_natives[] = {
    {STAGE, "launch", .section = SECTION_QUIET},
    {STAGE, "await", await_source},
    {STAGE, "enterPool", enter_pool},
    {STAGE, "complete", complete},
    {0},
};
