// Policies for starting and interrupting threads, whose real code takes monitors that the program cannot feel.
#include "jdk/concurrent/steps.h"
#include "runtime/threads/monitor.h"

#define THREAD "java/lang/Thread"

// A pool starts only threads that it has just made, so nothing else starts them, and the rest is bookkeeping.
static NativeStatus start(Call *call) {
    if (!phase_is_analysis() || !(thread_top(call->thread)->flags & SECTION_FUSED)) return NATIVE_DECLINED;
    thread_push_bytecode(call->thread, call->method, call->arguments, SECTION_QUIET);
    return NATIVE_PENDING;
}

// Unless the thread is in a channel's operation, this only sets its flag. Its end clears that field quietly.
static NativeStatus interrupt(Call *call) {
    Thread *thread = call->thread;
    Ref target = argument_reference(call, 0);
    uint32_t blocker = vm.jdk.release > 18 ? OFFSET(THREAD, "nioBlocker") : OFFSET(THREAD, "blocker");
    uint32_t flag = OFFSET(THREAD, "interrupted");
    if (!vm.policies || !phase_switches_threads() || get_reference(target, blocker)) return NATIVE_DECLINED;
    Action set_flag = {ACTION_INTERRUPT,
                       TOUCHING({target, blocker, ACCESS_QUIET}, {target, flag, ACCESS_WRITE | ACCESS_SYNCHRONISING})};
    if (!action_begin(thread, &set_flag)) return NATIVE_PENDING;
    set_primitive(target, flag, 1, true);
    return NATIVE_DONE;
}

const NativeEntry thread_policy_natives[] = {
    {THREAD, "start()", start},
    {THREAD, "start(Ljdk/internal/vm/ThreadContainer;)", start, .releases = SINCE_21},
    {THREAD, "interrupt()", interrupt},
    {0},
};
