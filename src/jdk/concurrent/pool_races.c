#include "jdk/concurrent/pool_races.h"

#include "jdk/concurrent/steps.h"
#include "jdk/concurrent/task_threads.h"

#define POOL CONCURRENT "ThreadPoolExecutor"
#define SCHEDULED_POOL CONCURRENT "ScheduledThreadPoolExecutor"
#define PER_TASK CONCURRENT "ThreadPerTaskExecutor"
#define FORK_JOIN CONCURRENT "ForkJoinPool"

#define IS(method, class_name, method_name) \
    ((method)->name == SYMBOL(method_name) && (method)->owner->name == SYMBOL(class_name))

typedef bool (*FrameTest)(const Frame *frame, const Frame *top);

static bool submits(const Frame *frame, const Frame *top) {
    (void)top;
    return IS(frame->method, POOL, "execute") || IS(frame->method, SCHEDULED_POOL, "delayedExecute") ||
           IS(frame->method, PER_TASK, "ensureNotShutdown") || IS(frame->method, PER_TASK, "start");
}

static bool shuts_down(const Frame *frame, const Frame *top) {
    (void)top;
    return IS(frame->method, POOL, "shutdown") || IS(frame->method, POOL, "shutdownNow") ||
           IS(frame->method, PER_TASK, "tryShutdownAndTerminate");
}

static bool submits_to_fork_join(const Frame *frame, const Frame *top) {
    (void)top;
    return IS(frame->method, FORK_JOIN, "externalSubmit") || IS(frame->method, FORK_JOIN, "externalPush") ||
           IS(frame->method, FORK_JOIN, "poolSubmit");
}

static bool shuts_down_fork_join(const Frame *frame, const Frame *top) {
    return frame < top && IS(frame[1].method, FORK_JOIN, "tryTerminate") &&
           (IS(frame->method, FORK_JOIN, "shutdown") || IS(frame->method, FORK_JOIN, "shutdownNow") ||
            IS(frame->method, FORK_JOIN, "close"));
}

static bool runs_fork_join_task(const Frame *frame, const Frame *top) {
    return IS(frame->method, CONCURRENT "ForkJoinTask", "doExec") &&
           (frame == top || frame[1].method->name != SYMBOL("setDone"));
}

static bool runs_pool_task(const Frame *frame, const Frame *top) {
    return frame < top && IS(frame->method, POOL, "runWorker") &&
           (frame[1].method->name == SYMBOL("run") || !frame[1].method->owner->in_jdk);
}

// Of two calls that can overlap, the later one finds the other resting before its first step. So even a new thread
// must rest there. Which pool a frame belongs to is not asked, since its registers may be dead.
static bool another_thread(const Thread *self, FrameTest test) {
    action_separate();
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        const Thread *other = vm.threads[i];
        for (uint32_t depth = 0; other != self && other->state.is_alive && depth < other->state.depth; depth++) {
            if (test(&other->frames[depth], thread_top(other))) return true;
        }
    }
    return false;
}

static bool is_watching(uint32_t fact) { return vm.policies && phase_is_analysis() && !(vm.facts & fact); }

static NativeStatus fuse_unless(Call *call, uint32_t fact) {
    return is_watching(fact) ? run_fused(call) : NATIVE_DECLINED;
}

// Whether submitters decide on a worker by looking at each other's. In a cached pool each gets its own.
static bool may_outgrow_core(const Call *call) {
    Ref pool = argument_reference(call, 0);
    if (call->method->owner->name == SYMBOL(PER_TASK)) return false;
    uint32_t core = get_int(pool, OFFSET(POOL, "corePoolSize")), most = get_int(pool, OFFSET(POOL, "maximumPoolSize"));
    if (call->method->owner->name == SYMBOL(SCHEDULED_POOL)) return core == 0;
    Ref queue = get_reference(pool, OFFSET(POOL, "workQueue"));
    return core < most &&
           !(most == INT32_MAX && queue && class_of(queue)->name == SYMBOL(CONCURRENT "SynchronousQueue"));
}

NativeStatus pool_submission(Call *call) {
    NativeStatus as_thread = IS(call->method, POOL, "execute") ? task_threads_execute(call) : NATIVE_DECLINED;
    if (as_thread != NATIVE_DECLINED) return as_thread;
    if (is_watching(FACT_POOL_RACES) && another_thread(call->thread, shuts_down)) action_learn_fact(FACT_POOL_RACES);
    if (is_watching(FACT_ELASTIC_POOL) && may_outgrow_core(call) && another_thread(call->thread, submits))
        action_learn_fact(FACT_ELASTIC_POOL);
    return fuse_unless(call, FACT_POOL_RACES);
}

NativeStatus pool_query(Call *call) { return fuse_unless(call, FACT_POOL_RACES); }

NativeStatus pool_shutdown(Call *call) {
    if (IS(call->method, POOL, "shutdownNow") && !task_threads_let_pool_stop(call)) return NATIVE_PENDING;
    if (is_watching(FACT_POOL_RACES) &&
        (another_thread(call->thread, submits) || another_thread(call->thread, shuts_down)))
        action_learn_fact(FACT_POOL_RACES);
    return NATIVE_DECLINED;
}

// A task may have looked at its flag and not yet acted on that, so to it this is an interrupt like any other.
NativeStatus pool_interruption(Call *call) {
    if (is_watching(FACT_POOL_RACES) && another_thread(call->thread, runs_pool_task)) return NATIVE_DECLINED;
    return fuse_unless(call, FACT_POOL_RACES);
}

NativeStatus pool_loses_worker(Call *call) {
    (void)call;
    if (is_watching(FACT_POOL_RACES)) action_learn_fact(FACT_POOL_RACES);
    return NATIVE_DECLINED;
}

NativeStatus pool_resizes(Call *call) {
    (void)call;
    if (vm.facts & FACT_ELASTIC_POOL) action_end_fused_step();
    return NATIVE_DECLINED;
}

// `execute` queues a task and then counts the workers, with no call between at which a step could end. But it is
// stepwise, so a write that is noted here makes it rest wherever it fetches the counter.
NativeStatus pool_worker_retires(Call *call) {
    if (is_watching(FACT_ELASTIC_POOL)) action_learn_fact(FACT_ELASTIC_POOL);
    if (vm.policies)
        action_extend(call->thread,
                      (Touch){argument_reference(call, 0), OFFSET(POOL, "ctl"), ACCESS_WRITE | ACCESS_UNPROTECTED});
    return pool_resizes(call);
}

NativeStatus pool_worker_exits(Call *call) {
    bool has_died = argument_int(call, 2);
    return has_died ? pool_loses_worker(call) : pool_resizes(call);
}

NativeStatus fork_join_submission(Call *call) {
    if (is_watching(FACT_FORK_JOIN_RACES) && another_thread(call->thread, shuts_down_fork_join))
        action_learn_fact(FACT_FORK_JOIN_RACES);
    return NATIVE_DECLINED;
}

static bool has_queued_tasks(Ref pool) {
    Ref queues = get_reference(pool, OFFSET(FORK_JOIN, "queues"));
    for (int32_t i = 0; queues && i < array_length(queues); i++) {
        Ref queue = get_reference(queues, ARRAY_DATA + (uint32_t)i * CELL_SIZE);
        if (queue && get_int(queue, OFFSET(FORK_JOIN "$WorkQueue", "top")) !=
                         get_int(queue, OFFSET(FORK_JOIN "$WorkQueue", "base")))
            return true;
    }
    return false;
}

// JDK 17 takes a pool whose workers are all about to idle for finished, whatever has been submitted.
static bool stop_may_race(const Call *call) {
    bool is_abrupt = argument_int(call, 1);
    return another_thread(call->thread, submits_to_fork_join) ||
           ((is_abrupt || vm.jdk.release == 17) && has_queued_tasks(argument_reference(call, 0))) ||
           (is_abrupt && another_thread(call->thread, runs_fork_join_task));
}

NativeStatus fork_join_termination(Call *call) {
    bool is_request = argument_int(call, 2);
    if (is_request && is_watching(FACT_FORK_JOIN_RACES) && stop_may_race(call)) action_learn_fact(FACT_FORK_JOIN_RACES);
    return fuse_unless(call, FACT_FORK_JOIN_RACES);
}
