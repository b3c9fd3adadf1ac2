// Policies for starting, ending and interrupting threads, whose real code takes monitors that the program cannot feel.
#include "jdk/concurrent/steps.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/monitor.h"

#include <wchar.h>

#define THREAD "java/lang/Thread"
#define GROUP "java/lang/ThreadGroup"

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
    if (phase_switches_threads()) action_single_out(thread_ever_of_object(target));
    if (!vm.policies || !phase_switches_threads() || get_reference(target, blocker)) return NATIVE_DECLINED;
    Action set_flag = {ACTION_INTERRUPT,
                       TOUCHING({target, blocker, ACCESS_QUIET}, {target, flag, ACCESS_WRITE | ACCESS_SYNCHRONISING})};
    if (!action_begin(thread, &set_flag)) return NATIVE_PENDING;
    set_primitive(target, flag, 1, true);
    return NATIVE_DONE;
}

// JDK 17 finds an ending thread in its group's array and closes the gap. That is quadratic in bytecode, and here too,
// but a hundred times as fast. Only the holder of the group's monitor uses the array, so there is nothing to learn.
static NativeStatus leave_group(Call *call) {
    Ref group = argument_reference(call, 0), member = argument_reference(call, 1);
    bool applies = vm.policies && action_has_threads() && vm.revision >= REVISION_LAZY;
    if (!applies || !monitor_is_held(call->thread, group) || get_byte(group, OFFSET(GROUP, "destroyed")))
        return NATIVE_DECLINED;
    Ref members = get_reference(group, OFFSET(GROUP, "threads"));
    uint32_t count = get_int(group, OFFSET(GROUP, "nthreads"));
    const wchar_t *first = count ? array_data(members) : NULL,
                  *found = count ? wmemchr(first, (wchar_t)member, count) : NULL;
    if (!found) return NATIVE_DONE;
    uint32_t index = (uint32_t)(found - first);
    set_bytes(members, ARRAY_DATA + index * CELL_SIZE, found + 1, (size_t)(count - 1 - index) * CELL_SIZE);
    set_element(members, (int32_t)count - 1, 0);
    set_int(group, OFFSET(GROUP, "nthreads"), count - 1);
    return NATIVE_DONE;
}

const NativeEntry thread_policy_natives[] = {
    {THREAD, "start()", start},
    {THREAD, "start(Ljdk/internal/vm/ThreadContainer;)", start, .releases = SINCE_21},
    {THREAD, "interrupt()", interrupt},
    {GROUP, "remove(Ljava/lang/Thread;)", leave_group, .releases = JDK_17},
    {0},
};
