// A thread for each stage of a CompletableFuture; see stage_threads.c.
#pragma once

#include "runtime/native.h"

// Call when the thread gets hold of the common pool, or is a worker of some fork-join pool.
void stage_threads_note_fork_join(const Thread *thread);
