// The garbage collector: mark and slide. It runs between instructions only.
#pragma once

#include "runtime/threads/thread.h"

// While logging, it collects only what was born in this epoch, and weak references stay strong: in an analysis,
// jdk/lang/clearing.h clears them.
void collect_garbage(bool clear_soft);

// What the collections of `run` have come to. Sizes are in bytes.
typedef struct {
    int64_t count, kept, most_used;
    double seconds;
} CollectorLog;

extern CollectorLog collector_log;

bool collector_may_move(void);

// Call before the step from the origin to the root. It must collect, or be cut, at the same places in every round.
void collector_plan_first_step(void);

// Makes room for `size` more bytes, throws OutOfMemoryError, or ends the transition. The instruction must then run
// again.
void collect_for(Thread *thread, size_t size);

// The one list of objects that the collector keeps up to date without keeping them; garbage becomes 0. That needs no
// log, since only objects of this epoch move.
void collector_follow(Ref *objects, const uint32_t *count);

// The box that heads the references which were cleared and await the reference handler.
Ref pending_references_box(void);
