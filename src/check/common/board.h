// What the processes of one search tell each other: when to stop, why the verdict is incomplete, and their counts.
#pragma once

#include "base/error.h"
#include "base/shared_memory.h"
#include "machine/result.h"

enum { MAX_WORKERS = 1024 };

// Why a round ends. A greater one overrides a lesser.
typedef enum {
    HALT_NONE,
    HALT_PAUSE,    // for a checkpoint; the round then goes on, with new workers
    HALT_COMPLETE, // nothing is left to explore
    HALT_RESTART,  // something was learned
    HALT_FULL,     // the exhaustive search has used up its memory
    HALT_SEARCH,   // an error, a limit, or bad input
} Halt;

typedef struct {
    uint64_t ends, timely_ends; // of the program; the latter with no timeout that came early
    uint64_t undecided_leaves;  // see check/common/cycles.h
} RoundCounts;

typedef struct {
    char padding[128]; // so that no two workers write to one cache line
    Statistics counts;
    uint64_t random_runs, cut_runs; // the latter are those that did not reach the program's end
    uint64_t partial_paths;         // some behaviour was left out of these, so no bound on preemptions is proved
    RoundCounts round;
} WorkerCounts;

typedef struct {
    atomic_int halt;
    atomic_flag lock;
    Error reason;              // the first, or empty; after a limit also the first that is none
    atomic_int cause;          // the greatest Cause so far
    Error bad_input;           // or empty
    atomic_uint error_count;   // of distinct ones
    atomic_int proven_bounds;  // no error has fewer preemptions than this
    atomic_bool is_exhaustive; // the last round left nothing out but what `reason` names
    bool has_unchecked_race;   // the search has ended before its weak rounds
    atomic_uint worker_count;  // the most so far
    atomic_bool is_stopping;   // a checkpoint is to be saved, and the search to end
    atomic_bool is_cancelled;  // by the time limit or a signal
    atomic_int grace;          // seconds that the search needs to stop by itself, beyond the usual
    atomic_bool uses_counters; // Verify's, which last across paths; one worker then searches alone
    atomic_bool has_served;    // this rank followed rank 0 to the end
    WorkerCounts other_ranks;
    WorkerCounts workers[MAX_WORKERS];
} Board;

extern Board *board;

void board_open(void);
void board_halt(Halt halt);
static inline Halt board_halted(void) { return (Halt)atomic_load_explicit(&board->halt, memory_order_relaxed); }

// Clears any halt but HALT_SEARCH, and the counts that are for one round.
void board_begin_round(void);

void board_note_cause(Cause cause, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define board_note_incomplete(...) board_note_cause(CAUSE_OTHER, __VA_ARGS__)

// Starts the round again, for one worker alone: each had its own copy of the counters.
void board_note_counters(void);

// Before anything else is printed.
void board_erase_progress(void);

void board_add_counts(WorkerCounts *sum, const WorkerCounts *more);

// Over all workers.
WorkerCounts board_counts(void);
Statistics board_statistics(void);
uint64_t board_random_runs(void);
