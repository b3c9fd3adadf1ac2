// Where the exhaustive searches look for sinks: for threads that only go round, so that time must pass, and for hangs.
//
// They look at the leaves of their tree, the visits from which they take no step. Every step from a sink stays in it,
// and the tree is finite, so each sink that a search enters has a leaf. That holds with sleep sets, and however
// workers, ranks and checkpoints share the tree out. What a leaf leads to is then searched on the spot, with no short
// cut that could hide a cycle (machine/region.h).
//
// A leaf at a known state can be passed over if that state was first met no higher in the tree: go on from that visit
// instead. The depth then rises at each step, which it cannot do for ever. So a program without cycles seldom pays.
// A depth-first search that is alone can also pass over a state that is no longer on its path, since it has been
// through all below that already. A program without cycles then has no such leaf to look at.
#pragma once

#include "check/common/search.h"
#include "check/common/visited.h"

// The exhaustive searches store a state's depth in the upper bits of its mask.
enum { DEPTH_SHIFT = 19, GREATEST_DEPTH = (1 << (VISITED_MASK_BITS - DEPTH_SHIFT)) - 1 };
enum { MAY_BE_PARTIAL = 1 << (DEPTH_SHIFT - 1), SLEEPING_THREADS = DEPTH_SHIFT - 1 }; // the bits below those
enum { DEPTH_BITS = GREATEST_DEPTH << DEPTH_SHIFT };

static inline uint32_t cycles_depth_bits(void) {
    return (search.path.count < GREATEST_DEPTH ? (uint32_t)search.path.count : GREATEST_DEPTH) << DEPTH_SHIFT;
}

// Of a known state, by the mask that it is stored with.
static inline bool cycles_may_close(uint32_t stored) { return stored >> DEPTH_SHIFT < search.path.count; }

// Call at a leaf. `asker` names the search, which is told of each sink once. True if it must go on with `passage`.
bool cycles_examine_leaf(uint64_t asker, Move *passage);

// Beside a periodic task that reads the clock no state recurs, and a path has no leaf. Call after each step.
// True if this round has no use for the rest of the path.
bool cycles_examine_long_wait(void);

// Call when a round has nothing left to explore. If some sink was too large to look through, it asks for another round.
void cycles_conclude_round(void);
