// What every way of searching shares: the path so far, and the judging of each step.
#pragma once

#include "check/common/board.h"
#include "check/common/observer.h"
#include "check/common/options.h"

typedef struct {
    const Launch *launch;
    const CheckOptions *options;
    const SearchObserver *observer; // NULL while known paths are run again
    Mark origin;                    // after hoisting
    Mark root;                      // after the first step
    Moves path;                     // from the origin to the machine's state
    const void *driver;             // the engine whose marks are valid
    void (*step_made)(Move move);   // or NULL. The path's first move may be several steps.
    uint64_t work;                  // a clock for sharing time between engines, in plain transitions
    uint64_t memory_limit;
    uint64_t draws;      // of random numbers
    uint64_t hunt_until; // when the exhaustive search has given up, else 0
    unsigned rank, worker;
    bool is_shared;     // this round, with other workers or ranks
    Statistics *counts; // this worker's, on the board
} Search;

extern Search search;

#define FIRST_MOVE ((Move){.thread = 0, .choice = -1})

// Sets the machine's switches.
void search_configure(const CheckOptions *options);

// Takes the machine to the root, on behalf of `driver`.
void search_rewind(const void *driver);

// Makes a move, and reports an error if it ends in one. True if there is a state to go on from.
bool search_advance(Move move);

// The same for a move that was judged before: nothing is reported, counted or printed.
Stop search_repeat(Move move);

// Judges how the program stopped before the origin, or in a step.
bool search_judge(Stop stop);

// Puts on the board what the present path has left out, if anything.
void search_note_omission(void);

// Appends the state's moves, those of the thread that ran last first unless it gave way. Reports a deadlock.
void search_moves(Moves *moves);

// The second half of that, for the moves from `first` on.
void search_order_moves(Moves *moves, size_t first);

// Turns a move from another path into the one of this state's that is like it. False if there is none.
bool search_adapt(const Moves *moves, Move *move);

// Whether `move` takes the turn from a thread that wanted to keep it. `first` is the state's first move.
bool search_preempts(Move first, Move move);

// Counts a state of the exhaustive search, and tells the observer. False if the path is not to go on.
bool search_note_state(uint64_t parent, bool is_new);
void search_note_end(uint64_t parent);

// Whether the path is at the depth limit, which makes the verdict incomplete.
bool search_is_too_deep(void);

// From the seed and the worker's number. Below `bound`, or any value for 0.
uint64_t search_random(uint64_t bound);

static inline unsigned search_last_thread(void) { return VECTOR_LAST(search.path).thread; }

// Values that survive backtracking would count the paths of several searches, and a listener would see them mixed.
static inline bool search_is_watched(void) {
    return observer_follows_search(search.options->observer) || machine_counts_across_paths() || board->uses_counters;
}
