// The commands about threads, their groups and their frames.
#include "base/map.h"
#include "debug/activations.h"
#include "debug/commands.h"
#include "debug/frames.h"
#include "debug/object_ids.h"
#include "debug/session.h"
#include "debug/timeline.h"
#include "debug/values.h"
#include "debug/variables.h"
#include "jdk/lang/thread.h"
#include "jdk/management/stacks.h"
#include "runtime/native.h"

enum { THREAD_ZOMBIE, THREAD_RUNNING, THREAD_SLEEPING, THREAD_MONITOR, THREAD_WAIT, THREAD_NOT_STARTED = -1 };

static Ref take_thread_object(Query *query) {
    return take_instance(query, CLASS("java/lang/Thread"), JDWP_INVALID_THREAD);
}

// One that has not started, or has ended, can be suspended too, to no effect.
static int32_t *take_suspensions(Query *query) {
    static int32_t none;
    const Thread *thread = thread_ever_of_object(take_thread_object(query));
    none = 0;
    return thread ? &session->suspensions[thread->index] : &none;
}

static void suspend(Query *query, Bytes *out) { (void)out, ++*take_suspensions(query); }
static void suspend_count(Query *query, Bytes *out) { give_int(out, *take_suspensions(query)); }

static void resume(Query *query, Bytes *out) {
    (void)out;
    int32_t *count = take_suspensions(query);
    if (session->unasked_stop && count == &session->suspensions[session->unasked_stop - 1] && *count == 1)
        session_resume_all();
    else
        *count -= *count > 0;
}

static void name(Query *query, Bytes *out) { give_characters(out, field_named(take_thread_object(query), "name")); }
static void is_virtual(Query *query, Bytes *out) {
    give_byte(out, thread_object_is_virtual(take_thread_object(query)));
}

static int status_of(const Thread *thread) {
    if (thread_can_run(thread)) return THREAD_RUNNING;
    GuardKind kind = thread->state.guard.kind;
    return kind == GUARD_SLEEP ? THREAD_SLEEPING : kind == GUARD_MONITOR ? THREAD_MONITOR : THREAD_WAIT;
}

static void status(Query *query, Bytes *out) {
    const Thread *thread = thread_ever_of_object(take_thread_object(query));
    bool is_alive = thread && thread->state.is_alive;
    give_int(out, is_alive ? status_of(thread) : thread ? THREAD_ZOMBIE : THREAD_NOT_STARTED);
    give_int(out, is_alive && session->suspensions[thread->index]);
}

// A thread that is ending has let go of its group, and a virtual one has none. Debuggers want one for each live thread.
static Ref group_of(Ref thread) {
    Ref own = thread_group_of(thread);
    return own || !thread_of_object(thread) ? own : object_with_id(session->main_group);
}

static void group(Query *query, Bytes *out) { give_object(out, group_of(take_thread_object(query))); }

static Ref take_group(Query *query) {
    return take_instance(query, CLASS("java/lang/ThreadGroup"), JDWP_INVALID_THREAD_GROUP);
}

static void group_name(Query *query, Bytes *out) { give_characters(out, field_named(take_group(query), "name")); }
static void group_parent(Query *query, Bytes *out) { give_object(out, field_named(take_group(query), "parent")); }

// Those that have a live thread somewhere below them. A parent of 0 gives the topmost.
static void give_subgroups(Bytes *out, Ref parent) {
    Map seen = {0};
    size_t list = give_list(out);
    FOR_EACH_LIVE (index) {
        Ref child = group_of(vm.threads[index]->state.object);
        while (child && field_named(child, "parent") != parent) child = field_named(child, "parent");
        if (!child || (*map_slot(&seen, child))++) continue;
        list_grow(out, list);
        give_object(out, child);
    }
    map_free(&seen);
}

static void top_groups(Query *query, Bytes *out) { (void)query, give_subgroups(out, 0); }

static void group_children(Query *query, Bytes *out) {
    Ref parent = take_group(query);
    size_t list = give_list(out);
    FOR_EACH_LIVE (index) {
        if (group_of(vm.threads[index]->state.object) != parent) continue;
        list_grow(out, list);
        give_object(out, vm.threads[index]->state.object);
    }
    give_subgroups(out, parent);
}

static int32_t count_frames(const Thread *thread) {
    int32_t count = 0;
    for (FrameView frame = frame_on_top(thread); frame.depth; frame = frame_below(thread, frame)) count++;
    return count;
}

static void frame_count(Query *query, Bytes *out) { give_int(out, count_frames(take_suspended_thread(query))); }

// A frame's id is its depth.
static void frames(Query *query, Bytes *out) {
    const Thread *thread = take_suspended_thread(query);
    int32_t first = take_int(query), count = take_int(query), total = count_frames(thread);
    if (first < 0 || first > total) query_refuse(query, JDWP_INVALID_INDEX);
    if (count == -1) count = total - first;
    if (count < 0 || count > total - first) query_refuse(query, JDWP_INVALID_LENGTH);
    give_int(out, count);
    FrameView frame = frame_on_top(thread);
    for (int32_t i = 0; i < first + count; i++, frame = frame_below(thread, frame)) {
        if (i < first) continue;
        give_id(out, frame.depth);
        give_location(out, frame.location);
    }
}

// Which frame holds a monitor is told from its handlers, and those cover only instructions that can throw. No monitor
// is entered or left on the way to the next such one.
static Instruction *next_that_can_throw(const Frame *frame) {
    Instruction *at = frame->at;
    for (uint32_t left = frame->method->code->instruction_count; left && !opcode_has(at->op, CAN_THROW); left--) {
        if (opcode_has(at->op, ENDS_FLOW) && !opcode_has(at->op, IS_JUMP)) break;
        at += opcode_has(at->op, ENDS_FLOW) ? at->k : 1;
    }
    return at;
}

static void give_monitors(Query *query, Bytes *out, bool with_depths) {
    HeldMonitors held = {0};
    const Thread *thread = take_suspended_thread(query);
    Frame *top = thread_top(thread), real = *top;
    top->at = next_that_can_throw(top);
    stack_monitors(thread, INT32_MAX, &held);
    *top = real;
    Map seen = {0};
    size_t list = give_list(out);
    VECTOR_EACH (monitor, held) {
        if ((*map_slot(&seen, monitor->object))++) continue;
        list_grow(out, list);
        give_tagged_object(out, monitor->object);
        if (with_depths) give_int(out, monitor->depth);
    }
    map_free(&seen);
    VECTOR_FREE(held);
}

static void owned_monitors(Query *query, Bytes *out) { give_monitors(query, out, false); }
static void owned_monitors_with_depths(Query *query, Bytes *out) { give_monitors(query, out, true); }

static void contended_monitor(Query *query, Bytes *out) {
    const Thread *thread = take_suspended_thread(query);
    const Guard *guard = &thread->state.guard;
    bool is_monitor = guard->kind == GUARD_MONITOR || (guard->kind == GUARD_WAIT_SET && !thread->state.rank);
    give_tagged_object(out, is_monitor && !thread_can_run(thread) ? guard->object : 0);
}

static FrameView take_frame(Query *query, const Thread *thread) {
    uint64_t id = take_id(query);
    FrameView frame = frame_at_or_below(thread, (uint32_t)id);
    if (!id || frame.depth != id) query_refuse(query, JDWP_INVALID_FRAME);
    return frame;
}

static void local_values(Query *query, Bytes *out) {
    const Thread *thread = take_suspended_thread(query);
    FrameView frame = take_frame(query, thread);
    if (frame.location.position < 0) query_refuse(query, JDWP_OPAQUE_FRAME);
    int32_t count = take_count(query);
    give_int(out, count);
    while (count--) {
        uint32_t slot = (uint32_t)take_int(query);
        char type = (char)take_byte(query);
        if (!type || !strchr("ZBCSIJFDL[stglc", type)) query_refuse(query, JDWP_INVALID_TAG);
        if (!strchr("ZBCSIJFD", type)) type = 'L';
        Slot value = 0;
        if (slot > UINT16_MAX || !variable_read(thread, frame.depth, slot, type, &value))
            query_refuse(query, JDWP_INVALID_SLOT);
        give_value(out, value, type);
    }
}

static void this_object(Query *query, Bytes *out) {
    const Thread *thread = take_suspended_thread(query);
    give_tagged_object(out, frame_receiver(thread, take_frame(query, thread)));
}

// Goes back to the moment at which the caller came to the call.
static void pop_frames(Query *query, Bytes *out) {
    (void)out;
    const Thread *thread = take_suspended_thread(query);
    FrameView caller = frame_below(thread, take_frame(query, thread));
    if (!caller.depth) query_refuse(query, JDWP_NO_MORE_FRAMES);
    const Activation *activation = activation_at(thread, caller.depth);
    // A loader that the machine has called to link an instruction has no such moment.
    if (!activation || activation->at != thread->frames[caller.depth - 1].at) query_refuse(query, JDWP_OPAQUE_FRAME);
    timeline_ask_for(activation->arrived);
}

const DebugCommand thread_commands[] = {
    {SET_MACHINE, 5, top_groups},
    {SET_THREAD, 1, name},
    {SET_THREAD, 2, suspend},
    {SET_THREAD, 3, resume},
    {SET_THREAD, 4, status},
    {SET_THREAD, 5, group},
    {SET_THREAD, 6, frames},
    {SET_THREAD, 7, frame_count},
    {SET_THREAD, 8, owned_monitors},
    {SET_THREAD, 9, contended_monitor},
    {SET_THREAD, 12, suspend_count},
    {SET_THREAD, 13, owned_monitors_with_depths},
    {SET_THREAD, 15, is_virtual},
    {SET_THREAD_GROUP, 1, group_name},
    {SET_THREAD_GROUP, 2, group_parent},
    {SET_THREAD_GROUP, 3, group_children},
    {SET_FRAME, 1, local_values},
    {SET_FRAME, 3, this_object},
    {SET_FRAME, 4, pop_frames},
    {0},
};
