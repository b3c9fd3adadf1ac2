#include "explore/targets/driver.h"

#include "base/shared_memory.h"
#include "base/text.h"
#include "explore/findings.h"
#include "explore/sources.h"
#include "jdk/concurrent/task_failures.h"
#include "runtime/classes/application.h"
#include "shadow/models.h"

#define DRIVER "cupper/fuzz/Driver"

enum { DRAW_SIZE = 1 + sizeof(uint64_t) };

// In any run of any process.
static struct { atomic_bool was_called, was_skipped, has_ended; } * ever;

static bool was_skipped; // in the last call

void target_use_driver(const Target *target, const char *method, Launch *launch) {
    launch->main_class = "cupper.fuzz.Driver";
    static char *owner; // no symbol can be made before the machine is open
    if (method) {
        findings.method_class = owner = text_trimmed(method, strcspn(method, "#"));
        VECTOR_PUSH(launch->arguments, ""); // in place of the file
    }
    for (int i = 0; i < CALLS_COUNT; i++) VECTOR_PUSH(launch->arguments, target->calls[i]);
}

// The other threads get their turns first, so their failures are still found.
static NativeStatus end_run(Call *call, Expr *result) {
    *result = 0;
    return completed(action_begin(call->thread, &(Action){ACTION_EXIT, VISIBLE_ALWAYS}) &&
                     no_failure_is_unread(call->thread) && vm_stop(STOP_EXIT));
}

// A warm run starts from where an earlier input left off, so like a fuzzer it sets up once and never tears down.
static NativeStatus will_be_called_again(Call *call, Expr *result) {
    *result = 0;
    return return_int(call, execute_is_warm());
}

static NativeStatus note_call(Call *call, Expr *result) {
    (void)call;
    *result = 0;
    was_skipped = false;
    if (!execute_is_warm()) ever->was_called = true;
    return NATIVE_DONE;
}

static NativeStatus note_end(Call *call, Expr *result) {
    *result = 0;
    was_skipped = argument_int(call, 0);
    if (!execute_is_warm()) *(was_skipped ? &ever->was_skipped : &ever->has_ended) = true;
    return NATIVE_DONE;
}

bool target_was_skipped(void) { return was_skipped; }

void target_check_verdict(Result *result) {
    bool is_vacuous = !ever->was_called || (ever->was_skipped && !ever->has_ended);
    if (result->verdict != VERDICT_OK || !is_vacuous) return;
    result->verdict = VERDICT_INCOMPLETE;
    result->assumptions = 0;
    result->reason = format_text(ever->was_called ? "an assumption in %s skips every input"
                                                  : "%s was never called, since its set-up ended every run",
                                 findings.options->target.name);
}

void target_open(const char *target_class) {
    static const Model models[] = {{DRIVER, "endRun", end_run},
                                   {DRIVER, "willBeCalledAgain", will_be_called_again},
                                   {DRIVER, "noteCall", note_call},
                                   {DRIVER, "noteEnd", note_end},
                                   {0}};
    ever = reserve_shared_pages(sizeof *ever);
    shadow_add_models(models);
    application_add_target(target_class);
    // Only the arguments are those of --method. The call is the driver's, and to a generated test it is like `main`.
    findings.method_name = NULL;
}

void target_decode_arguments(const Bytes *draws, Assignment *input) {
    uint32_t values = 0, ways = 0;
    map_free(input);
    for (size_t at = 0; at < draws->count;) {
        char type = (char)draws->items[at];
        uint64_t bits = (uint64_t)read_u32(draws->items + at + 1) << 32 | read_u32(draws->items + at + 5);
        at += DRAW_SIZE;
        if (type == 'L') {
            const char *text = (const char *)draws->items + at;
            text_decode(drawn_name(values++, type), text, text + bits, input);
            at += bits;
        } else {
            Expr variable =
                type == 'w' ? expr_variable(symbol_format("way%u", ways++), SORT_INT) : drawn_variable(values++, type);
            *map_slot(input, variable) = bits & sort_mask(expr_sort(variable));
        }
        INVARIANT(at <= draws->count);
    }
}
