#include "debug/stops.h"

#include "debug/events.h"
#include "debug/foresight.h"
#include "debug/frames.h"
#include "debug/inspector.h"
#include "debug/object_ids.h"
#include "debug/session.h"
#include "debug/values.h"
#include "machine/labels.h"
#include "runtime/native.h"
#include "runtime/threads/lock_cycles.h"

static DebugEvent exception_event(const Thread *thread, Ref exception) {
    Location location = frame_on_top(thread).location;
    // The thread has only the machine's frames left.
    if (!location.method) location = location_in(METHOD("java/lang/Thread", "dispatchUncaughtException"), 0);
    return (DebugEvent){{ON_EXCEPTION, thread, location, location.method->owner, .object = exception}};
}

// A debugger with no breakpoint for it is told all the same. IntelliJ passes over an exception that it has not asked
// for, and VS Code over a step, so both are sent.
static void insist(const DebugEvent *event) {
    if (events_offer(event) != SUSPEND_NONE) return;
    session->unasked_stop = event->what.thread->index + 1;
    events_add_unasked(event, SUSPEND_ALL);
    events_add_unasked(&(DebugEvent){{ON_STEP, event->what.thread, event->what.location}}, SUSPEND_ALL);
}

bool throw_is_visible(const Thread *thread) {
    static uint64_t latest[MAX_THREADS];
    const Frame *top = thread_top(thread);
    uint64_t exception = object_id(thread->state.exception);
    bool is_passed_on = latest[thread->index] == exception;
    latest[thread->index] = exception;
    if (top->method->is_hidden) return !is_passed_on && frame_on_top(thread).depth;
    return !instruction_has_no_bytecode(top->method, top->at);
}

// The machine's own code mostly passes an exception on, wrapped or not. If nothing else catches it, though, it counts
// as caught by the caller of that code. The handler of a thread's bottom frame has no caller.
static Location find_handler(const Thread *thread, Ref exception) {
    Location hidden = {0};
    for (uint32_t depth = thread->state.depth; depth; depth--) {
        const Frame *frame = &thread->frames[depth - 1];
        const Handler *handler = exception_handler(frame, class_of(exception));
        if (!handler) continue;
        const Code *code = frame->method->code;
        if (frame->method->is_hidden) {
            if (!hidden.method) hidden = frame_at_or_below(thread, depth).location;
        } else if (!instruction_has_no_bytecode(frame->method, code->instructions + handler->target)) {
            return location_in(frame->method,
                               bytecode_block_start(frame->method->member->code, code->positions[handler->target]));
        }
    }
    return hidden;
}

void stop_at_exception(Thread *thread) {
    Ref exception = thread->state.exception;
    bool is_error = exception_is_the_error(exception);
    if (!is_error && !requests_want(ON_EXCEPTION)) return;
    DebugEvent event = exception_event(thread, exception);
    if (is_error && error_is_thrown_now()) {
        // It counts as uncaught, though a `finally` or the test framework will take it on the way.
        insist(&event);
    } else {
        event.handler = find_handler(thread, exception);
        event.what.is_caught = event.handler.method;
        if (event.what.is_caught || !is_error) events_offer(&event);
    }
    if (events_send(thread) && session_holds(thread)) inspect(thread, NULL);
}

static struct {
    const Thread *before;
    bool wants_all;
    Stop stop;
} occasion;

static const char *name_of(const Thread *thread) { return string_to_symbol(field_named(thread->state.object, "name")); }

static DebugEvent notice_event(Thread *thread, Notice notice, const char *message) {
    return exception_event(thread, throwable_of_class(thread, notice_class(notice), message));
}

static void tell_of_switch(Thread *thread) {
    DebugEvent event =
        notice_event(thread, NOTICE_SWITCH, symbol_format("from %s to %s", name_of(occasion.before), name_of(thread)));
    if (occasion.wants_all)
        insist(&event);
    else
        events_offer(&event);
    events_send(thread);
}

void stop_at_switch(const Thread *before, Thread *thread, bool wants_all) {
    if (!wants_all && !requests_name_exception(session->switch_class)) return;
    occasion.before = before;
    occasion.wants_all = wants_all;
    inspect(thread, tell_of_switch);
}

static DebugEvent error_event(Thread *thread) {
    const Pending *access = &thread->state.pending;
    switch (occasion.stop) {
    case STOP_UNCAUGHT: return exception_event(thread, thread->state.exception);
    case STOP_HANG: return notice_event(thread, NOTICE_HANG, "no schedule ends the run");
    case STOP_PROPERTY: return notice_event(thread, NOTICE_PROPERTY, vm.problem.text);
    case STOP_FAILED_EXIT: return notice_event(thread, NOTICE_EXIT, symbol_format("status %d", vm.exit_code));
    case STOP_RACE:
        return notice_event(
            thread, NOTICE_RACE,
            symbol_format("with %s, on %s", name_of(vm.racing_thread), label_location(access->object, access->offset)));
    default: return notice_event(thread, NOTICE_DEADLOCK, symbol_format("%s waits for ever", name_of(thread)));
    }
}

static void tell_of_error(Thread *thread) {
    DebugEvent event = error_event(thread);
    insist(&event);
    events_send(thread);
}

static bool is_in_application(const Thread *thread) {
    for (FrameView frame = frame_on_top(thread); frame.depth; frame = frame_below(thread, frame)) {
        if (!is_platform(frame.location.method->owner)) return true;
    }
    return false;
}

// Of a deadlock or a hang: the more a thread has to do with it, the higher.
static int involvement(const Thread *thread, Stop stop) {
    bool is_cause = stop == STOP_HANG ? thread_can_run(thread) || thread_can_time_out(thread)
                                      : vm.state.has_lock_cycle && thread_is_in_lock_cycle(thread);
    return is_cause * 8 + is_in_application(thread) * 4 + (thread->state.guard.kind != GUARD_JOIN) * 2 +
           (thread == vm.current);
}

Thread *stop_at_error(Stop stop) {
    Thread *thread = vm.current;
    if (stop == STOP_HANG || stop == STOP_SWITCH) {
        FOR_EACH_LIVE (index) {
            if (!thread->state.is_alive || involvement(vm.threads[index], stop) > involvement(thread, stop))
                thread = vm.threads[index];
        }
    }
    occasion.stop = stop;
    if (!error_is_thrown()) inspect(thread, tell_of_error);
    return thread;
}
