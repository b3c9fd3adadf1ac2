// Shows the running thread's frames to VmStackWalker, which stands in for StackWalker's own walks.
#include "classfile/built_in.h"
#include "jdk/lang/throwable.h"
#include "runtime/native.h"
#include "runtime/threads/action_hints.h"

#define WALKER "java/lang/VmStackWalker"
#define FRAME(name) OFFSET(WALKER "$Frame", name)
#define ELEMENT "java/lang/StackTraceElement"

static NativeStatus frames_below(Call *call) {
    action_note_trace(call->thread, true, true);
    return return_int(call, (int32_t)call->thread->state.depth - 1);
}

static NativeStatus describe(Call *call) {
    const Frame *frame = &call->thread->frames[argument_int(call, 0)];
    const Method *method = frame->method;
    if (method->is_stub ||
        (method->is_hidden && (!argument_int(call, 1) || built_in_class(BUILT_IN_VM, method->owner->name))))
        return return_int(call, false);
    Ref described = argument_reference(call, 2), element = object_new(CLASS(ELEMENT));
    stack_trace_element_fill(element, (TraceEntry){handle_of(method), (int32_t)frame_position(frame)});
    set_reference(described, FRAME("owner"), class_mirror(method->owner));
    set_reference(described, FRAME("element"), element);
    set_reference(described, FRAME("descriptor"), string_intern(method->descriptor));
    set_int(described, FRAME("position"), frame_position(frame));
    return return_int(call, true);
}

static NativeStatus format(Call *call) {
    if (!get_reference(argument_reference(call, 0), OFFSET(ELEMENT, "declaringClassObject"))) return NATIVE_DONE;
    return call_instead(call, METHOD(ELEMENT, "computeFormat"));
}

const NativeEntry stack_walker_natives[] = {
    {"java/lang/StackWalker", "walk", .redirect = WALKER ".walk"},
    {"java/lang/StackWalker", "forEach", .redirect = WALKER ".forEach"},
    {"java/lang/StackWalker", "getCallerClass", .redirect = WALKER ".getCallerClass"},
    {WALKER, "framesBelow", frames_below},
    {WALKER, "describe", describe},
    {WALKER, "format", format},
    {0},
};
