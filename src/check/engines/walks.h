// Single paths from the root under a random scheduler. They keep no states.
#pragma once

typedef enum {
    WALK_RANDOM, // switches with a fixed chance at each point
    WALK_PCT,    // runs the thread with the highest priority, and lowers it at a few random steps (Burckhardt et al.)
} WalkKind;

void walk_once(WalkKind kind);
