// Tries to show that no input fails, where the search has too many paths to run them all. See docs/proving.md.
#pragma once

#include "machine/launch.h"

typedef enum {
    PROOF_AUTO, // once the search has gone on for a moment, or has ended without an answer
    PROOF_FIRST,
    PROOF_NEVER,
} ProofTime;

extern ProofTime proof_time;

// Takes what the machine was opened with, which must stay valid. Call it before the search is forked.
void proof_open(const Launch *guest);

// Call between runs, and once more when no work is left. Makes its one try if that is due. True if no input fails and
// no more runs are wanted.
bool proof_try(bool has_work);

// In any process.
bool proof_was_found(void);
