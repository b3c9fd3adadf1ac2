// Shares the search's time between its engines, by what each has found lately.
#pragma once

#include <stdbool.h>

typedef enum {
    ENGINE_TREE,     // covers every path in the end; only this one proves
    ENGINE_HAVOC,    // random changes
    ENGINE_OPERANDS, // puts into an input what it was compared with
    ENGINE_FLIPS,    // solves for single branches that no run has taken
    ENGINE_COUNT,
} Engine;

// The engine whose turn it is, of those that have a bit in `ready`. The tree is worth more while it `may_prove`.
Engine shares_next(unsigned ready, bool may_prove);

// `found` counts new branches and errors.
void shares_charge(Engine engine, double seconds, double found);
