#include "machine/result.h"

#include "base/durations.h"
#include "base/hash.h"
#include "runtime/assumptions.h"

#include <string.h>

const char *finding_kind_name(FindingKind kind) {
    static const char *const names[] = {[FINDING_EXCEPTION] = "exception",
                                        [FINDING_DEADLOCK] = "deadlock",
                                        [FINDING_RACE] = "race",
                                        [FINDING_PROPERTY] = "property",
                                        [FINDING_EXIT] = "exit",
                                        [FINDING_HANG] = "hang",
                                        [FINDING_COMMAND_INJECTION] = "command-injection",
                                        [FINDING_SQL_INJECTION] = "sql-injection",
                                        [FINDING_PATH_TRAVERSAL] = "path-traversal",
                                        [FINDING_CLASS_LOADING] = "class-loading"};
    return names[kind];
}

void event_free(Event *event) {
    free(event->subject);
    free(event->operation);
    free(event->value);
    free(event->staleness.latest);
    free(event->staleness.fault);
}

size_t step_keep_latest(Step *step, size_t count) {
    if (step->events.count <= count) return 0;
    size_t dropped = step->events.count - count;
    for (size_t i = 0; i < dropped; i++) event_free(&step->events.items[i]);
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

// A few words that complete "no errors, assuming ...".
static const char *assumption_text(Assumption assumption, const Launch *launch) {
    int processors = launch->processors ? launch->processors : DEFAULT_PROCESSORS;
    switch (assumption) {
    case ASSUMES_SEQUENTIAL_CONSISTENCY: return "sequential consistency";
    case ASSUMES_NO_LOAD_BUFFERING: return "no load buffering or torn values in the program's races";
    case ASSUMES_HARMLESS_JDK_RACES: return "that races inside the JDK do no harm";
    case ASSUMES_STALL:
        if (launch->stall == 1) return "no stalls";
        return symbol_format("stalls under %s", duration_text(launch_stall(launch)));
    case ASSUMES_LONG_WORK: return "that long work takes time";
    case ASSUMES_ENDLESS_WAITS: return "that waits of a day or more never expire";
    case ASSUMES_INSTANT_COMPUTING: return "that computing takes no time";
    case ASSUMES_NO_SPURIOUS_WAKEUPS: return "no spurious wake-ups";
    case ASSUMES_FEW_EARLY_PARKS: return "that few parks return for no reason";
    case ASSUMES_PROCESSORS: return symbol_format("%d processor%s", processors, processors == 1 ? "" : "s");
    case ASSUMES_POLICIES: return "that java.util.concurrent meets its specification";
    case ASSUMES_LIBRARY_RANDOM: return "fixed random values inside libraries";
    case ASSUMES_QUIET_REDEFINITION: return "no call that races with the redefinition of a library's class";
    case ASSUMES_MOCKING: return "that Mockito is thread-safe";
    case ASSUMES_IDENTITY_HASHES: return "the identity hashes that were tried";
    case ASSUMES_LIBRARY_REFERENCES: return "the garbage collections that were tried";
    case ASSUMES_FREE_CARRIERS: return "that virtual threads which run leave a carrier free";
    case ASSUMES_ENDLESS_WORK: return "that the program is meant to work for ever";
    case ASSUMES_CLOSED_NETWORK: return "that no host but this one can be reached";
    case ASSUMES_UNREAD_DUMPS: return "that the stacks of running threads are only printed";
    case ASSUMES_PROMPT_DELIVERY:
        return "that a short write to a socket arrives whole, and late only behind unread bytes";
    case ASSUMES_PATIENT_HTTP: return "that the timers of the JDK's HTTP threads expire last";
    case ASSUMPTION_COUNT: break;
    }
    fatal("no such assumption");
}

void result_list_assumptions(const Result *result, const Launch *launch, Strings *texts) {
    for (unsigned i = 0; result->verdict == VERDICT_OK && i < ASSUMPTION_COUNT; i++) {
        if (result->assumptions >> i & 1) VECTOR_PUSH(*texts, assumption_text((Assumption)i, launch));
    }
}

uint64_t event_subject_key(const Event *event) { return hash_text(event->subject) | 1; }

static char *copy_of(const char *text) { return text ? format_text("%s", text) : NULL; }

Event event_copy(const Event *event) {
    Event copy = *event;
    char **texts[] = {&copy.subject, &copy.operation, &copy.value, &copy.staleness.latest, &copy.staleness.fault};
    for (size_t i = 0; i < COUNT_OF(texts); i++) *texts[i] = copy_of(*texts[i]);
    return copy;
}

Step step_copy(const Step *step) {
    Step copy = *step;
    copy.events = (__typeof__(copy.events)){0};
    VECTOR_EACH (event, step->events) VECTOR_PUSH(copy.events, event_copy(event));
    return copy;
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
    free(finding->sink);
    free(finding->sink_text);
    *finding = (Finding){0};
}

void result_free(Result *result) {
    free(result->reason);
    VECTOR_EACH (finding, result->findings) finding_free(finding);
    VECTOR_FREE(result->findings);
    *result = (Result){0};
}
