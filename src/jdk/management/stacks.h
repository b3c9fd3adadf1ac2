// The stack of any thread, as the program sees it.
#pragma once

#include "runtime/threads/thread.h"

// A native has no frame. This is the one that the thread runs or waits in, or NULL.
const Method *stack_native_on_top(const Thread *thread);

// A StackTraceElement[] of at most `most` frames, innermost first.
Ref stack_elements(const Thread *thread, int32_t most);

typedef struct {
    Ref object;
    int32_t depth; // the index of the element whose frame entered it, or -1 if that is not known
} HeldMonitor;

typedef VECTOR(HeldMonitor) HeldMonitors;

// Those that the first `most` frames hold, innermost first, and once for each entry.
void stack_monitors(const Thread *thread, int32_t most, HeldMonitors *monitors);
