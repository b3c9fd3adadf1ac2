#include "machine/tracing/events.h"

#include "runtime/vm.h"

// A long step keeps its latest events only.
enum { MOST_EVENTS = 4096 };

static Step *step;
static size_t dropped;

void events_begin(Step *traced) {
    step = traced;
    dropped = 0;
}

Event *events_add(Event event) {
    if (step->events.count == MOST_EVENTS) dropped += step_keep_latest(step, MOST_EVENTS / 2);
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
