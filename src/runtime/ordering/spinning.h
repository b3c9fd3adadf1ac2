// Loops that a stale value never lets go, though they count and so come back to no state: `while (!stop) count++;`.
#pragma once

#include "runtime/threads/thread.h"

// Whether the thread never leaves its loop if the plain read that it is about to make always gives that value. The read
// may be a getter's. The rest of the loop may only compute and use plain fields.
bool loop_is_endless(const Thread *thread, Slot value);
