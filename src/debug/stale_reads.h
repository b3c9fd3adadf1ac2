// Lets a thread that has read a stale value see that value in the debugger too, though the variable has a later one.
#pragma once

#include "runtime/threads/thread.h"

struct WeakEvent;

// It holds until the thread reads the variable again, or any thread writes it.
void stale_reads_note(const Thread *thread, const struct WeakEvent *event);

// Writes those values into the heap. Only an inspector may.
void stale_reads_show(const Thread *thread);
