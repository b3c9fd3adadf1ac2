// Tells whether a concrete run is one that a test can repeat: it must come out the same on any JVM, and harm nothing.
#pragma once

#include "runtime/threads/thread.h"

// Call before the run. From here on, this process's assumptions are no part of the verdict.
void steadiness_begin(void);

// Call before each of its instructions.
void steadiness_watch(const Thread *thread);

// After it: what it depends on or does, as in "the time"; or NULL if it is steady.
const char *steadiness_doubt(void);
