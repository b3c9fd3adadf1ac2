// Tells an object's address from a number that only looks like one, by walking the heap.
#pragma once

#include "store/heap.h"

bool is_object_start(uint64_t address);

// Call when objects may have moved or gone. Until the next call, no movable object before `first` is asked about.
void object_starts_forget(Ref first);
