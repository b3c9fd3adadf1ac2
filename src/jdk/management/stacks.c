#include "jdk/management/stacks.h"

#include "code/bytecodes.h"
#include "jdk/lang/thread.h"
#include "jdk/lang/throwable.h"
#include "jdk/management/beans.h"
#include "jdk/management/glimpses.h"
#include "runtime/assumptions.h"
#include "runtime/threads/monitor.h"

#define THREAD "java/lang/Thread"

const Method *stack_native_on_top(const Thread *thread) {
    if (thread->native) return thread->native;
    const Frame *frame = thread_top(thread);
    if (!thread->state.has_attempted || thread->state.guard.kind == GUARD_CLASS || frame->at->op == OP_MONITOR_ENTER)
        return NULL;
    if (frame->method->is_stub) return handle_target(frame->at->x);
    const uint8_t *call = frame->method->member->code->bytes + frame_position(frame);
    bool is_call = *call >= BC_INVOKEVIRTUAL && *call <= BC_INVOKEINTERFACE;
    return is_call ? frame->method->owner->resolved[call[1] << 8 | call[2]] : NULL;
}

static bool shows(const Method *method) { return method && !method->is_hidden; }

Ref stack_elements(const Thread *thread, int32_t most) {
    TraceEntry entries[MAX_TRACE_DEPTH];
    int32_t count = 0;
    if (shows(stack_native_on_top(thread))) entries[count++] = (TraceEntry){handle_of(stack_native_on_top(thread)), -1};
    for (uint32_t i = thread->state.depth; i-- > 0 && count < MAX_TRACE_DEPTH;) {
        const Frame *frame = &thread->frames[i];
        if (shows(frame->method))
            entries[count++] = (TraceEntry){handle_of(frame->method), (int32_t)frame_position(frame)};
    }
    // A search may see a thread only before and after all its work, and a reader of that must have something to read.
    if (!count)
        entries[count++] =
            (TraceEntry){handle_of(thread_is_new(thread) ? METHOD(THREAD, "run") : METHOD(THREAD, "exit"))};
    if (count > most) count = most;
    Ref elements = array_new(CLASS("[Ljava/lang/StackTraceElement;"), count);
    for (int32_t i = 0; i < count; i++) {
        Ref element = object_new(CLASS("java/lang/StackTraceElement"));
        glimpse_mark(element, thread);
        stack_trace_element_fill(element, entries[i]);
        set_element(elements, i, element);
    }
    bool is_exact =
        thread == vm.current || ((vm.facts & FACTS_OF_STATUS) == FACTS_OF_STATUS && thread->state.has_attempted);
    if (most && !is_exact) assumption_note(ASSUMES_UNREAD_DUMPS);
    return elements;
}

// Code that holds a monitor has a handler that does nothing but leave it.
static bool leaves_monitor(const Code *code, const Handler *handler) {
    const Instruction *at = code->instructions + handler->target;
    while (at->op == OP_MOVE) at++;
    return !handler->catch_type && at->op == OP_MONITOR_EXIT;
}

static uint32_t count_entries(const Frame *frame) {
    const Code *code = frame->method->code;
    uint32_t count = 0, index = (uint32_t)(frame->at - code->instructions);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        count += handler->start <= index && index < handler->end && leaves_monitor(code, handler);
    }
    return count;
}

void stack_monitors(const Thread *thread, int32_t most, HeldMonitors *monitors) {
    const Frame *frame = thread_top(thread);
    uint32_t entries_left = count_entries(frame);
    int32_t depth = shows(stack_native_on_top(thread));
    for (uint32_t i = thread->state.lock_count; i-- > 0;) {
        HeldLock lock = thread->locks[i];
        if (lock.kind == LOCK_EXPLICIT) continue;
        for (; !entries_left && frame > thread->frames; entries_left = count_entries(--frame))
            depth += shows(frame->method);
        // One that it waits on stays in its list.
        if (monitor_is_held(thread, lock.object) && (!entries_left || (shows(frame->method) && depth < most)))
            VECTOR_PUSH(*monitors, (HeldMonitor){lock.object, entries_left ? depth : -1});
        entries_left -= entries_left != 0;
    }
}

static Ref stack_of(Ref object) {
    const Thread *thread = thread_object_is_alive(object) ? thread_of_object(object) : NULL;
    return thread ? stack_elements(thread, MAX_TRACE_DEPTH) : 0;
}

static bool begin_look(Thread *asker) { return vm.revision < REVISION_PLATFORM || begin_survey(asker); }

static NativeStatus one_stack(Call *call) {
    return begin_look(call->thread) ? return_reference(call, stack_of(argument_reference(call, 0))) : NATIVE_PENDING;
}

static NativeStatus many_stacks(Call *call) {
    if (!begin_look(call->thread)) return NATIVE_PENDING;
    Ref threads = argument_reference(call, 0);
    Ref stacks = array_new(CLASS("[[Ljava/lang/StackTraceElement;"), array_length(threads));
    for (int32_t i = 0; i < array_length(threads); i++) set_element(stacks, i, stack_of(array_reference(threads, i)));
    return return_reference(call, stacks);
}

const NativeEntry stack_natives[] = {
    {THREAD, "getStackTrace0", one_stack},
    {THREAD, "dumpThreads", many_stacks},
    {0},
};
