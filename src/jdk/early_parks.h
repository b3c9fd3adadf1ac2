// A park of the program's own may return though nobody has unparked it. The JDK's are all in loops.
#pragma once

#include "runtime/native.h"

// Call on each entry to Unsafe.park, with the time left or 0. Declines if the thread is to wait as usual.
NativeStatus park_unless_early(Thread *thread, int64_t nanoseconds);

// Call when it has waited.
void park_note_return(const Thread *thread);
