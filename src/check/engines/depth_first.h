// Depth-first search from the root, whole or within a bound on preemptions. It can be set aside and taken up again.
#pragma once

#include "check/common/visited.h"
#include "machine/machine.h"

enum { UNBOUNDED = -1 };

// A move that is still to be made. For a data choice, all values from its own up to `last_choice`.
typedef struct {
    Move move;
    int32_t last_choice;
    bool preempts;
} Alternative;

// A thread whose next transition need not be tried here, as an earlier branch covers all that follows it.
typedef struct {
    Footprint footprint;
    uint32_t thread;
} Sleeper;

// A state on the current path with a choice of moves, or the last state. The ranges begin where those of the level
// before end.
typedef struct {
    uint64_t outline; // of the state, to check a second run of the path by
    uint32_t depth;   // the length of the path to it
    uint32_t next_alternative, alternatives_end, sleepers_end, marks_end;
    uint8_t preemptions;
    bool has_choice;
} Level;

typedef struct {
    Visited *visited;                     // NULL for no matching
    void (*announce)(VisitedState state); // or NULL; is told what the exhaustive search adds to `visited`
    int bound;
    bool has_sleep_sets;
    bool was_cut;                          // by the bound
    bool is_full;                          // a bounded search found no room for a state
    bool is_on_top;                        // the machine is in the last level's state
    bool is_loaded;                        // its path began in a job
    size_t first_depth, shallowest_return; // the first path's length, and the least since
    Moves path;                            // from the origin, at least to the last level
    size_t dive;                           // levels with a choice since the last return
    VECTOR(Mark) marks;
    VECTOR(Level) levels;
    VECTOR(Alternative) alternatives;
    VECTOR(Sleeper) sleepers;
} DepthFirst;

// Forgets any earlier search, and enters the root.
void depth_first_begin(DepthFirst *engine);

// Searches until `search.work` reaches `until`, or the round halts. False when nothing is left.
bool depth_first_run(DepthFirst *engine, uint64_t until);

// Lends the machine to other engines, and takes it back as it was. Without these, the engine runs its path again.
// False if it has no path to keep.
bool depth_first_set_aside(DepthFirst *engine);
void depth_first_take_up(DepthFirst *engine);

// Whether it has so far varied only the last quarter of a path, so that early choices may never get their turn.
bool depth_first_is_stuck(const DepthFirst *engine);

uint64_t depth_first_bytes(const DepthFirst *engine);

// Forgets the search, and frees its memory.
void depth_first_free(DepthFirst *engine);

static inline size_t open_count(const Level *level) { return level->alternatives_end - level->next_alternative; }

// A bit for each; none for a level that has nothing left to try.
uint32_t depth_first_sleepers(const DepthFirst *engine, const Level *level);
