// Cycles of threads in which each wants what the next holds, and no timeout or interrupt can end any of their waits.
#pragma once

#include "runtime/threads/thread.h"

// Whether the thread is part of one. A cycle closes when its last thread comes to rest, so ask of that thread then.
bool thread_is_in_lock_cycle(const Thread *thread);
