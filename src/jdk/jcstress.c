// cupper.jcstress.Host: how the driver of jcstress tests reports.
#include "jdk/jcstress.h"

#include "jdk/concurrent/task_failures.h"
#include "jdk/junit.h"
#include "runtime/allowed.h"
#include "runtime/classes/application.h"
#include "runtime/native.h"

#define HOST "cupper/jcstress/Host"

static bool is_running;
static StressOutcome ending, stale;

bool jcstress_is_running(void) { return is_running; }

const StressOutcome *jcstress_outcome(void) { return ending.text ? &ending : NULL; }

const StressOutcome *jcstress_stale_outcome(void) {
    const Thread *driver = vm.threads[0];
    for (uint32_t i = 0; stale.text && i < driver->state.depth; i++) {
        const Method *method = driver->frames[i].method;
        if (method->name == SYMBOL("awaitSignalled") && method->owner->name == SYMBOL("cupper/jcstress/Driver"))
            return &stale;
    }
    return NULL;
}

static void note(const char *kind, int declaration, const char *id, const char *text) {
    junit_write_note((const char *[]){kind, symbol_format("%d", declaration), id, text});
}

void jcstress_note_reached(const StressOutcome *outcome) { note("reached", outcome->declaration, "", outcome->text); }

static Symbol text_of(Ref string) {
    char *text = string_to_text(string);
    Symbol symbol = symbol_of(text ? text : "");
    free(text);
    return symbol;
}

static Symbol text_argument(const Call *call, unsigned index) { return text_of(argument_reference(call, index)); }

static StressOutcome outcome_in_arguments(const Call *call) {
    return (StressOutcome){text_argument(call, 0), argument_int(call, 1), argument_int(call, 2)};
}

static NativeStatus begin(Call *call) {
    is_running = true;
    application_add_target(string_to_symbol(argument_reference(call, 0)));
    return NATIVE_DONE;
}

static NativeStatus refuse(Call *call) { return completed(vm_bad_input("%s", text_argument(call, 0))); }

static NativeStatus declare(Call *call) {
    int declaration = argument_int(call, 0);
    Ref ids = argument_reference(call, 1);
    note("declared", declaration, text_argument(call, 2), text_argument(call, 3));
    for (int32_t i = 0; i < array_length(ids); i++) note("id", declaration, "", text_of(array_reference(ids, i)));
    return NATIVE_DONE;
}

static NativeStatus expect_stale(Call *call) {
    stale = outcome_in_arguments(call);
    if (kind_is_allowed("hang")) vm_note_incomplete("with --allow hang, the outcome STALE is not looked for");
    return NATIVE_DONE;
}

// The outcome is in no fingerprint once it is stored, so the path must end in the same step.
static NativeStatus conclude(Call *call) {
    if (!action_begin(call->thread, &(Action){ACTION_EXIT, VISIBLE_ALWAYS})) return NATIVE_PENDING;
    if (!no_failure_is_unread(call->thread)) return NATIVE_PENDING;
    UNDOABLE_SET(ending, outcome_in_arguments(call));
    if (ending.is_error) error_set(&vm.problem, "forbidden outcome: %s", ending.text);
    return completed(vm_stop(ending.is_error ? STOP_PROPERTY : STOP_EXIT));
}

const NativeEntry jcstress_natives[] = {
    {HOST, "begin", begin},       {HOST, "refuse", refuse},
    {HOST, "declare", declare},   {HOST, "expectStale", expect_stale},
    {HOST, "conclude", conclude}, {0},
};
