// Retry loops. A read, and the compare-and-set that goes by it, are one step if a failure would have changed nothing.
//
// The step begins with the read, and only computes until the compare-and-set, which then succeeds. Here the search
// works out what a failure would have led to. If that is the same read with the same live registers, and the heap is as
// it was but for garbage and for private fields that the next round sets first, then the round is idle. Take any
// execution. Each idle round that fails or never ends can be left out. In one that succeeds, the cell has the value
// again that was read, so the read and all that is invisible after it may as well come just before the write.
#pragma once

#include "runtime/threads/action.h"

// Call when the thread is about to make the read before which it rests. False if no such round begins there.
bool retries_note_read(const Thread *thread);

// Call before a compare-and-set that will succeed, if the step has had no other action and no native since.
bool retries_round_is_idle(Thread *thread, Ref object, uint32_t offset);

// Call before one of which that is not so.
void retries_note_busy_round(Thread *thread, Ref object, uint32_t offset);
