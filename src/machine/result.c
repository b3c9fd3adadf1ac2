#include "machine/result.h"

const char *finding_kind_name(FindingKind kind) {
    static const char *const names[] = {[FINDING_EXCEPTION] = "exception",
                                        [FINDING_DEADLOCK] = "deadlock",
                                        [FINDING_RACE] = "race",
                                        [FINDING_PROPERTY] = "property",
                                        [FINDING_EXIT] = "exit"};
    return names[kind];
}

static void step_free(Step *step) {
    VECTOR_EACH (event, step->events) {
        free(event->subject);
        free(event->value);
    }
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
