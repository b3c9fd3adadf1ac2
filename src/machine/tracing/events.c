#include "machine/tracing/events.h"

#include "runtime/vm.h"

// A long step keeps its latest events only, and so many up to the last throw among the others. That may be the failure,
// with a long `finally` or tear-down behind it.
enum { MOST_EVENTS = 4096, MOST_RESCUED = 256 };

static Step *step;
static size_t dropped;

static Step rescued;

void events_begin(Step *traced) {
    step = traced;
    dropped = 0;
}

static bool may_be_failure(const Event *event) {
    return event->thrown && !event->is_rethrow && place_is_in_program(&event->place);
}

static void drop_first(size_t count) {
    size_t end = count;
    while (end && !may_be_failure(&step->events.items[end - 1])) end--;
    if (end) {
        size_t start = end > MOST_RESCUED ? end - MOST_RESCUED : 0;
        step_free(&rescued);
        rescued.lacks_early_events = dropped + start > 0;
        for (size_t i = start; i < end; i++) VECTOR_PUSH(rescued.events, event_copy(&step->events.items[i]));
    }
    dropped += step_keep_latest(step, step->events.count - count);
}

void events_end(void) {
    if (!rescued.events.count) return;
    Event gap = {.kind = EVENT_REPEATS, .place = VECTOR_LAST(rescued.events).place};
    VECTOR_PUSH(rescued.events, gap);
    VECTOR_EACH (event, step->events) VECTOR_PUSH(rescued.events, *event);
    VECTOR_FREE(step->events);
    step->events = rescued.events;
    step->lacks_early_events = rescued.lacks_early_events;
    rescued = (Step){0};
}

Event *events_add(Event event) {
    if (step->events.count >= MOST_EVENTS) drop_first(MOST_EVENTS / 2);
    event.is_concurrent = vm.state.thread_count > 1;
    VECTOR_PUSH(step->events, event);
    return &VECTOR_LAST(step->events);
}

size_t events_count(void) { return dropped + step->events.count; }

Event *events_at(size_t position) {
    INVARIANT(position < events_count());
    return position < dropped ? NULL : &step->events.items[position - dropped];
}

void events_withdraw_last(void) { event_free(&VECTOR_POP(step->events)); }
