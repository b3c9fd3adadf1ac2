// A thread's stack as the debugger sees it: without the machine's own frames, and with the native that it waits in.
#pragma once

#include "debug/type_ids.h"
#include "runtime/threads/thread.h"

typedef struct {
    Location location;
    uint32_t depth; // from 1, among all the thread's frames; a native is one past them
} FrameView;

// The innermost frame at or below the depth. Its own depth is 0 if there is none.
FrameView frame_at_or_below(const Thread *thread, uint32_t depth);

static inline FrameView frame_on_top(const Thread *thread) { return frame_at_or_below(thread, UINT32_MAX); }
static inline FrameView frame_below(const Thread *thread, FrameView frame) {
    return frame_at_or_below(thread, frame.depth - 1);
}

// 0 in a static method.
Ref frame_receiver(const Thread *thread, FrameView frame);
