// Policy: a pool runs its real code, in steps. Each step moves one task: into a queue, out of it, or to its end.
//
// The program sees a pool through its tasks: whether each is accepted, which thread runs it and when, and whether that
// thread is interrupted. A step holds at most one such event, and the rest of it is bookkeeping that only other steps
// look at. So every order of events remains, given that the bookkeeping is right. What does look at a thread pool
// (getPoolSize, isTerminated) is ordinary code, and splits the steps at the cells that it uses
// (runtime/reduction/visibility.h). A fork-join pool promises only estimates, and gives them between steps.
#include "jdk/concurrent/steps.h"
#include "runtime/threads/clock.h"

#define FORK_JOIN CONCURRENT "ForkJoinPool"

// With two processors the common pool has one worker, and asynchronous stages would never overlap. JDK 17 gives each
// a thread then.
static NativeStatus widen_common_pool(Call *call) {
    if (!phase_is_analysis() || vm.processors < 2) return NATIVE_DECLINED;
    Ref pool = get_reference(call->method->owner->statics, OFFSET(FORK_JOIN, "common"));
    uint32_t parallelism = OFFSET(FORK_JOIN, "parallelism");
    if (!access_begin(call->thread, pool, parallelism, CELL_SIZE, ACCESS_WRITE | ACCESS_SYNCHRONISING))
        return NATIVE_PENDING;
    if (get_int(pool, parallelism) == 1) set_int(pool, parallelism, 2);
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
    STEP("ThreadPoolExecutor", "execute"),
    STEP("ThreadPoolExecutor", "reject"),
    STEP("ThreadPoolExecutor", "runWorker"),
    STEP("ThreadPoolExecutor", "afterExecute"),
    STEP("ThreadPoolExecutor", "shutdown"),
    STEP("ThreadPoolExecutor", "shutdownNow"),
    STEP("ThreadPoolExecutor$Worker", "interruptIfStarted"),
    STEP("ThreadPoolExecutor", "drainQueue"),
    STEP("ThreadPoolExecutor", "awaitTermination"),
    STEP("ScheduledThreadPoolExecutor", "delayedExecute"),
    STEP("ScheduledThreadPoolExecutor", "reExecutePeriodic"),

    STEP_IN(SINCE_21, "ThreadPerTaskExecutor", "start(Ljava/lang/Thread;)"),
    STEP_IN(SINCE_21, "ThreadPerTaskExecutor", "taskComplete"),
    STEP_IN(SINCE_21, "ThreadPerTaskExecutor", "tryShutdownAndTerminate"),
    OUTSIDE("ConcurrentHashMap$KeySetView", "forEach"), // interrupts each thread
    FUSED_IN(SINCE_21, "ThreadPerTaskExecutor", "awaitTermination(J"),
    FUSED_IN(SINCE_21, "ThreadPerTaskExecutor", "ensureNotShutdown"),
    FUSED_IN(SINCE_21, "ThreadPerTaskExecutor", "isTerminated"),

    FUSED("ForkJoinPool", "*"),
    STEP("ForkJoinPool", "externalSubmit"),
    STEP_IN(JDK_17, "ForkJoinPool", "externalPush"),
    STEP_IN(SINCE_21, "ForkJoinPool", "poolSubmit"),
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
    {FORK_JOIN, "awaitWork", begin_idling},
    {CONCURRENT "locks/LockSupport", "parkUntil(J)", park_until},
    {FORK_JOIN, "asyncCommonPool", widen_common_pool, .releases = JDK_25, .is_essential = true},
    {0},
};
