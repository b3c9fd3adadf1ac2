// Calls on concurrent collections that commute; see commuting_calls.c.
#pragma once

#include "runtime/native.h"

// For `advance` of a ConcurrentHashMap's traversers. It only watches.
NativeStatus commuting_calls_note_advance(Call *call);

// Call when a ConcurrentHashMap grows, or might in another order of its updates.
void commuting_calls_note_growth(const Thread *thread);
