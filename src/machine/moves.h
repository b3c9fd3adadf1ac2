// The moves of a state that do not depend on what its threads would do next.
#pragma once

#include "machine/machine.h"

// `has_timeouts` lets any wait expire, and not just one whose time is up.
bool moves_thread_has_one(const Thread *thread, bool has_timeouts);

// Appends them in the order of the threads, without unforced ones and passages.
void moves_list_forced(Moves *moves, bool has_timeouts);
