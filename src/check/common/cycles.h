// Where the exhaustive searches look for sinks: for threads that only go round, so that time must pass, and for hangs.
//
// They look at the leaves of their tree, the visits from which they take no step. Every step from a sink stays in it,
// and the tree is finite, so each sink that a search enters has a leaf. That holds with sleep sets, and however
// workers, ranks and checkpoints share the tree out. What a leaf leads to is then searched on the spot, with no short
// cut that could hide a cycle (machine/region.h).
#pragma once

#include "machine/machine.h"

// Call at a leaf. `asker` names the search, which is told of each sink once. True if it must go on with `passage`.
bool cycles_examine_leaf(uint64_t asker, Move *passage);

// Beside a periodic task that reads the clock no state recurs, and a path has no leaf. Call after each step.
void cycles_examine_long_wait(void);

// Call when a round has nothing left to explore. If some sink was too large to look through, it asks for another round.
void cycles_conclude_round(void);
