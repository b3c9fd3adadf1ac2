// Policy: a pool runs its real code, in steps. Each step moves one task: into a queue, out of it, or to its end.
//
// The program sees a pool through its tasks: whether each is accepted, which thread runs it and when, and whether that
// thread is interrupted. A step holds at most one such event, and the rest of it is bookkeeping that only other steps
// look at. So every order of events remains, given that the bookkeeping is right. What does look at it (getPoolSize,
// isTerminated, a future's cancel) is ordinary code, and splits the steps at the cells that it uses (runtime/access.h).
#include "jdk/concurrent/guarded.h"

static NativeStatus begin_step(Call *call) {
    (void)call;
    section_end_step();
    return NATIVE_DECLINED;
}

// A step of its own, even within another section.
#define STEP(class_name, signature) \
    { CONCURRENT class_name, signature, begin_step, .section = SECTION_ATOMIC }

// Ordinary code between two steps.
#define OUTSIDE(class_name, signature) \
    { CONCURRENT class_name, signature, begin_step, .section = SECTION_OUTSIDE }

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

    STEP("ThreadPerTaskExecutor", "start(Ljava/lang/Thread;)"),
    STEP("ThreadPerTaskExecutor", "taskComplete"),
    STEP("ThreadPerTaskExecutor", "tryTerminate"),

    STEP("FutureTask", "run"),
    STEP("FutureTask", "runAndReset"),
    STEP("FutureTask", "get"),
    OUTSIDE("FutureTask", "cancel"),

    STEP("ForkJoinPool", "externalSubmit"),
    STEP("ForkJoinPool", "externalPush"),
    STEP("ForkJoinPool", "poolSubmit"),
    STEP("ForkJoinPool", "registerWorker"),
    STEP("ForkJoinPool", "runWorker"),
    STEP("ForkJoinPool", "deregisterWorker"),
    STEP("ForkJoinPool", "helpAsyncBlocker"),
    STEP("ForkJoinPool", "helpComplete"),
    STEP("ForkJoinPool", "compensatedBlock"),
    ATOMIC("ForkJoinPool", "tryTerminate"),
    STEP("ForkJoinTask", "fork"),
    STEP("ForkJoinTask", "tryUnfork"),
    ATOMIC("ForkJoinTask", "awaitDone"),
    OUTSIDE("ForkJoinTask", "doExec"),
    STEP("ForkJoinTask", "setDone"),
    STEP("ForkJoinTask", "trySetThrown"),
    STEP("ForkJoinTask", "trySetCancelled"),
    {0},
};
