// HotSpot's frames are large in its interpreter and small once compiled, so no one depth is the limit. A stack
// overflows here when even compiled frames would not fit. One that fits only if they are compiled proves nothing.
#include "explore/stack_gauge.h"

#include "explore/execute.h"

enum { WORD = 8, LEAST_COMPILED_FRAME = 4 * WORD, LINKAGE = 2 * WORD, INTERPRETER_LINKAGE = 11 * WORD };

// The guard pages and the shadow zone, which hold no frames.
enum { RESERVED_BYTES = 96 << 10 };

// HotSpot rounds a smaller request up, to no more than this.
enum { SMALLEST_STACK = 256 << 10 };

// Adding up the frames takes time, so it is done only at every so many.
enum { FIRST_GAUGED_DEPTH = 512, GAUGE_INTERVAL = 256 };

// After that many instructions the optimising compiler may have inlined a recursion into itself, and packed its ints.
enum { WARM_INSTRUCTIONS = 500000, WARM_SHRINKAGE = 4 };

static uint32_t usual_stack_size;

// Compiled code saves across a call each value that it needs afterwards.
static int64_t compiled_size(const Thread *thread, const Frame *frame) {
    const uint32_t *live = code_live_map(frame->method->code, frame->at);
    int64_t size = LINKAGE;
    for (uint32_t i = 0, count = frame_extent(thread, frame); i < count; i++)
        if (map_has_register(live, i)) size += WORD;
    return size < LEAST_COMPILED_FRAME ? LEAST_COMPILED_FRAME : size;
}

static bool add_up(const Thread *thread, int64_t size) {
    int64_t compiled = RESERVED_BYTES, interpreted = RESERVED_BYTES;
    for (const Frame *frame = thread->frames; frame < thread->frames + thread->state.depth; frame++) {
        if (frame->method->is_stub) continue;
        interpreted += INTERPRETER_LINKAGE + (int64_t)WORD * frame_extent(thread, frame);
        // A lambda's class only passes the call on, and is inlined.
        if (!frame->method->owner->is_hidden) compiled += compiled_size(thread, frame);
    }
    if (interpreted > size && vm.shadows && !path.at.deep.method)
        path.at.deep = (Site){thread_top(thread)->at, thread_top(thread)->method};
    return compiled > size * (execution.instructions > WARM_INSTRUCTIONS ? WARM_SHRINKAGE : 1);
}

static bool is_full(Thread *thread, int64_t size) {
    size = !size ? usual_stack_size : size < SMALLEST_STACK ? SMALLEST_STACK : size;
    bool overflows = thread->state.depth + 1 >= size / LEAST_COMPILED_FRAME ||
                     (thread->state.depth % GAUGE_INTERVAL == 0 && add_up(thread, size));
    if (overflows && vm.shadows) path.at.deep = (Site){0};
    return overflows;
}

void stack_gauge_open(uint32_t usual_size) {
    usual_stack_size = usual_size;
    threads_gauge_stacks(is_full, FIRST_GAUGED_DEPTH);
}
