#include "machine/tracing/throws.h"

#include "base/map.h"
#include "machine/labels.h"
#include "machine/time_events.h"
#include "machine/tracing/calls.h"
#include "machine/tracing/events.h"
#include "runtime/classes/loader.h"
#include "runtime/threads/exception.h"

enum { MOST_CAUSES = 32 };

// The one that is on its way, and the innermost frame outside the platform that it may come to.
static struct {
    Event event; // its value is the exception's class
    uint32_t depth;
} flight;

// By an exception's serial: its thread and the depth to which it was last handed, if outside the platform.
static Map handlers;

static uint64_t handler_key(const Thread *thread, uint32_t depth) { return (uint64_t)thread->index << 32 | depth; }

// One that is made elsewhere and kept may be thrown many times, and then a throw is no echo of the one before.
static bool is_kept(Ref exception) {
    Ref backtrace = get_reference(exception, OFFSET("java/lang/Throwable", "backtrace"));
    if (!backtrace || !array_length(backtrace)) return true;
    const TraceEntry *entries = array_data(backtrace);
    for (int32_t i = 0; i < array_length(backtrace) / 2; i++) {
        const Method *method = handle_target(entries[i].method);
        if (!is_platform(method->owner)) return method->name[0] == '<';
    }
    return false;
}

void throws_see_throw(const Thread *thread) {
    Ref exception = thread->state.exception;
    const Frame *frame = frame_to_show(thread);
    uint32_t serial = object_serial(exception), depth = (uint32_t)(frame - thread->frames) + 1;
    uint64_t handler = map_get(&handlers, serial);
    bool is_rethrow = handler && (!is_kept(exception) || handler == handler_key(thread, depth));
    event_free(&flight.event);
    flight.depth = is_platform(frame->method->owner) ? 0 : depth;
    flight.event = (Event){.kind = EVENT_THROW,
                           .place = place_of_frame(frame),
                           .value = format_text("%s", label_class(class_of(exception))),
                           .within = calls_enclosing(thread),
                           .thrown = serial,
                           .is_rethrow = is_rethrow};
}

void throws_see_catch(const Thread *thread, uint32_t depth) {
    if (!flight.event.thrown) return;
    if (!flight.depth) {
        events_add(event_copy(&flight.event)); // it stays only if it turns out to be the error or a cause
    } else if (depth <= flight.depth) {
        if (!calls_is_open_at(thread, flight.depth)) events_add(event_copy(&flight.event));
        *map_slot(&handlers, flight.event.thrown) = handler_key(thread, depth);
    }
    calls_see_throw(thread, depth, flight.event);
    event_free(&flight.event);
    flight.event = (Event){0};
}

void throws_restart(void) { map_free(&handlers); }

// Of its last flight from the start, the first event in the program's own code; or else the first in a library's.
// Failing both, its first throw.
static Event *find_throw(Finding *finding, uint32_t serial) {
    Event *found = NULL;
    const Step *step_of_found = NULL;
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            if (event->thrown != serial || (found && event->place.in_jdk)) continue;
            bool is_same_flight =
                found && step == step_of_found && event->kind == EVENT_CALL && event[-1].thrown == serial;
            bool starts_anew = !event->is_rethrow && !is_same_flight;
            if (!found || found->place.in_jdk || starts_anew || (found->place.in_library && !event->place.in_library))
                found = event, step_of_found = step;
        }
    }
    return found;
}

static void drop_throws_inside_platform(Step *step) {
    size_t kept = 0;
    VECTOR_EACH (event, step->events) {
        if (event->kind == EVENT_THROW && event->place.in_jdk && event->role == ROLE_NONE)
            event_free(event);
        else
            step->events.items[kept++] = *event;
    }
    step->events.count = kept;
}

// What the JDK or a test framework wraps round an exception of the program's is not the failure.
void throws_mark_failure(Finding *finding, Ref exception) {
    Event *failure = NULL;
    for (int i = 0; exception && i < MOST_CAUSES; i++) {
        Event *event = find_throw(finding, object_serial(exception));
        if (event && (!failure || (failure->place.in_jdk && !event->place.in_jdk)))
            failure = event;
        else if (event)
            event->role = ROLE_CAUSE;
        Ref cause = get_reference(exception, OFFSET("java/lang/Throwable", "cause"));
        exception = cause == exception ? 0 : cause;
    }
    if (failure) failure->role = ROLE_FAILURE;
    VECTOR_EACH (step, finding->trace) drop_throws_inside_platform(step);
}
