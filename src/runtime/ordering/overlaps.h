// Accesses to the same bytes that are not of one variable: those of different sizes, and a native's to a whole range.
//
// Each size has relics of its own, and an access chooses only among those of its size. That is exact while its thread
// knows all other relics of its bytes to be overwritten. Where it does not, the path is no proof.
#pragma once

#include "runtime/ordering/trust.h"
#include "runtime/ordering/weak_access.h"

// Call before any access.
void overlaps_doubt_other_sizes(const Thread *thread, Access access);
void overlaps_doubt_range(const Thread *thread, Variable start, size_t size, Trust trust);

// The write comes after those of other sizes.
void overlaps_overwrite(const Thread *thread, Access access);

// For a write that every thread sees at once.
void overlaps_forget(Variable start, size_t size);
