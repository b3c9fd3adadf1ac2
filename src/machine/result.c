#include "machine/result.h"

#include <string.h>

const char *finding_kind_name(FindingKind kind) {
    static const char *const names[] = {[FINDING_EXCEPTION] = "exception",
                                        [FINDING_DEADLOCK] = "deadlock",
                                        [FINDING_RACE] = "race",
                                        [FINDING_PROPERTY] = "property",
                                        [FINDING_EXIT] = "exit"};
    return names[kind];
}

size_t step_keep_latest(Step *step, size_t count) {
    if (step->events.count <= count) return 0;
    size_t dropped = step->events.count - count;
    for (size_t i = 0; i < dropped; i++) {
        free(step->events.items[i].subject);
        free(step->events.items[i].value);
    }
    memmove(step->events.items, step->events.items + dropped, count * sizeof(Event));
    step->events.count = count;
    step->lacks_early_events = true;
    return dropped;
}

void finding_set_property(Finding *finding, const char *text) {
    const char *colon = strstr(text, ": ");
    finding->exception = format_text("%.*s", (int)(colon ? (size_t)(colon - text) : strlen(text)), text);
    finding->message = colon ? format_text("%s", colon + 2) : NULL;
}

void step_free(Step *step) {
    step_keep_latest(step, 0);
    VECTOR_FREE(step->events);
}

static void snapshot_free(ThreadSnapshot *thread) {
    free(thread->name);
    free(thread->class_name);
    VECTOR_EACH (lock, thread->held_locks) free(*lock);
    VECTOR_FREE(thread->held_locks);
    free(thread->awaited);
    VECTOR_FREE(thread->stack);
}

void finding_free(Finding *finding) {
    free(finding->exception);
    free(finding->message);
    free(finding->stack_trace);
    free(finding->race_subject);
    VECTOR_EACH (step, finding->trace) step_free(step);
    VECTOR_FREE(finding->trace);
    VECTOR_EACH (thread, finding->threads) snapshot_free(thread);
    VECTOR_FREE(finding->threads);
    free(finding->cut_short);
    free(finding->replay);
    VECTOR_EACH (argument, finding->arguments) free(*argument);
    VECTOR_FREE(finding->arguments);
    VECTOR_EACH (value, finding->values) free(*value);
    VECTOR_FREE(finding->values);
    free(finding->standard_input);
    *finding = (Finding){0};
}

void result_free(Result *result) {
    free(result->reason);
    VECTOR_EACH (finding, result->findings) finding_free(finding);
    VECTOR_FREE(result->findings);
    *result = (Result){0};
}
