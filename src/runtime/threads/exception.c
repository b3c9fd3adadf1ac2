#include "runtime/threads/exception.h"

#include "base/hash.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/classes/resolve.h"
#include "runtime/memory/guest_string.h"
#include "runtime/memory/object.h"
#include "runtime/observers.h"
#include "runtime/threads/action_hints.h"

#include <stdarg.h>
#include <stdio.h>

#define THROWABLE(name) OFFSET("java/lang/Throwable", name)

static bool is_building(const Method *method, Ref throwable) {
    return throwable && (method->name == SYMBOL("<init>") || method->name == SYMBOL("fillInStackTrace")) &&
           class_is_subtype(class_of(throwable), method->owner);
}

Ref backtrace_capture(const Thread *thread, Ref throwable) {
    TraceEntry entries[MAX_TRACE_DEPTH];
    int32_t count = 0;
    const Method *native = thread->native;
    if (native && !native->is_hidden && !native->caller && !is_building(native, throwable)) {
        entries[count++] = (TraceEntry){handle_of(native), -1};
    }
    for (uint32_t i = thread->state.depth; i-- > 0 && count < MAX_TRACE_DEPTH;) {
        const Frame *frame = &thread->frames[i];
        if (frame->method->is_hidden || (!count && is_building(frame->method, throwable))) continue;
        entries[count++] = (TraceEntry){handle_of(frame->method), (int32_t)frame_position(frame)};
    }
    return primitive_array_new('I', entries, 2 * count);
}

static void set_backtrace(Ref throwable, Ref backtrace) {
    set_reference(throwable, THROWABLE("backtrace"), backtrace);
    set_int(throwable, THROWABLE("depth"), (uint32_t)array_length(backtrace) / 2);
    if (!phase_backtracks()) return;
    // The trace holds this process's handles, so a hash of it stands in the state.
    const TraceEntry *entries = array_data(backtrace);
    uint64_t hash = 0;
    for (int32_t i = 0; i < array_length(backtrace) / 2; i++)
        hash = hash_pair(hash, ((const Method *)handle_target(entries[i].method))->id + (uint32_t)entries[i].position);
    set_primitive(throwable, THROWABLE("vm$trace"), sizeof hash, hash);
}

void throwable_fill_in(const Thread *thread, Ref throwable) {
    if (thread->state.depth) action_note_trace(thread, true, false);
    set_backtrace(throwable, backtrace_capture(thread, throwable));
}

Ref throwable_new(Thread *thread, const char *class_name, const char *message) {
    return throwable_of_class(thread, loader_known_class(class_name), message);
}

Ref throwable_of_class(Thread *thread, Class *class, const char *message) {
    Ref throwable = object_new(class), statics = CLASS("java/lang/Throwable")->statics;
    set_reference(throwable, THROWABLE("detailMessage"), string_new(message));
    set_reference(throwable, THROWABLE("cause"), throwable);
    set_reference(throwable, THROWABLE("stackTrace"), get_reference(statics, THROWABLE("UNASSIGNED_STACK")));
    set_reference(throwable, THROWABLE("suppressedExceptions"),
                  get_reference(statics, THROWABLE("SUPPRESSED_SENTINEL")));
    set_backtrace(throwable, backtrace_capture(thread, 0));
    return throwable;
}

bool throw_object(Thread *thread, Ref throwable) {
    thread->state.exception = throwable;
    return false;
}

bool throw_plain(Thread *thread, const char *class_name) {
    return throw_object(thread, throwable_new(thread, class_name, NULL));
}

bool throw_new(Thread *thread, const char *class_name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = NULL;
    int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    if (length < 0) fatal_out_of_memory("more memory");
    throw_object(thread, throwable_new(thread, class_name, message));
    free(message);
    return false;
}

bool throw_null_pointer(Thread *thread) {
    throw_plain(thread, "java/lang/NullPointerException");
    // The helpful message is worked out from the top entry of the backtrace, and a hidden frame has none.
    enum { MESSAGE_TO_COMPUTE = 1, MESSAGE_COMPUTED = 2 };
    set_int(thread->state.exception, OFFSET("java/lang/NullPointerException", "extendedMessageState"),
            thread_top(thread)->method->is_hidden ? MESSAGE_COMPUTED : MESSAGE_TO_COMPUTE);
    return false;
}

bool throw_index(Thread *thread, int32_t index, int32_t length) {
    return throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d", index,
                     length);
}

static Symbol text_in(Ref object, uint32_t offset) {
    Ref string = object ? get_reference(object, offset) : 0;
    return string ? string_to_symbol(string) : NULL;
}

static Symbol whereabouts(const Class *class) {
    while (class->element) class = class->element;
    Symbol loader = text_in(class_loader_object(class), OFFSET("java/lang/ClassLoader", "nameAndId"));
    if (!loader) loader = "'bootstrap'";
    Symbol module = class_is_primitive(class) ? "java.base" : class->module;
    if (class->is_dynamic) {
        module = text_in(get_reference(class->mirror, OFFSET("java/lang/Class", "module")),
                         OFFSET("java/lang/Module", "name"));
    }
    return module ? symbol_format("module %s of loader %s", module, loader)
                  : symbol_format("unnamed module of loader %s", loader);
}

Symbol classes_whereabouts(const Class *first, const Class *second) {
    Symbol one = class_java_name(first), other = class_java_name(second);
    if (whereabouts(first) == whereabouts(second)) {
        return symbol_format("%s and %s are in %s", one, other, whereabouts(first));
    }
    return symbol_format("%s is in %s; %s is in %s", one, whereabouts(first), other, whereabouts(second));
}

bool throw_class_cast(Thread *thread, const Class *from, const Class *to) {
    action_note_failed_cast();
    return throw_new(thread, "java/lang/ClassCastException", "class %s cannot be cast to class %s (%s)",
                     class_java_name(from), class_java_name(to), classes_whereabouts(from, to));
}

// Unwinding cannot stop to run a loader. A catch type that its loader has not been asked for is matched by name.
static bool catches(const Class *context, uint16_t catch_type, Class *thrown) {
    if (!catch_type) return true;
    if (context->resolved[catch_type]) return class_is_subtype(thrown, context->resolved[catch_type]);
    for (; thrown; thrown = thrown->super) {
        if (thrown->name == context->file->constants[catch_type].text) return true;
    }
    return false;
}

const Handler *exception_handler(const Frame *frame, Class *thrown) {
    const Code *code = frame->method->code;
    uint32_t index = (uint32_t)(frame->at - code->instructions);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        if (handler->start <= index && index < handler->end &&
            catches(frame->method->owner, handler->catch_type, thrown)) {
            return handler;
        }
    }
    return NULL;
}

// Tells a failed assertion that was caught and put into a future from an error that a test only constructs.
static void mark_caught(Ref exception) {
    if (object_is_instance(exception, CLASS("java/lang/AssertionError")))
        set_int(exception, OFFSET("java/lang/AssertionError", "vm$caught"), 1);
}

void exception_unwind(Thread *thread) {
    ThreadState *state = &thread->state;
    state->midway = (Midway){STAGE_NONE};
    state->guard = (Guard){0};
    OBSERVERS_TELL(throws, thread);
    for (;;) {
        thread_log_frames(thread, state->depth - 1);
        Frame *frame = thread_top(thread);
        const Handler *handler = exception_handler(frame, class_of(state->exception));
        if (handler) {
            frame->at = frame->method->code->instructions + handler->target;
            frame->registers[frame->method->code->stack_base] = state->exception;
            if (phase_is_analysis()) mark_caught(state->exception);
            OBSERVERS_TELL(caught, thread, state->exception);
            state->exception = 0;
            return;
        }
        state->depth--;
        if (frame->flags & FRAME_STOP) {
            vm_stop(STOP_RETURNED);
            return;
        }
    }
}
