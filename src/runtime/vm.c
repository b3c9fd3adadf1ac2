#include "runtime/vm.h"

#include <stdarg.h>
#include <stdio.h>

Vm vm;

bool vm_stop(Stop stop) {
    vm.stop = stop;
    return false;
}

#define FORMAT_INTO(error, format)                                      \
    do {                                                                \
        va_list arguments;                                              \
        va_start(arguments, format);                                    \
        vsnprintf((error).text, sizeof(error).text, format, arguments); \
        va_end(arguments);                                              \
    } while (0)

// The topmost one of the user's code or of a library's, or NULL.
static const Frame *frame_outside_jdk(const Thread *thread) {
    for (uint32_t i = thread ? thread->state.depth : 0; i-- > 0;) {
        const Method *method = thread->frames[i].method;
        if (!method->is_hidden && !method->is_stub && !method->owner->in_jdk) return &thread->frames[i];
    }
    return NULL;
}

// A thread may have no such frame, if its task is a reference to a method. This is the class where that was written.
static const Class *author_of_task(const Thread *thread) {
    for (uint32_t i = thread ? thread->state.depth : 0; i-- > 0;) {
        const Class *host = thread->frames[i].method->owner->host;
        if (host && !host->in_jdk) return host;
    }
    return NULL;
}

static void add_place(Error *problem, const Frame *frame) {
    const Method *method = frame->method;
    Symbol file = method->owner->file->source_file;
    int line = bytecode_line(method->member->code, frame_position(frame));
    Symbol source = !file ? "Unknown Source" : line > 0 ? symbol_format("%s:%d", file, line) : file;
    Error what = *problem;
    error_set(problem, "%s, at %s.%s(%s)", what.text, class_java_name(method->owner), method->name, source);
}

bool vm_unsupported(const char *format, ...) {
    FORMAT_INTO(vm.problem, format);
    vm.is_over_budget = false;
    const Frame *frame = frame_outside_jdk(vm.current);
    const Class *author = frame ? NULL : author_of_task(vm.current);
    Error what = vm.problem;
    if (frame) add_place(&vm.problem, frame);
    if (author) error_set(&vm.problem, "%s, in a method reference of %s", what.text, class_java_name(author));
    return vm_stop(STOP_UNSUPPORTED);
}

bool vm_bad_input(const char *format, ...) {
    FORMAT_INTO(vm.problem, format);
    return vm_stop(STOP_BAD_INPUT);
}

void vm_note_incomplete(const char *format, ...) {
    if (!vm.incomplete.text[0] || vm.incomplete.is_bound) FORMAT_INTO(vm.incomplete, format);
    vm.incomplete.is_bound = false;
}

void vm_note_bound(const char *format, ...) {
    if (vm.incomplete.text[0]) return;
    FORMAT_INTO(vm.incomplete, format);
    vm.incomplete.is_bound = true;
}
