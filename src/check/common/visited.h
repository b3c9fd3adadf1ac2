// The set of visited states: 96 bits of each fingerprint, and a mask of what has not been explored from it.
//
// Entries are claimed by compare-and-swap, with no lock. The table grows in place, so memory has no peak; workers
// pause for that.
#pragma once

#include "store/fingerprint.h"

typedef struct Visited Visited;

enum { VISITED_MASK_BITS = 31 };

typedef enum { VISIT_NEW, VISIT_KNOWN, VISIT_NO_ROOM } Visit;

// It stays under `limit` bytes.
Visited *visited_open(uint64_t limit, bool for_workers) __attribute__((returns_nonnull));

// These bits of a mask keep the value that they are first stored with.
void visited_fix_bits(Visited *table, uint32_t bits);

// Call before forking them.
void visited_admit_workers(Visited *table, unsigned count);

// A new state is stored with `mask`. A known one keeps the bits that both masks have, and `earlier` gets its old mask.
Visit visited_add(Visited *table, unsigned worker, Fingerprint state, uint32_t mask, uint32_t *earlier);

// Only while one process uses it.
void visited_clear(Visited *table);

uint64_t visited_bytes(const Visited *table);

// An entry, as a checkpoint or another rank gets it.
typedef struct {
    uint64_t high;
    uint32_t low, mask;
} VisitedState;

// Adds states that another table has. Of two masks, one is kept whole, the lesser if there is one: visits that did
// not know of each other may each have left a path to the other, so what they have in common proves nothing.
void visited_merge(Visited *table, unsigned worker, const VisitedState *states, size_t count);

// The rest only while one process uses it.
uint64_t visited_count(const Visited *table);

// Start with `*position` at 0. It gives fewer than `most` only at the end.
size_t visited_read(const Visited *table, uint64_t *position, VisitedState *states, size_t most);

// Grows at once for that many more; entries that come in the order of another table would pile up otherwise.
// False if its limit does not allow it.
bool visited_reserve(Visited *table, uint64_t count);
