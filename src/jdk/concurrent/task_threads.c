// Each task of a plain pool runs in a thread of its own, so that there is no queue whose orders must be tried, and no
// worker that ran one task rather than another. runtime/reduction/task_threads.h says when that loses nothing.
//
// It may add behaviours, so an error here is only a reason to search the real pool. So is whatever this file has no
// answer to: a look at the pool or at a worker, an exception that ends a task, a shutdown beside a submission.
// The pool itself has no workers, and so its real code for `shutdown` and `isShutdown` will do.
#include "jdk/concurrent/task_threads.h"

#include "jdk/concurrent/guarded.h"
#include "runtime/assumptions.h"
#include "runtime/classes/initialise.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/family.h"

#define POOL CONCURRENT "ThreadPoolExecutor"
#define TASK CONCURRENT "VmTask"

// A pool without workers has no other use for these.
#define SUBMITTED OFFSET(POOL, "largestPoolSize")
#define UNFINISHED OFFSET(POOL, "completedTaskCount")
#define IS_AWAITED (UNFINISHED + CELL_SIZE) // to its end

enum { COUNTS_TASKS = ACCESS_WRITE | ACCESS_QUIET | ACCESS_UNPROTECTED };

bool task_threads_pool_is_plain(Ref pool) { return header_of(pool)->flags & OBJECT_PLAIN_POOL; }

static bool is_modelled(Ref pool) {
    return task_threads_pool_is_plain(pool) && vm.reductions & REDUCE_TASK_THREADS && phase_switches_threads();
}

NativeStatus task_threads_need_real_pool(Call *call) {
    (void)call;
    action_learn_fact(FACT_REAL_POOLS);
    return completed(vm_stop(STOP_DISCARD));
}

static Touch run_state_of(Ref pool) {
    Ref counter = get_reference(pool, OFFSET(POOL, "ctl"));
    return (Touch){counter, OFFSET(CONCURRENT "atomic/AtomicInteger", "value"),
                   ACCESS_SYNCHRONISING | ACCESS_UNPROTECTED};
}

static bool is_running(Ref pool) { return (int32_t)get_int(run_state_of(pool).object, run_state_of(pool).offset) < 0; }

static bool read_run_state(Thread *thread, Ref pool) {
    return action_begin(thread, &(Action){ACTION_ACCESS, TOUCHING(run_state_of(pool))});
}

// With one worker, the order of the tasks is much of what a pool is for.
static NativeStatus construct(Call *call) {
    const Method *caller = thread_top(call->thread)->method;
    Ref pool = argument_reference(call, 0);
    bool is_fixed = caller->name == SYMBOL("newFixedThreadPool") && caller->argument_slots == 1;
    bool is_cached = caller->name == SYMBOL("newCachedThreadPool") && !caller->argument_slots;
    if (caller->owner->name == SYMBOL(CONCURRENT "Executors") && (is_fixed || is_cached) && argument_int(call, 2) > 1 &&
        vm.is_checking && vm.revision >= REVISION_REDUCING) {
        undo_log_cell(pool, pool + MONITOR_OFFSET);
        header_of(pool)->flags |= OBJECT_PLAIN_POOL;
    }
    return NATIVE_DECLINED;
}

bool task_threads_would_inherit(const Thread *thread) {
    return get_reference(thread->state.object, OFFSET("java/lang/Thread", "inheritableThreadLocals"));
}

bool task_threads_enter_pool(Call *call, Ref pool) {
    if (!read_run_state(call->thread, pool)) return false;
    if (!task_threads_pool_is_plain(pool) || !is_running(pool)) return task_threads_need_real_pool(call);
    action_extend(call->thread, (Touch){pool, UNFINISHED, COUNTS_TASKS});
    set_int(pool, UNFINISHED, get_int(pool, UNFINISHED) + 1);
    set_int(pool, SUBMITTED, get_int(pool, SUBMITTED) + 1);
    uint32_t workers = get_int(pool, OFFSET(POOL, "maximumPoolSize"));
    action_note_task(get_int(pool, SUBMITTED) > workers, workers);
    return true;
}

static NativeStatus start_task(Call *call, Method *helper) {
    if (!class_is_ready(helper->owner) && !class_initialise(call->thread, helper->owner)) return NATIVE_PENDING;
    if (task_threads_would_inherit(call->thread)) return task_threads_need_real_pool(call);
    assumption_note(ASSUMES_POLICIES);
    return task_threads_enter_pool(call, argument_reference(call, 0)) ? call_instead(call, helper) : NATIVE_PENDING;
}

// The origin must come at the same place for the real pool, which is what a replay runs.
NativeStatus task_threads_execute(Call *call) {
    Ref pool = argument_reference(call, 0);
    if (!task_threads_pool_is_plain(pool) || !argument_reference(call, 1)) return NATIVE_DECLINED;
    if (!action_reach_origin()) return NATIVE_PENDING;
    return is_modelled(pool) ? start_task(call, METHOD(TASK, "execute")) : NATIVE_DECLINED;
}

// Without their futures, equal tasks are twins.
static NativeStatus submit(Call *call) {
    Ref pool = argument_reference(call, 0);
    if (!task_threads_pool_is_plain(pool) || !argument_reference(call, 1)) return NATIVE_DECLINED;
    if (!action_reach_origin()) return NATIVE_PENDING;
    if (!is_modelled(pool) || !action_drops_result(call->thread)) return NATIVE_DECLINED;
    bool is_callable = strstr(call->method->descriptor, "Callable");
    return start_task(call, is_callable ? METHOD(TASK, "submitCallable") : METHOD(TASK, "submitRunnable"));
}

static Ref pool_of(const Thread *task) { return get_reference(task->state.object, OFFSET(TASK, "pool")); }

bool task_threads_is_task(Ref thread_object) {
    return vm.state.has_task_threads && object_is_instance(thread_object, CLASS(TASK));
}

// The next task on a real worker would hold the lock too.
static NativeStatus finish(Call *call) {
    Ref pool = pool_of(call->thread);
    if (call->thread->state.lock_count) return task_threads_need_real_pool(call);
    if (!pool) return NATIVE_DONE;
    action_extend(call->thread, (Touch){pool, UNFINISHED, COUNTS_TASKS});
    edge_release(call->thread, pool, UNFINISHED);
    set_int(pool, UNFINISHED, get_int(pool, UNFINISHED) - 1);
    return NATIVE_DONE;
}

// All that the tasks have left to do is the quiet bookkeeping of their threads.
static NativeStatus await_termination(Call *call) {
    Thread *thread = call->thread;
    Ref pool = argument_reference(call, 0);
    Guard is_done = {GUARD_ZERO, .interruptible = true, .timed = true, (uint8_t)UNFINISHED, pool};
    if (!is_modelled(pool)) return NATIVE_DECLINED;
    Touch awaited = {pool, IS_AWAITED, ACCESS_WRITE | ACCESS_UNPROTECTED};
    if (!timeout_argument(call, &is_done.nanoseconds) || !is_patient(is_done.nanoseconds) || is_running(pool) ||
        action_would_show(thread, run_state_of(pool)) || action_would_show(thread, awaited) ||
        action_would_show(thread, interrupt_flag_of(thread, ACCESS_READ)))
        return task_threads_need_real_pool(call);
    action_note_task(false, 0);
    Awaited outcome = action_begin(
        thread, &(Action){ACTION_JOIN, TOUCHING({pool, UNFINISHED, ACCESS_QUIET | ACCESS_UNPROTECTED}), is_done});
    if (outcome != AWAIT_READY) return outcome == AWAIT_PENDING ? NATIVE_PENDING : task_threads_need_real_pool(call);
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Thread *task = vm.threads[i];
        if (task->state.is_task && pool_of(task) == pool && family_is_child(thread, task))
            action_note_join(thread, task);
    }
    set_int(pool, IS_AWAITED, true);
    return return_int(call, true);
}

// Real workers take their time to end, so between a shutdown and the wait for them either answer is possible.
static NativeStatus is_terminated(Call *call) {
    Ref pool = argument_reference(call, 0);
    if (!is_modelled(pool)) return NATIVE_DECLINED;
    bool is_settled = !action_would_show(call->thread, run_state_of(pool)) &&
                      !action_would_show(call->thread, (Touch){pool, IS_AWAITED, ACCESS_UNPROTECTED});
    return is_settled && (is_running(pool) || get_int(pool, IS_AWAITED)) ? NATIVE_DECLINED
                                                                         : task_threads_need_real_pool(call);
}

NativeStatus task_threads_look_at_pool(Call *call) {
    Ref pool = argument_reference(call, 0);
    if (is_modelled(pool)) return task_threads_need_real_pool(call);
    // Before the origin, it can only be that the program sets the pool up in its own way, or keeps its queue.
    if (task_threads_pool_is_plain(pool) && !phase_backtracks()) header_of(pool)->flags &= (uint16_t)~OBJECT_PLAIN_POOL;
    return NATIVE_DECLINED;
}

// Idle workers would show here.
static NativeStatus count_threads(Call *call) {
    return vm.state.has_task_threads ? task_threads_need_real_pool(call) : NATIVE_DECLINED;
}

// Each task has taken a number from the counter that gave this thread its id.
static NativeStatus tell_id(Call *call) {
    if (!vm.state.has_task_threads || thread_top(call->thread)->flags & SECTION_QUIET) return NATIVE_DECLINED;
    for (uint32_t i = 0; i < vm.state.thread_count && !vm.threads[i]->state.is_task; i++) {
        if (vm.threads[i]->state.object == argument_reference(call, 0)) return NATIVE_DECLINED;
    }
    return task_threads_need_real_pool(call);
}

// It makes no difference if each task is known to have begun, and none will look at its interrupt flag any more.
bool task_threads_let_pool_stop(Call *call) {
    Thread *thread = call->thread;
    Ref pool = argument_reference(call, 0);
    for (uint32_t i = 0; is_modelled(pool) && i < vm.state.thread_count; i++) {
        const Thread *task = vm.threads[i];
        if (!task->state.is_task || pool_of(task) != pool) continue;
        if (!family_is_child(thread, task) || !task->state.seasons_known ||
            action_would_show(thread, interrupt_flag_of(task, ACCESS_WRITE | ACCESS_UNPROTECTED)))
            return task_threads_need_real_pool(call);
    }
    return true;
}

bool task_threads_let_program_end(bool has_hooks) {
    // The common pool's workers would not keep the hooks waiting.
    if (has_hooks && vm.state.has_stage_threads) return task_threads_need_real_pool(NULL);
    for (uint32_t i = 0; vm.state.has_task_threads && i < vm.state.thread_count; i++) {
        Ref pool = vm.threads[i]->state.is_task ? pool_of(vm.threads[i]) : 0;
        if (pool && is_running(pool)) return task_threads_need_real_pool(NULL);
    }
    return true;
}

#define LOOK(method) \
    { POOL, method, task_threads_look_at_pool }

const NativeEntry task_thread_natives[] = {
    {POOL, "<init>(IIJLjava/util/concurrent/TimeUnit;Ljava/util/concurrent/BlockingQueue;)", construct},
    {CONCURRENT "AbstractExecutorService", "submit(Ljava/lang/Runnable;)", submit},
    {CONCURRENT "AbstractExecutorService", "submit(Ljava/util/concurrent/Callable;)", submit},
    {POOL, "awaitTermination", await_termination},
    {POOL, "isTerminated", is_terminated},
    LOOK("isTerminating"),
    LOOK("setThreadFactory"),
    LOOK("getThreadFactory"),
    LOOK("setCorePoolSize"),
    LOOK("prestartCoreThread"),
    LOOK("prestartAllCoreThreads"),
    LOOK("allowCoreThreadTimeOut"),
    LOOK("setMaximumPoolSize"),
    LOOK("setKeepAliveTime"),
    LOOK("getQueue"),
    LOOK("remove"),
    LOOK("purge"),
    LOOK("getPoolSize"),
    LOOK("getActiveCount"),
    LOOK("getLargestPoolSize"),
    {"java/lang/Thread", "getId", tell_id},
    {"java/lang/Thread", "threadId", tell_id, .releases = SINCE_21},
    {"java/lang/ThreadGroup", "activeCount", count_threads},
    {"java/lang/ThreadGroup", "enumerate([Ljava/lang/Thread;", count_threads},
    {"java/lang/ThreadGroup", "interrupt", count_threads},
    {"java/lang/ThreadGroup", "list()", count_threads},
    {0},
};

const NativeEntry task_helper_natives[] = {
    {TASK, "launch", .section = SECTION_QUIET},
    {TASK, "finish", finish},
    {TASK, "needRealPool", task_threads_need_real_pool},
    {0},
};
