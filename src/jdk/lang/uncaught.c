#include "jdk/lang/uncaught.h"

#include "base/text.h"
#include "jdk/concurrent/task_failures.h"
#include "jdk/lang/planned.h"
#include "jdk/net/outside.h"
#include "runtime/allowed.h"

#define THREAD "java/lang/Thread"
#define THREADS "java/lang/VmThreads"
#define GROUP "java/lang/ThreadGroup"

// `explore` ends the path at an allowed exception, since printing its message would only multiply the paths.
static bool goes_past(Ref throwable) { return vm.is_checking && exception_is_allowed(class_of(throwable)); }

static bool trusts_handlers(void) {
    return phase_is_analysis() && strings_contain(&vm.settings, "cupper.trusts_handlers=true");
}

NativeStatus uncaught_report(Thread *thread, Ref throwable) {
    if (!phase_is_analysis() || goes_past(throwable)) return NATIVE_DONE;
    if (!action_begin(thread, &(Action){ACTION_EXIT, VISIBLE_ALWAYS})) return NATIVE_PENDING;
    failure_was_read(throwable);
    return completed(outside_stop_at_uncaught(thread, throwable));
}

static NativeStatus report(Call *call) {
    if (!phase_is_analysis() && call->thread->index == 0) vm.exit_code = 1;
    return uncaught_report(call->thread, argument_reference(call, 0));
}

static NativeStatus may_excuse(Call *call) {
    return return_int(call, trusts_handlers() || (vm.is_checking && vm.allowed.count) || test_may_plan_exceptions());
}

static NativeStatus is_allowed(Call *call) { return return_int(call, goes_past(argument_reference(call, 0))); }
static NativeStatus is_trusting(Call *call) { return return_int(call, trusts_handlers()); }

static bool is_ending_by_exception(const Thread *thread) {
    for (uint32_t i = 0; i < thread->state.depth; i++) {
        if (thread->frames[i].method == METHOD(THREADS, "uncaught")) return true;
    }
    return false;
}

// A fork-join pool calls the handler itself, and so do libraries. The thread lives on.
static NativeStatus call_handler(Call *call) {
    if (!phase_is_analysis() || vm.revision < REVISION_WATCHFUL || call->method->access & ACC_STATIC)
        return NATIVE_DECLINED;
    Ref handler = argument_reference(call, 0), target = argument_reference(call, 1);
    Ref throwable = argument_reference(call, 2);
    Ref by_default = get_reference(CLASS(THREAD)->statics, OFFSET(THREAD, "defaultUncaughtExceptionHandler"));
    bool is_installed = handler == by_default || object_is_instance(handler, CLASS(GROUP)) ||
                        (target && handler == get_reference(target, OFFSET(THREAD, "uncaughtExceptionHandler")));
    if (!is_installed || !throwable || is_ending_by_exception(call->thread)) return NATIVE_DECLINED;
    bool is_last_resort =
        call->method->owner == CLASS(GROUP) && !get_reference(handler, OFFSET(GROUP, "parent")) && !by_default;
    if ((trusts_handlers() || exception_is_planned(throwable)) && !is_last_resort) {
        failure_was_read(throwable);
        return NATIVE_DECLINED;
    }
    return uncaught_report(call->thread, throwable) == NATIVE_DONE ? NATIVE_DECLINED : NATIVE_PENDING;
}

const NativeEntry uncaught_natives[] = {
    {THREADS, "reportUncaught", report},
    {THREADS, "mayExcuse", may_excuse},
    {THREADS, "isAllowed", is_allowed},
    {THREADS, "trustsHandlers", is_trusting},
    {ANY_CLASS, "uncaughtException(Ljava/lang/Thread;Ljava/lang/Throwable;)V", call_handler},
    {0},
};
