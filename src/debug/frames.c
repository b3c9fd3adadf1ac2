#include "debug/frames.h"

#include "debug/activations.h"
#include "debug/variables.h"
#include "jdk/management/stacks.h"
#include "runtime/memory/object.h"

static const Method *awaited_native(const Thread *thread) {
    Method *native = thread->state.depth ? (Method *)stack_native_on_top(thread) : NULL;
    if (!native || native->is_hidden) return NULL;
    // It is the method that the call names, and so may be an interface's.
    Slot receiver = 0;
    if (native->access & ACC_STATIC || !variable_read(thread, thread->state.depth + 1, 0, 'L', &receiver) || !receiver)
        return native;
    const Method *selected =
        native->access & ACC_ABSTRACT ? class_select_method(class_of((Ref)receiver), native) : NULL;
    return selected ? selected : native;
}

FrameView frame_at_or_below(const Thread *thread, uint32_t depth) {
    if (depth > thread->state.depth) {
        const Method *native = awaited_native(thread);
        if (native) return (FrameView){location_in(native, 0), thread->state.depth + 1};
        depth = thread->state.depth;
    }
    for (; depth; depth--) {
        const Method *method = thread->frames[depth - 1].method;
        Location location = method->is_hidden ? (Location){0} : location_in(method, position_to_show(thread, depth));
        if (location.method) return (FrameView){location, depth};
    }
    return (FrameView){0};
}

Ref frame_receiver(const Thread *thread, FrameView frame) {
    Slot receiver = 0;
    if (frame.depth && !(frame.location.method->access & ACC_STATIC))
        variable_read(thread, frame.depth, 0, 'L', &receiver);
    return (Ref)receiver;
}
