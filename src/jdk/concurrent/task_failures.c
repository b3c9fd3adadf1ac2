// The unread failures are a list in the guest's state. It needs no scheduling points: a failure enters before its
// future shows it, only a thread that has seen it there takes it out, and the program's end depends on everything.
// They are known by the exception, not the future, since a CompletableFuture passes one on to its dependents.
#include "jdk/concurrent/task_failures.h"

#include "base/files.h"
#include "jdk/concurrent/steps.h"
#include "runtime/allowed.h"

#define TASK CONCURRENT "FutureTask"
#define FORKED CONCURRENT "ForkJoinTask"
#define COMPLETER CONCURRENT "CountedCompleter"
#define STAGE CONCURRENT "CompletableFuture"

// An entry is an Object[], and the box that heads the list passes for one.
enum { ENTRY_NEXT, ENTRY_FAILURE, ENTRY_THREAD, ENTRY_LENGTH };
enum { MOST_WRAPPERS = 16 };

static bool is_watching(void) { return vm.analysing && vm.revision >= REVISION_WATCHFUL; }

// Making the box is put off until a task fails.
static Ref first_entry(void) { return vm.state.has_failed_task ? box_get(box_named('A')) : 0; }

// What leads to the failure's entry, or the last entry if it has none.
static Ref entry_before(Ref failure) {
    Ref before = box_named('A');
    for (Ref entry; (entry = array_reference(before, ENTRY_NEXT)) && array_reference(entry, ENTRY_FAILURE) != failure;)
        before = entry;
    return before;
}

static Ref unwrapped(Ref throwable) {
    for (int depth = 0; throwable && depth < MOST_WRAPPERS; depth++) {
        Symbol name = class_of(throwable)->name;
        if (name != SYMBOL(CONCURRENT "CompletionException") && name != SYMBOL(CONCURRENT "ExecutionException")) break;
        throwable = get_reference(throwable, OFFSET("java/lang/Throwable", "cause"));
    }
    return throwable;
}

Ref unread_failure(void) { return first_entry() ? array_reference(first_entry(), ENTRY_FAILURE) : 0; }

int unread_failure_thread(Ref throwable) {
    Ref entry = first_entry() ? array_reference(entry_before(throwable), ENTRY_NEXT) : 0;
    return entry ? (int)get_int(array_reference(entry, ENTRY_THREAD), OFFSET("java/lang/Thread", "vm$thread")) - 1 : -1;
}

bool no_failure_is_unread(Thread *thread) {
    if (!unread_failure()) return true;
    throw_object(thread, unread_failure());
    return vm_stop(STOP_UNCAUGHT);
}

void failure_was_read(Ref throwable) {
    Ref before = first_entry() && throwable ? entry_before(unwrapped(throwable)) : 0;
    Ref entry = before ? array_reference(before, ENTRY_NEXT) : 0;
    if (!entry) return;
    schedule_learn_fact(FACT_FAILURES_READ);
    set_element(before, ENTRY_NEXT, array_reference(entry, ENTRY_NEXT));
}

static void note_failure(const Thread *thread, Ref throwable) {
    Ref failure = is_watching() ? unwrapped(throwable) : 0;
    if (!object_is_instance(failure, CLASS("java/lang/AssertionError")) || exception_is_allowed(class_of(failure)))
        return;
    schedule_learn_fact(FACT_TASK_FAILURES);
    vm.state.has_failed_task = true;
    Ref last = entry_before(failure);
    if (array_reference(last, ENTRY_NEXT)) return;
    Ref entry = array_new(CLASS("[Ljava/lang/Object;"), ENTRY_LENGTH);
    set_element(entry, ENTRY_FAILURE, failure);
    set_element(entry, ENTRY_THREAD, thread->state.object);
    set_element(last, ENTRY_NEXT, entry);
}

static NativeStatus end_task(Call *call) {
    note_failure(call->thread, argument_reference(call, 1));
    return begin_step(call);
}

// A completer hands its failure to the root, which keeps the first. The JDK always joins the roots of its own.
static NativeStatus end_forked_task(Call *call) {
    Ref task = argument_reference(call, 0);
    bool is_read_elsewhere = is_watching() && class_extends(class_of(task), "java.util.concurrent.CountedCompleter") &&
                             (class_of(task)->in_jdk || get_reference(task, OFFSET(COMPLETER, "completer")));
    return is_read_elsewhere ? begin_step(call) : end_task(call);
}

static Ref failure_in_result(Ref result) {
    bool is_special = result && class_of(result)->name == SYMBOL(STAGE "$AltResult");
    return is_special ? get_reference(result, OFFSET(STAGE "$AltResult", "ex")) : 0;
}

// With a second argument it may only be passing on the failure of that result.
static NativeStatus end_stage(Call *call) {
    Ref throwable = argument_reference(call, 0);
    Ref earlier = call->method->argument_slots > 1 ? failure_in_result(argument_reference(call, 1)) : 0;
    if (throwable != earlier) note_failure(call->thread, throwable);
    return NATIVE_DECLINED;
}

static NativeStatus read_result(Call *call) {
    failure_was_read(failure_in_result(argument_reference(call, !(call->method->access & ACC_STATIC))));
    return NATIVE_DECLINED;
}

// orTimeout attaches an action of the JDK's own, which only cancels its timer.
static NativeStatus read_result_for_action(Call *call) {
    Ref action = argument_reference(call, 2);
    return action && text_starts_with(class_of(action)->name, STAGE "$") ? NATIVE_DECLINED : read_result(call);
}

// The task may fail between this look and the method's own, so the two must be one transition.
static NativeStatus ask(Call *call, Ref failure) {
    if (!(vm.facts & FACT_TASK_FAILURES)) return NATIVE_DECLINED;
    if (!failure && !schedule_point(call->thread, true, "SHARED_OBJECT")) return NATIVE_PENDING;
    scheduler.grant_open |= !failure && !vm.races;
    failure_was_read(failure);
    return NATIVE_DECLINED;
}

static NativeStatus ask_task(Call *call) {
    Ref outcome = get_reference(argument_reference(call, 0), OFFSET(TASK, "outcome"));
    return ask(call, object_is_instance(outcome, CLASS("java/lang/Throwable")) ? outcome : 0);
}

static NativeStatus ask_forked_task(Call *call) {
    Ref waiters = get_reference(argument_reference(call, 0), OFFSET(FORKED, "aux"));
    return ask(call, waiters ? get_reference(waiters, OFFSET(FORKED "$Aux", "ex")) : 0);
}

static NativeStatus ask_given_stage(Call *call, Ref stage) {
    return stage ? ask(call, failure_in_result(get_reference(stage, OFFSET(STAGE, "result")))) : NATIVE_DECLINED;
}

static NativeStatus ask_stage(Call *call) { return ask_given_stage(call, argument_reference(call, 0)); }

static NativeStatus ask_source(Call *call) {
    return ask_given_stage(call, get_reference(argument_reference(call, 0), OFFSET(STAGE "$UniCompletion", "src")));
}

const NativeEntry task_failure_natives[] = {
    {TASK, "setException", end_task},
    {TASK, "report", ask_task},
    {TASK, "state()", ask_task, .releases = SINCE_21},

    {FORKED, "trySetThrown", end_forked_task},
    {FORKED, "getThrowableException", ask_forked_task, .releases = UNTIL_21},
    {FORKED, "getException(Z", ask_forked_task, .releases = JDK_25},
    {FORKED, "isCompletedAbnormally", ask_forked_task},
    {FORKED, "state()", ask_forked_task, .releases = SINCE_21},

    {STAGE, "encodeThrowable", end_stage},
    {STAGE, "reportGet", read_result},
    {STAGE, "reportJoin", read_result},
    {STAGE, "uniHandle", read_result},
    {STAGE, "uniExceptionally", read_result},
    {STAGE, "uniWhenComplete", read_result_for_action},
    {STAGE, "uniComposeExceptionallyStage", ask_stage},
    {STAGE "$UniComposeExceptionally", "tryFire", ask_source},
    {STAGE, "isCompletedExceptionally", ask_stage},
    {STAGE, "exceptionNow", ask_stage, .releases = SINCE_21},
    {STAGE, "state()", ask_stage, .releases = SINCE_21},
    {0},
};
