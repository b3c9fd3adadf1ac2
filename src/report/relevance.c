#include "report/relevance.h"

#include "base/files.h"

#include <string.h>

// Flags, and above them the first thread to use the subject, from 1.
enum {
    WRITTEN = 1,
    HANDED_OVER = 2, // another thread has used it
    CHANGES = 4,     // it is written outside a constructor
    OVERWRITTEN = 8, // after it was handed over, or with something other than an object
    IS_EXPOSED = 16, // a library uses it in a call that is not folded
    FIRST_USER = 32
};

static bool names_object(const Event *event) {
    return event->value && event->value[0] != '"' && strchr(event->value, '@');
}

static void note_use(uint64_t *use, unsigned thread, const Event *event) {
    uint64_t user = thread + UINT64_C(1);
    if (*use < FIRST_USER) *use = user * FIRST_USER;
    if (*use / FIRST_USER != user) *use |= HANDED_OVER;
    if (event->place.in_library && !event->is_folded) *use |= IS_EXPOSED;
    if (event->kind != EVENT_WRITE) return;
    *use |= WRITTEN;
    if (event->place.method[0] != '<' || *use & HANDED_OVER) *use |= CHANGES;
    if (*use & HANDED_OVER || !names_object(event)) *use |= OVERWRITTEN;
}

// A value that one thread sets up before any other runs explains nothing about a schedule.
Judge judge_of(const Finding *finding) {
    Judge judge = {finding};
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            if (event->is_concurrent && event->shared && (event->kind == EVENT_READ || event->kind == EVENT_WRITE))
                note_use(map_slot(&judge.uses, event_subject_key(event)), step->thread, event);
        }
    }
    return judge;
}

void judge_free(Judge *judge) { map_free(&judge->uses); }

bool event_is_landmark(const Event *event) {
    return event->kind == EVENT_TIME || event->staleness.latest || event->role == ROLE_CAUSE;
}

bool event_always_matters(const Event *event) {
    return event_is_landmark(event) || event->role == ROLE_FAILURE || event->kind == EVENT_NETWORK;
}

bool event_shows_value(const Event *event) {
    bool gives_result = event->kind == EVENT_CALL && event->value && !event->thrown && event->subject[0] != '"';
    return (event->kind == EVENT_READ || gives_result) && !names_object(event);
}

static Relevance of_access(const Judge *judge, const Event *event) {
    const Finding *finding = judge->finding;
    if (finding->kind == FINDING_RACE)
        return strcmp(event->subject, finding->race_subject) == 0 ? RELEVANCE_MAJOR : RELEVANCE_NONE;
    uint64_t use = map_get(&judge->uses, event_subject_key(event));
    // What a single thread uses explains nothing about a deadlock.
    uint64_t needed = WRITTEN | (finding->kind == FINDING_DEADLOCK ? HANDED_OVER : 0) |
                      (event->place.in_library ? CHANGES | OVERWRITTEN : 0);
    return (use & needed) == needed ? major_if(use & CHANGES && event->is_concurrent) : RELEVANCE_NONE;
}

static bool is_held_at_end(const Finding *finding, const char *lock) {
    VECTOR_EACH (thread, finding->threads) {
        VECTOR_EACH (held, thread->held_locks)
            if (strcmp(*held, lock) == 0) return true;
    }
    return false;
}

static Relevance of_monitor(const Finding *finding, const Event *event) {
    bool is_deadlock = finding->kind == FINDING_DEADLOCK;
    if (!event->shared && !(is_deadlock && event->is_concurrent)) return RELEVANCE_NONE;
    return major_if(is_deadlock && is_held_at_end(finding, event->subject));
}

static Relevance of_call(const Finding *finding, const Event *event) {
    if (event->is_cut || event->part == CALL_WAITS) return RELEVANCE_MAJOR;
    if (event->part == CALL_ENDS) {
        if (event->synchronises || (event->shared && event->value)) return RELEVANCE_MAJOR;
        return RELEVANCE_NONE;
    }
    bool is_deadlock = finding->kind == FINDING_DEADLOCK;
    bool synchronises = event->synchronises && (!event->place.in_library || is_deadlock);
    if ((!event->shared && !synchronises) || text_starts_with(event->subject, "PrintStream@")) return RELEVANCE_NONE;
    bool only_locks = !event->value && strstr(event->subject, "Lock@");
    return major_if(only_locks ? is_deadlock && event->is_concurrent : event->is_concurrent || synchronises);
}

Relevance relevance_of(const Judge *judge, const Event *event) {
    if (event_always_matters(event)) return RELEVANCE_MAJOR;
    bool is_exposed = event->kind == EVENT_WRITE && map_get(&judge->uses, event_subject_key(event)) & IS_EXPOSED;
    if ((event->is_folded && !is_exposed) || (event->place.in_library && !event->is_concurrent)) return RELEVANCE_NONE;
    if (event->thrown && !event->is_rethrow && event->is_concurrent && !event->place.in_library) return RELEVANCE_MAJOR;
    switch (event->kind) {
    case EVENT_READ:
    case EVENT_WRITE: return of_access(judge, event);
    case EVENT_LOCK:
    case EVENT_UNLOCK: return of_monitor(judge->finding, event);
    case EVENT_CALL: return of_call(judge->finding, event);
    default: return RELEVANCE_NONE;
    }
}
