// Exhaustive search that takes the open states by a priority: breadth first, at random, or by a heuristic.
#pragma once

#include "check/common/visited.h"

// Forgets any earlier search, and enters the root.
void best_first_begin(Visited *visited);

// Searches until `search.work` reaches `until`, or the round halts. False when nothing is left.
bool best_first_run(uint64_t until);

uint64_t best_first_bytes(void);
