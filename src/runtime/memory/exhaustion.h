// What comes of an allocation that cannot be made. Each function returns false.
#pragma once

#include "runtime/threads/thread.h"

// Throws OutOfMemoryError, unless java's flags say that the JVM then ends.
bool throw_out_of_memory(Thread *thread, const char *message);

// The same for a heap that would need `size` bytes. If -Xmx allows that many, the limit is cupper's, and it says so.
bool throw_heap_full(Thread *thread, double size);
