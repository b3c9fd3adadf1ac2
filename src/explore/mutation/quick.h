// Runs a specimen from the warm start. Such a run proves nothing, and leaves no trace in the search for a proof.
#pragma once

#include "explore/execute.h"
#include "explore/mutation/specimen.h"

typedef struct {
    Ending ending; // ENDING_HALTED if it started a thread
    uint64_t cost; // in instructions, with an allowance for what natives do
} QuickRun;

// With `hides_coverage`, these runs leave no marks in shadow_coverage.
void quick_open(bool hides_coverage);

// Call before a series of runs, and after it. No other run may be made in between.
void quick_begin(void);
void quick_end(void);

// Without terms, and counts the edges. Leaves the input in `path.input`, and the machine where the run ended.
QuickRun quick_run(const Specimen *specimen, uint64_t patience);

// The same, but it goes on from the present state, in which the input has not been used.
QuickRun quick_run_from_here(const Specimen *specimen, uint64_t patience);

// With terms. Only `observer` hears of the branches.
QuickRun quick_run_with_terms(const Specimen *specimen, uint64_t patience, ShadowObserver observer, bool from_here);

// Goes on from the present state for as long as the run does not depend on its input.
void quick_skip_prelude(const Specimen *specimen, uint64_t patience);

// Gives the guest the specimen's files and arguments, as a run does first.
void quick_provide(const Specimen *specimen);

// A hash of the place of the frame, which may be NULL, and of its nearest callers. It tells a helper's uses apart.
uint64_t quick_calling_context(const Thread *thread, const Frame *frame);
