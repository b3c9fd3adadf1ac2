// Policy: a pool runs its real code, in steps. Each step moves one task: into a queue, out of it, or to its end.
//
// The program sees a pool through its tasks: whether each is accepted, which thread runs it and when, and whether that
// thread is interrupted. A step holds at most one such event, and the rest of it is bookkeeping that only other steps
// look at. So every order of events remains, unless the bookkeeping itself races (pool_races.h). What does look at a
// pool (getPoolSize, isTerminated, isQuiescent) is ordinary code, and splits the steps at the cells that it uses
// (runtime/reduction/visibility.h).
#include "jdk/concurrent/pool_races.h"
#include "jdk/concurrent/stage_threads.h"
#include "jdk/concurrent/steps.h"
#include "runtime/assumptions.h"
#include "runtime/threads/clock.h"

#define FORK_JOIN CONCURRENT "ForkJoinPool"

// Earlier revisions had two processors, and gave the common pool a second worker so that stages could overlap.
static NativeStatus widen_common_pool(Call *call) {
    if (!phase_is_analysis() || vm.processors < 2 || vm.revision >= REVISION_FAITHFUL) return NATIVE_DECLINED;
    Ref pool = get_reference(call->method->owner->statics, OFFSET(FORK_JOIN, "common"));
    uint32_t parallelism = OFFSET(FORK_JOIN, "parallelism");
    if (!access_begin(call->thread, pool, parallelism, CELL_SIZE, ACCESS_WRITE | ACCESS_SYNCHRONISING))
        return NATIVE_PENDING;
    if (get_int(pool, parallelism) == 1) set_int(pool, parallelism, 2);
    return NATIVE_DECLINED;
}

// A worker's seed decides the order in which it looks at the queues.
static NativeStatus register_worker(Call *call) {
    stage_threads_note_fork_join(call->thread);
    assumption_note(ASSUMES_LIBRARY_RANDOM);
    if (vm.policies) assumption_note(ASSUMES_POLICIES);
    return NATIVE_DECLINED;
}

static NativeStatus begin_idling(Call *call) {
    clock_give_back(call->thread);
    return NATIVE_DECLINED;
}

// On JDK 17, an idle worker whose time is up, but which is not the next to retire, sets a new deadline and waits again.
// Nothing else has changed, so the path on which it had not yet timed out covers this one, and all that would follow.
static NativeStatus park_until(Call *call) {
    const Method *caller = thread_top(call->thread)->method;
    bool waits_again = caller->owner->name == SYMBOL(FORK_JOIN) && clock_has_timed_out(call->thread);
    return waits_again && vm.policies && phase_is_analysis() && !vm.timeouts_last ? completed(vm_stop(STOP_DISCARD))
                                                                                  : NATIVE_DECLINED;
}

const NativeEntry pool_natives[] = {
    STEP_IF("ThreadPoolExecutor", "execute", pool_submission),
    {CONCURRENT "ThreadPoolExecutor", "execute", .is_stepwise = true},
    FUSED("ThreadPoolExecutor", "addWorker"),
    FUSED("ThreadPoolExecutor", "remove"),
    STEP("ThreadPoolExecutor", "reject"),
    STEP("ThreadPoolExecutor", "runWorker"),
    STEP("ThreadPoolExecutor", "afterExecute"),
    WATCHED_STEP(0, "ThreadPoolExecutor", "shutdown", pool_shutdown),
    WATCHED_STEP(0, "ThreadPoolExecutor", "shutdownNow", pool_shutdown),
    STEP_IF("ThreadPoolExecutor$Worker", "interruptIfStarted", pool_interruption),
    STEP("ThreadPoolExecutor", "drainQueue"),
    STEP("ThreadPoolExecutor", "awaitTermination"),
    STEP_IF("ScheduledThreadPoolExecutor", "delayedExecute", pool_submission),
    STEP("ScheduledThreadPoolExecutor", "reExecutePeriodic"),
    {CONCURRENT "ThreadPoolExecutor", "compareAndDecrementWorkerCount", pool_worker_retires},
    {CONCURRENT "ThreadPoolExecutor", "addWorker", pool_resizes},
    {CONCURRENT "ThreadPoolExecutor", "ensurePrestart", pool_resizes},
    {CONCURRENT "ThreadPoolExecutor", "addWorkerFailed", pool_loses_worker},
    {CONCURRENT "ThreadPoolExecutor", "processWorkerExit", pool_worker_exits},

    STEP_IF_IN(SINCE_21, "ThreadPerTaskExecutor", "start(Ljava/lang/Thread;)", pool_submission),
    STEP_IN(SINCE_21, "ThreadPerTaskExecutor", "taskComplete"),
    WATCHED_STEP(SINCE_21, "ThreadPerTaskExecutor", "tryShutdownAndTerminate", pool_shutdown),
    OUTSIDE("ConcurrentHashMap$KeySetView", "forEach"), // interrupts each thread
    FUSED_IN(SINCE_21, "ThreadPerTaskExecutor", "awaitTermination(J"),
    STEP_IF_IN(SINCE_21, "ThreadPerTaskExecutor", "ensureNotShutdown", pool_submission),
    STEP_IF_IN(SINCE_21, "ThreadPerTaskExecutor", "isTerminated", pool_query),

    FUSED("ForkJoinPool", "<init>"),
    FUSED("ForkJoinPool", "registerWorker"),
    FUSED("ForkJoinPool", "runWorker"),
    FUSED("ForkJoinPool", "deregisterWorker"),
    // This leaves out one fault of the JDK: a signal is lost if the idle worker that it has picked retires, and is
    // gone, before the next few instructions. Nearly every program that submits twice would have that deadlock.
    FUSED("ForkJoinPool", "signalWork"),
    FUSED("ForkJoinPool", "uncompensate"),
    FUSED("ForkJoinPool", "managedBlock"),
    FUSED("ForkJoinPool", "commonQueue"),
    FUSED("ForkJoinPool", "invoke"),
    FUSED("ForkJoinPool", "invokeAll"),
    FUSED("ForkJoinPool", "invokeAny"),
    FUSED("ForkJoinPool", "awaitTermination"),
    FUSED_IN(SINCE_21, "ForkJoinPool", "close"),
    // The common pool's awaitTermination looks at the pool in this way.
    OUTSIDE("ForkJoinPool", "helpQuiescePool"),
    OUTSIDE_IN(JDK_17, "ForkJoinPool", "externalHelpQuiescePool"),
    // A task that comes after a worker's last look, and before it counts as idle, wakes nobody.
    STEP_IN(UNTIL_21, "ForkJoinPool", "awaitWork"),
    STEP_IN(JDK_25, "ForkJoinPool", "deactivate"),
    WATCHED_STEP(0, "ForkJoinPool", "externalSubmit", fork_join_submission),
    WATCHED_STEP(JDK_17, "ForkJoinPool", "externalPush", fork_join_submission),
    WATCHED_STEP(SINCE_21, "ForkJoinPool", "poolSubmit", fork_join_submission),
    {FORK_JOIN, "tryTerminate", fork_join_termination, .section = SECTION_OUTSIDE},
    STEP("ForkJoinPool", "helpAsyncBlocker"),
    STEP("ForkJoinPool", "helpComplete"),
    STEP("ForkJoinPool", "compensatedBlock"),
    STEP("ForkJoinTask", "fork"),
    STEP("ForkJoinTask", "tryUnfork"),
    STEP_IN(JDK_17, "ForkJoinTask", "awaitDone(Ljava/util/concurrent/ForkJoinPool;Z"),
    STEP_IN(JDK_21, "ForkJoinTask", "awaitDone(IJ)"),
    STEP_IN(JDK_25, "ForkJoinTask", "awaitDone(ZJ)"),
    FUSED("ForkJoinTask", "join"),
    FUSED("ForkJoinTask", "get"),
    FUSED("ForkJoinTask", "doExec"),
    OUTSIDE("CountedCompleter", "exec"), // the work of parallel streams and sorts
    STEP("ForkJoinTask", "setDone"),
    STEP("ForkJoinTask", "signalWaiters"), // parts the end of one task from the taking of the next
    STEP("ForkJoinTask", "trySetThrown"),
    STEP("ForkJoinTask", "trySetCancelled"),
    {FORK_JOIN, "registerWorker", register_worker},
    {FORK_JOIN, "awaitWork", begin_idling},
    {CONCURRENT "locks/LockSupport", "parkUntil(J)", park_until},
    {FORK_JOIN, "asyncCommonPool", widen_common_pool, .releases = JDK_25, .is_essential = true},
    {0},
};
