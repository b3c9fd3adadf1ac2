// Where readings of the clock can go in the program's code. The clock is logical, so a generator that is seeded from it
// draws the same each time here, and anything on a real JVM.
//
// Both questions look at one method's code, and answer yes when in doubt.
#pragma once

#include "runtime/thread.h"

// Whether a reading made by this frame's call may outlive the frame: in the heap, or in another method.
bool time_may_be_kept(const Frame *reader);

// Whether an argument of this frame's call, after the receiver, may come from a reading that the program has made.
bool time_may_be_passed(const Frame *caller);
