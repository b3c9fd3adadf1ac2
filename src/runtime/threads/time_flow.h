// Where readings of the clock can go in the program's code. The clock is logical, so a generator that is seeded from it
// draws the same each time here, and anything on a real JVM.
//
// The questions look at one method's code, and answer yes when in doubt.
#pragma once

#include "runtime/threads/thread.h"

// Whether it is System.nanoTime or System.currentTimeMillis.
bool time_is_read_by(MemberReference callee);

// Whether the reading that the thread is making may outlive its frame: in the heap, or in another method.
bool time_may_be_kept(const Thread *reader);

// Whether an argument of this frame's call, after the receiver, may come from a reading that the program has made,
// or from a value of this method's that varies as much, such as the process id or an identity hash.
bool time_may_be_passed(const Frame *caller);

// Whether the last argument of this frame's call is surely a reading made just now.
bool time_is_passed(const Frame *caller);
