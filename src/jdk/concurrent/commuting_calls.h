// Calls on concurrent collections that commute; see commuting_calls.c.
#pragma once

#include "runtime/native.h"

// Call when a thread begins to go through this table of a ConcurrentHashMap. It may be null.
void commuting_calls_note_traversal(const Thread *thread, Ref table);

// Call when a ConcurrentHashMap grows, or might in another order of its updates.
void commuting_calls_note_growth(const Thread *thread);
