// Throws, catches, and records where a throwable was made.
#pragma once

#include "runtime/threads/thread.h"

// Each makes the exception pending, and returns false. `class_name` is the JDK's, with slashes; no constructor runs.
bool throw_object(Thread *thread, Ref throwable);
bool throw_plain(Thread *thread, const char *class_name);
bool throw_new(Thread *thread, const char *class_name, const char *format, ...) __attribute__((format(printf, 3, 4)));
bool throw_null_pointer(Thread *thread);
bool throw_index(Thread *thread, int32_t index, int32_t length);
bool throw_class_cast(Thread *thread, const Class *from, const Class *to);

// The modules and loaders of two classes, for a message.
Symbol classes_whereabouts(const Class *first, const Class *second);

Ref throwable_new(Thread *thread, const char *class_name, const char *message);
Ref throwable_of_class(Thread *thread, Class *class, const char *message);

// The frame's handler for an exception at its present instruction, or NULL.
const Handler *exception_handler(const Frame *frame, Class *thrown);

// Pops frames up to the handler for the pending exception, or to a FRAME_STOP frame.
void exception_unwind(Thread *thread);

enum { MAX_TRACE_DEPTH = 1024 };

// A backtrace is an int[] of these, innermost first, without hidden frames.
typedef struct {
    Handle method;
    int32_t position; // in the bytecode, or -1 in a native
} TraceEntry;

// Leaves out the frames that are constructing `throwable`, which may be 0.
Ref backtrace_capture(const Thread *thread, Ref throwable);
void throwable_fill_in(const Thread *thread, Ref throwable);
