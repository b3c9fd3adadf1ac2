// Keeps the fingerprint of the machine's state up to date, an epoch at a time.
//
// It has three parts. Objects that exist at the root, and permanent ones, contribute the difference that each logged
// cell makes. Each frame keeps a digest of itself and those below. Young objects are in young.h.
#pragma once

#include "machine/fingerprint/young.h"

typedef struct {
    Fingerprint named, threads, whole;
    size_t root_cells; // the length of the log at the root
    bool is_rooted;
    bool is_settled; // the machine has not run since `whole` was worked out
} HashState;

extern HashState hash_state;

// Starts from the present state.
void state_hash_set_root(void);

// Takes in what this epoch has changed, and begins the next.
void state_hash_end_epoch(void);

static inline Fingerprint state_hash_settle(void) {
    if (!hash_state.is_settled) state_hash_end_epoch();
    return hash_state.whole;
}

// Without the clock, the deadlines and the stalls.
Fingerprint state_hash_timeless(void);

// With the clock and the deadlines as they would be without stalls and ticks.
Fingerprint state_hash_steady(void);

// Without the clock, but with each deadline as far off as it is.
Fingerprint state_hash_forgetful(void);

// Call before the thread runs.
static inline void state_hash_unsettle(Thread *thread) {
    hash_state.is_settled = false;
    thread_log(thread);
    if (thread->state.depth) thread_log_frames(thread, thread->state.depth - 1);
}

// The same fingerprint worked out from the whole log, all frames and the heap, for the test builds to compare.
Fingerprint state_hash_recomputed(void);
