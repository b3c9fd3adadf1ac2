// The search's counts, and what it tells the process that supervises it and gives the verdict.
#pragma once

#include "explore/findings.h"
#include "explore/workers.h"

#include <stdatomic.h>

typedef struct {
    uint64_t runs, paths, mutations;
    uint64_t branches_saved; // shadow_news, when the corpus last grew
    const char *limit;       // that stopped the search; a text with the same address in every process
    uint64_t deal;           // differs between workers
    bool has_failed;         // the input is bad, or a result could not be written
    Error *error;            // which says why
} Progress;

extern Progress progress;

// In shared memory. It is kept fresh, so that a search that is killed still has its counts.
typedef struct {
    Tally tally;
    uint64_t branches_covered, branches, error_count;
    Error inexact;                // the first reason why the search proves nothing, or empty
    atomic_uint failures_in_hand; // that some process is confirming or saving
    // The rest is set when the search ends.
    atomic_bool is_over;
    bool is_exhausted, has_draws;
    const char *limit;
    int forks; // a file in memory, with JSON
} Bulletin;

extern Bulletin *bulletin;

// Before the search is forked.
void bulletin_open(void);

// Whether a limit has been met. Also keeps the bulletin, or a worker's collector, informed.
bool progress_is_halted(void);

// Whether a limit has been met, that on runs included, or no more errors are wanted.
bool progress_must_stop(void);
bool progress_wants_errors(void);

// Of this process.
Tally progress_tally(void);

// Completes the bulletin.
void progress_finish(bool is_exhausted);
