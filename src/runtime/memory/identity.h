// Identity hashes that do not depend on the order in which threads ran.
#pragma once

#include "store/heap.h"

uint32_t identity_hash(Ref object);

bool identity_any_issued(void);

// Frees the hashes of objects that died during the search, so that a loop which hashes new objects stays finite.
void identity_release(bool (*is_dead)(Ref object));

// For the collector.
void identity_each_reference(void (*visit)(Ref *));
