// A search over schedules goes in rounds. Each runs under what the earlier ones have learned, and only one that is
// complete and has learned nothing itself proves that there is no error.
#pragma once

#include "machine/machine.h"

// Times are in the search's own units of work.
typedef struct {
    uint64_t start, restart; // the latter is 0 until there is news
} Round;

// Before the first round, and before workers are forked. With `hoists`, rounds learn which initialisers to hoist.
void rounds_open(bool hoists);

// Takes the machine to `origin`, and on through the hoisted initialisers. `renames` says that objects will have other
// names than in the last round.
void round_begin(const Mark *origin, bool renames);

// Whether another round would search less, or more soundly.
bool round_has_news(void);

// News comes in bursts, so a round goes on a little to gather them. True once that is over.
bool round_is_spent(Round *round, uint64_t now);

// Of a round that has nothing left to search.
static inline bool round_proves(void) { return !machine_has_news(); }

// In one of the processes that have shared the round.
void round_end(bool is_last);
