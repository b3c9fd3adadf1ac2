#include "machine/tracing/conclusion.h"

#include "base/map.h"
#include "machine/tracing/conflicts.h"

// What the later events of a call have said.
enum { IS_PLACED = 1, HAS_ENDED = 2, WAS_CUT = 4, HAS_THROWN = 8, HAS_RESULT = 16, IS_WHOLE = 32 };

enum { MANY_THREADS = -1 };

static void drop(Event *event) {
    event_free(event);
    *event = (Event){.kind = EVENT_CALL};
}

// The events come last first. `results` has those that are yet to be moved to where their calls took effect.
static void place_call(Event *event, uint64_t *news, Map *results) {
    if (event->part == CALL_BEGINS || event->part == CALL_WAITS) {
        if (*news & (IS_PLACED | IS_WHOLE)) return drop(event);
        // One that was cut into before it waits is told where it begins too.
        *news |= event->is_cut ? WAS_CUT : IS_PLACED;
        event->is_cut = *news & WAS_CUT;
        if (!(*news & HAS_RESULT)) return;
        Event *result = (Event *)(uintptr_t)map_get(results, event->call); // NOLINT(performance-no-int-to-ptr)
        event->part = CALL_IS_WHOLE;
        event->value = result->value;
        result->value = NULL;
        return drop(result);
    }
    *news = HAS_ENDED | (event->is_cut ? WAS_CUT : 0) | (event->thrown ? HAS_THROWN : 0);
    if (event->part == CALL_IS_WHOLE) *news |= IS_WHOLE;
    if (event->part != CALL_GIVES_RESULT) return;
    *news |= HAS_RESULT;
    *map_slot(results, event->call) = (uintptr_t)event;
    event->part = CALL_ENDS; // if the trace lacks its beginning
}

void conclude_calls(Finding *finding) {
    Map news = {0}, results = {0};
    for (size_t i = finding->trace.count; i-- > 0;) {
        const Step *step = &finding->trace.items[i];
        for (size_t j = step->events.count; j-- > 0;) {
            Event *event = &step->events.items[j];
            // Before the place where a call is cut into, nothing that a library has done mattered to another thread.
            uint64_t outer = event->within ? map_get(&news, event->within) : 0;
            event->is_folded |= outer & IS_PLACED && outer & WAS_CUT;
            if (event->kind == EVENT_CALL) place_call(event, map_slot(&news, event->call), &results);
        }
    }
    VECTOR_EACH (step, finding->trace) {
        size_t kept = 0;
        VECTOR_EACH (event, step->events) {
            if (event->kind == EVENT_CALL && !event->call) continue;
            event->is_folded |=
                event->within && (map_get(&news, event->within) & (HAS_ENDED | WAS_CUT | HAS_THROWN)) == HAS_ENDED;
            step->events.items[kept++] = *event;
        }
        step->events.count = kept;
    }
    map_free(&news);
    map_free(&results);
}

// A call is shared if it communicates, or if threads communicate through other calls on its receiver.
void conclude_sharing(Finding *finding) {
    Map users = {0}, channels = {0};
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            if (!event->subject) continue;
            uint64_t *user = map_slot(&users, event_subject_key(event));
            *user = !*user || *user == step->thread + 1 ? step->thread + 1 : (uint64_t)MANY_THREADS;
            event->shared = event->kind == EVENT_CALL && call_communicates(event->call);
            if (event->shared && event->has_receiver) *map_slot(&channels, event_subject_key(event)) = true;
        }
    }
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            if (!event->subject) continue;
            uint64_t key = event_subject_key(event);
            event->shared |= event->kind == EVENT_CALL ? map_get(&channels, key) != 0
                                                       : map_get(&users, key) == (uint64_t)MANY_THREADS;
        }
    }
    map_free(&users);
    map_free(&channels);
}
