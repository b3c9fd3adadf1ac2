// Identity hashes that do not depend on the order in which threads ran.
//
// An object born in the search gets its hash from its origin and an ordinal that no live object has, so that a loop
// which hashes new objects stays finite. Whoever knows which young objects live keeps the tallies of those.
#pragma once

#include "store/heap.h"

uint32_t identity_hash(Ref object);

// Whether it got its hash before the origin, and so has the same on every path. Under FACT_HASH_ORDER, only
// a permanent object is known to.
bool identity_is_settled(Ref object);

// Whether nobody has had its hash yet. From the origin on, that is known only under FACT_HASH_ORDER.
bool identity_is_open(Ref object);

// Changes a hash so that a table puts it into that bucket. A negative one counts from the table's end.
typedef uint32_t Placing(uint32_t hash, int32_t bucket);

// Gives an open object such a hash.
void identity_assign(Ref object, Placing *place, int32_t bucket);

// Counts a young object with that hash as born (+1) or dead (-1).
void identity_tally(uint32_t origin, uint32_t hash, int change);

// A young object is counted from the moment it gets its hash. This takes those counts back, before the ones that are
// still alive are tallied.
void identity_forget_recent(void);

bool identity_origin_is_in_use(uint32_t origin);
