// The unread failures are a list in the guest's state. It needs no scheduling points: a failure enters before its
// future shows it, only a thread that has seen it there takes it out, and the program's end depends on everything.
// They are known by the exception, not the future, since a CompletableFuture passes one on to its dependents.
#include "jdk/concurrent/task_failures.h"

#include "base/files.h"
#include "jdk/concurrent/future_failure.h"
#include "runtime/allowed.h"
#include "runtime/classes/scopes.h"
#include "runtime/classes/verification.h"
#include "runtime/threads/family.h"

#define COMPLETER CONCURRENT "CountedCompleter"
#define REFLECTED "java/lang/reflect/InvocationTargetException"

// An entry is an Object[], and the box that heads the list passes for one.
enum { ENTRY_NEXT, ENTRY_FAILURE, ENTRY_THREAD, ENTRY_FUTURE, ENTRY_LENGTH };
enum { MOST_WRAPPERS = 16 };

static bool is_watching(void) { return phase_is_analysis() && vm.revision >= REVISION_WATCHFUL; }

// A trial lets waits expire that no path does, so what fails or is read there says nothing of the program.
static void learn_on_path(uint32_t fact) {
    if (!vm.clock_is_held) action_learn_fact(fact);
}

// Making the box is put off until a task fails.
static Ref first_entry(void) { return vm.state.has_failed_task ? box_get(box_named('A')) : 0; }

// What leads to the failure's entry, or the last entry if it has none.
static Ref entry_before(Ref failure) {
    Ref before = box_named('A');
    for (Ref entry; (entry = array_reference(before, ENTRY_NEXT)) && array_reference(entry, ENTRY_FAILURE) != failure;)
        before = entry;
    return before;
}

// The failed assertion that the exception is or was caused by, or 0.
static Ref assertion_in(Ref throwable) {
    for (int depth = 0; throwable && depth < MOST_WRAPPERS; depth++) {
        if (object_is_instance(throwable, CLASS("java/lang/AssertionError"))) return throwable;
        bool is_reflected = class_of(throwable)->name == SYMBOL(REFLECTED);
        throwable = get_reference(throwable,
                                  is_reflected ? OFFSET(REFLECTED, "target") : OFFSET("java/lang/Throwable", "cause"));
    }
    return 0;
}

// A future that was cancelled or completed first never takes its task's failure, so nobody could read it there.
Ref unread_failure(void) {
    for (Ref entry = first_entry(); entry; entry = array_reference(entry, ENTRY_NEXT)) {
        Ref failure = array_reference(entry, ENTRY_FAILURE), future = array_reference(entry, ENTRY_FUTURE);
        if (!future || assertion_in(future_failure(future)) == failure) return failure;
    }
    return 0;
}

int unread_failure_thread(Ref throwable) {
    Ref entry = first_entry() ? array_reference(entry_before(throwable), ENTRY_NEXT) : 0;
    return entry ? (int)get_int(array_reference(entry, ENTRY_THREAD), OFFSET("java/lang/Thread", "vm$thread")) - 1 : -1;
}

bool no_failure_is_unread(Thread *thread) {
    Ref failure = unread_failure();
    if (!failure) {
        if (first_entry()) learn_on_path(FACT_FAILURES_READ);
        return true;
    }
    throw_object(thread, failure);
    return vm_stop(STOP_UNCAUGHT);
}

void failure_was_read(Ref throwable) {
    Ref before = first_entry() && throwable ? entry_before(assertion_in(throwable)) : 0;
    Ref entry = before ? array_reference(before, ENTRY_NEXT) : 0;
    if (!entry) return;
    learn_on_path(FACT_FAILURES_READ);
    set_element(before, ENTRY_NEXT, array_reference(entry, ENTRY_NEXT));
}

// Without a future, the failure counts whatever becomes of it.
static void note_failure(const Thread *thread, Ref throwable, Ref future) {
    Ref failure = is_watching() ? assertion_in(throwable) : 0;
    if (!failure || exception_is_allowed(class_of(failure))) return;
    learn_on_path(FACT_TASK_FAILURES);
    vm.state.has_failed_task = true;
    Ref last = entry_before(failure), entry = array_reference(last, ENTRY_NEXT);
    if (entry) {
        if (future && future != array_reference(entry, ENTRY_FUTURE)) set_element(entry, ENTRY_FUTURE, 0);
        return;
    }
    entry = array_new(CLASS("[Ljava/lang/Object;"), ENTRY_LENGTH);
    set_element(entry, ENTRY_FAILURE, failure);
    set_element(entry, ENTRY_THREAD, thread->state.object);
    set_element(entry, ENTRY_FUTURE, future);
    set_element(last, ENTRY_NEXT, entry);
}

static NativeStatus end_task(Call *call) {
    note_failure(call->thread, argument_reference(call, 1), argument_reference(call, 0));
    return NATIVE_DECLINED;
}

// An error that was never thrown has ended no task: it is a test's sample of a failure.
static NativeStatus fail_future(Call *call) {
    Ref throwable = argument_reference(call, 1), failure = is_watching() ? assertion_in(throwable) : 0;
    if (failure && get_int(failure, OFFSET("java/lang/AssertionError", "vm$caught")))
        note_failure(call->thread, throwable, argument_reference(call, 0));
    return NATIVE_DECLINED;
}

// A completer hands its failure to the root, which keeps the first. The JDK always joins the roots of its own.
static NativeStatus end_forked_task(Call *call) {
    Ref task = argument_reference(call, 0);
    bool is_read_elsewhere = is_watching() && class_extends(class_of(task), "java.util.concurrent.CountedCompleter") &&
                             (class_of(task)->in_jdk || get_reference(task, OFFSET(COMPLETER, "completer")));
    return is_read_elsewhere ? NATIVE_DECLINED : end_task(call);
}

// With one more argument it may only be passing on the failure of that result.
static NativeStatus end_stage(Call *call) {
    unsigned first = !(call->method->access & ACC_STATIC);
    Ref throwable = argument_reference(call, first);
    Ref earlier = call->method->argument_slots > first + 1 ? result_failure(argument_reference(call, first + 1)) : 0;
    if (throwable != earlier) note_failure(call->thread, throwable, first ? argument_reference(call, 0) : 0);
    return NATIVE_DECLINED;
}

// When a stage has failed already, the failure of its whenComplete action is only suppressed.
static NativeStatus end_action(Call *call) {
    const Method *caller = thread_top(call->thread)->method;
    if (caller->name == SYMBOL("uniWhenComplete") && caller->owner->name == SYMBOL(STAGE))
        note_failure(call->thread, argument_reference(call, 1), 0);
    return NATIVE_DECLINED;
}

static NativeStatus read_result(Call *call) {
    failure_was_read(result_failure(argument_reference(call, !(call->method->access & ACC_STATIC))));
    return NATIVE_DECLINED;
}

// Whether the action is a lambda that never uses its last parameter.
static bool ignores_failure(Thread *thread, const Class *action) {
    for (uint16_t i = 1; action->host && i < action->file->constant_count; i++) {
        uint8_t tag = action->file->constants[i].tag;
        if (tag != CONSTANT_METHOD && tag != CONSTANT_INTERFACE_METHOD) continue;
        MemberReference called = class_file_member(action->file, i);
        Method *body = class_declared_method(action->host, called.name, called.descriptor);
        if (!body || !text_starts_with(body->name, "lambda$") || !method_decode(thread, body)) continue;
        return !map_has_register(scopes_read_map(body, body->code->instructions), body->argument_slots - 1U);
    }
    return false;
}

// whenComplete passes the failure on, so an action that only cleans up has not read it. Nor has orTimeout's.
static NativeStatus read_result_for_action(Call *call) {
    Ref action = argument_reference(call, 2);
    if (!first_entry() || !action || text_starts_with(class_of(action)->name, STAGE "$")) return NATIVE_DECLINED;
    return ignores_failure(call->thread, class_of(action)) ? NATIVE_DECLINED : read_result(call);
}

// The task may fail between this look and the method's own, so the two must be one transition.
static NativeStatus ask(Call *call, Ref future) {
    if (!(vm.facts & FACT_TASK_FAILURES) || !future) return NATIVE_DECLINED;
    Ref failure = future_failure(future);
    if (!failure && !action_begin(call->thread, &(Action){ACTION_INSPECT, VISIBLE_ALWAYS})) return NATIVE_PENDING;
    if (!failure) action_join_next();
    failure_was_read(failure);
    return NATIVE_DECLINED;
}

static NativeStatus ask_future(Call *call) { return ask(call, argument_reference(call, 0)); }

static NativeStatus report_result(Call *call) {
    enum { NORMAL = 2 };
    if (argument_int(call, 1) == NORMAL) family_hear_signals(call->thread, argument_reference(call, 0));
    return ask_future(call);
}

static NativeStatus ask_source(Call *call) {
    return ask(call, get_reference(argument_reference(call, 0), OFFSET(STAGE "$UniCompletion", "src")));
}

static NativeStatus fail_guava_future(Call *call) {
    return is_guava_future(call->method->owner) ? fail_future(call) : NATIVE_DECLINED;
}

static NativeStatus ask_guava_future(Call *call) {
    return is_guava_future(call->method->owner) ? ask_future(call) : NATIVE_DECLINED;
}

static NativeStatus read_guava_result(Call *call) {
    return is_guava_future(call->method->owner) ? read_result(call) : NATIVE_DECLINED;
}

const NativeEntry task_failure_natives[] = {
    {TASK, "setException", end_task},
    {TASK, "report", report_result},
    {TASK, "state()", ask_future, .releases = SINCE_21},

    {FORKED, "trySetThrown", end_forked_task},
    {FORKED, "getThrowableException", ask_future, .releases = UNTIL_21},
    {FORKED, "getException(Z", ask_future, .releases = JDK_25},
    {FORKED, "isCompletedAbnormally", ask_future},
    {FORKED, "isCompletedNormally", ask_future},
    {FORKED, "state()", ask_future, .releases = SINCE_21},

    {STAGE, "completeThrowable", end_stage},
    {STAGE, "encodeThrowable", end_stage},
    {STAGE, "completeExceptionally", fail_future},
    {"java/lang/Throwable", "addSuppressed", end_action},
    {STAGE, "reportGet", read_result},
    {STAGE, "reportJoin", read_result},
    {STAGE, "uniHandle", read_result},
    {STAGE, "uniExceptionally", read_result},
    {STAGE, "uniWhenComplete", read_result_for_action},
    {STAGE, "uniComposeExceptionallyStage", ask_future},
    {STAGE "$UniComposeExceptionally", "tryFire", ask_source},
    {STAGE, "isCompletedExceptionally", ask_future},
    {STAGE, "exceptionNow", ask_future, .releases = SINCE_21},
    {STAGE, "state()", ask_future, .releases = SINCE_21},

    {ANY_CLASS, "setException(Ljava/lang/Throwable;)Z", fail_guava_future},
    {ANY_CLASS, "getDoneValue(Ljava/lang/Object;)Ljava/lang/Object;", read_guava_result},
    {ANY_CLASS, "tryInternalFastPathGetFailure()Ljava/lang/Throwable;", ask_guava_future},
    {0},
};
