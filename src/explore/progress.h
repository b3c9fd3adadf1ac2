// The search's clock, limits and counts, and the verdict that follows from them.
#pragma once

#include "explore/findings.h"
#include "explore/workers.h"

typedef struct {
    uint64_t runs, paths, mutations;
    const char *limit; // that stopped the search; a literal
} Progress;

extern Progress progress;

// The time limit counts from here, and an interrupt becomes a limit.
void progress_start(void);
double progress_seconds(void);

// Whether a limit has been met. Also keeps the terminal, or a worker's collector, informed.
bool progress_is_halted(void);

// Of this process.
Tally progress_tally(void);

// Sets the result's verdict, reason and statistics.
void progress_conclude(bool is_exhausted, ExploreSummary *summary);
