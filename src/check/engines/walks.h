// Single paths from the root under a random scheduler. They take no marks, and only a few fingerprints.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    WALK_RANDOM, // switches to any thread, more or less often
    WALK_PCT,    // runs threads by priority, and changes that at a few points (Burckhardt et al.)
    WALK_POS,    // partial-order sampling: each next action has a priority, drawn again after a conflict (Yuan et al.)
} WalkKind;

// Runs to the program's end. False if it was given up after `most_work`.
bool walk_once(WalkKind kind, uint64_t most_work);
