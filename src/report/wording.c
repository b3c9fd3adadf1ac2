#include "report/wording.h"

#include "base/files.h"
#include "base/symbol.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

const char *thread_name(const Finding *finding, unsigned thread) {
    bool known = thread < finding->threads.count && finding->threads.items[thread].name;
    return known ? finding->threads.items[thread].name : "(unnamed)";
}

const char *thread_title(const Finding *finding, unsigned thread) {
    const char *name = thread_name(finding, thread);
    if (*name && (thread >= finding->threads.count || !finding->threads.items[thread].has_namesake)) return name;
    return symbol_format("%s#%u", *name ? name : "unnamed", thread);
}

bool thread_is_live(const ThreadSnapshot *thread) {
    return thread->status && strcmp(thread->status, "TERMINATED") != 0;
}

char *place_text(const Place *place) {
    const char *file = place->file ? place->file : place->class_name ? place->class_name : "";
    return place->line > 0 ? format_text("%s:%d", file, place->line) : format_text("%s", file);
}

static char *sink_headline(const Finding *finding, const char *harm) {
    return format_text("%s: input %s, in a call of %s with: %s", finding_kind_name(finding->kind), harm, finding->sink,
                       finding->sink_text);
}

char *finding_headline(const Finding *finding) {
    const char *colon = finding->message ? ": " : "";
    const char *message = finding->message ? finding->message : "";
    static const char *const bare[] = {[FINDING_EXCEPTION] = "an uncaught exception",
                                       [FINDING_DEADLOCK] = "deadlock",
                                       [FINDING_HANG] = "hang",
                                       [FINDING_RACE] = "data race",
                                       [FINDING_EXIT] = "exit with a status other than 0"};
    if (finding_is_bare(finding))
        return format_text("%s", finding_is_at_sink(finding) ? finding_kind_name(finding->kind) : bare[finding->kind]);
    switch (finding->kind) {
    case FINDING_EXCEPTION:
        return format_text("%s%s%s, %s thread %s", finding->exception, colon, message,
                           finding->is_unread ? "left unread in the future of a task of" : "uncaught in",
                           thread_title(finding, finding->thread));
    case FINDING_EXIT:
        return format_text("exit with status %d, in thread %s", finding->exit_status,
                           thread_title(finding, finding->thread));
    case FINDING_DEADLOCK: return format_text("deadlock%s%s", colon, message);
    case FINDING_HANG: return format_text("hang: from here no schedule ends the run");
    case FINDING_RACE: return format_text("data race on %s", finding->race_subject);
    case FINDING_COMMAND_INJECTION: return sink_headline(finding, "shapes a command");
    case FINDING_SQL_INJECTION: return sink_headline(finding, "shapes a query");
    case FINDING_PATH_TRAVERSAL: return sink_headline(finding, "leads a path out of its folder");
    case FINDING_CLASS_LOADING: return sink_headline(finding, "chooses a class");
    case FINDING_PROPERTY: break;
    }
    return format_text("%s%s%s", finding->exception, colon, message);
}

char *finding_caveat(const Finding *finding) {
    Strings parts = {0};
    if (finding->cut_short)
        VECTOR_PUSH(parts, format_text("the error is described only in part: %s", finding->cut_short));
    if (finding->omitted_steps) {
        VECTOR_PUSH(parts, format_text("the trace is abridged: %" PRIu64 " of its %" PRIu64 " transitions are left out",
                                       finding->omitted_steps, finding->omitted_steps + finding->trace.count));
    }
    if (finding->exceeds_stall) {
        VECTOR_PUSH(parts,
                    format_text("an earlier release recorded this under looser rules for time; it is a false alarm "
                                "unless a new check finds it too"));
    }
    if (finding->was_cut_off)
        VECTOR_PUSH(parts, format_text("the program asked for another host, and none can be reached; that may be why"));
    char *text = parts.count ? text_join(&parts, "; ") : NULL;
    strings_free(&parts);
    return text;
}

char *thread_wish(const Finding *finding, const ThreadSnapshot *thread) {
    if (strcmp(thread->status, "SUSPENDED") == 0) return format_text("is suspended");
    if (strcmp(thread->status, "UNMOUNTED") == 0)
        return format_text("needs a carrier, and pinned threads keep them all");
    if (strcmp(thread->status, "SLEEPING") == 0) return format_text("sleeps");
    if (strcmp(thread->status, "RUNNING") == 0)
        return format_text(finding->kind == FINDING_HANG ? "goes round" : "can run");
    if (!thread->awaited) return format_text("waits");
    if (thread->awaited_thread < 0) return format_text("waits on %s", thread->awaited);
    const char *holder = thread_title(finding, (unsigned)thread->awaited_thread);
    if ((size_t)thread->awaited_thread < finding->threads.count)
        VECTOR_EACH (lock, finding->threads.items[thread->awaited_thread].held_locks)
            if (strcmp(*lock, thread->awaited) == 0) return format_text("wants %s, held by %s", *lock, holder);
    return format_text("waits for %s (%s)", holder, thread->awaited);
}

char *thread_plight(const Finding *finding, unsigned thread) {
    const ThreadSnapshot *snapshot = &finding->threads.items[thread];
    char *wish = thread_wish(finding, snapshot);
    if (!snapshot->held_locks.count) return wish;
    Strings held = {.items = (const char **)snapshot->held_locks.items, .count = snapshot->held_locks.count};
    char *locks = text_join(&held, ", ");
    char *plight = format_text("holds %s and %s", locks, wish);
    free(locks);
    free(wish);
    return plight;
}

static char *outcome_text(const Event *event, const char *call) {
    const char *remark = event->is_cut ? " (cut into)" : "";
    if (event->thrown) return format_text("%s throws %s%s", call, event->value, remark);
    if (event->value) return format_text("%s gives %s%s", call, event->value, remark);
    return event->part == CALL_ENDS ? format_text("%s returns%s", call, remark) : format_text("calls %s", call);
}

static char *call_text(const Event *event) {
    char *call = format_text(*event->operation == '(' ? "%s%s" : "%s.%s", event->subject, event->operation);
    char *text = event->part == CALL_WAITS    ? format_text("waits in %s", call)
                 : event->part != CALL_BEGINS ? outcome_text(event, call)
                 : event->is_cut              ? format_text("begins %s, and another thread cuts in", call)
                                              : format_text("begins %s", call);
    free(call);
    return text;
}

static char *plain_text(const Event *event) {
    const char *value = event->value ? event->value : "";
    switch (event->kind) {
    case EVENT_READ: return format_text("reads %s = %s", event->subject, value);
    case EVENT_WRITE: return format_text(*value ? "writes %s = %s" : "writes %s", event->subject, value);
    case EVENT_LOCK: return format_text("locks %s", event->subject);
    case EVENT_UNLOCK: return format_text("unlocks %s", event->subject);
    case EVENT_CALL: return call_text(event);
    case EVENT_THROW: return format_text(event->is_rethrow ? "passes on the %s" : "throws %s", value);
    case EVENT_REPEATS:
        if (!*value) return format_text("... part of a long step is left out");
        return format_text("... the same lines run on: %s instructions are left out", value);
    case EVENT_OUTPUT: return format_text("prints \"%.*s\"", (int)strlen(value) - text_ends_with(value, "\n"), value);
    default: return format_text("%s", value);
    }
}

char *event_text(const Finding *finding, const Event *event) {
    const Staleness *staleness = &event->staleness;
    if (!staleness->latest) return plain_text(event);
    char *place = place_text(&staleness->place), *access = plain_text(event);
    char *write = staleness->place.class_name ? format_text("the %s that %s wrote at %s", staleness->latest,
                                                            thread_title(finding, staleness->thread), place)
                                              : format_text("a later write of %s", staleness->latest);
    char *text = format_text(event->kind == EVENT_WRITE ? "%s (overtaken: %s stays)"
                             : staleness->clings        ? "%s (stale for the rest of the loop: misses %s)"
                                                        : "%s (stale: misses %s)",
                             access, write);
    free(write);
    free(access);
    free(place);
    return text;
}

void finding_list_faults(const Finding *finding, Strings *faults) {
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            const char *fault = event->staleness.fault;
            VECTOR_EACH (other, *faults) fault = fault && strcmp(*other, fault) != 0 ? fault : NULL;
            if (fault) VECTOR_PUSH(*faults, fault);
        }
    }
}

Place application_place(const ThreadSnapshot *thread) {
    VECTOR_EACH (place, thread->stack)
        if (place_is_in_program(place)) return *place;
    VECTOR_EACH (place, thread->stack)
        if (!place->in_jdk) return *place;
    return thread->stack.count ? thread->stack.items[0] : (Place){.line = -1};
}
