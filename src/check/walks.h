// Single paths from the root under a random scheduler. They keep no states.
#pragma once

typedef enum {
    WALK_RANDOM, // switches with a fixed chance at each point
    WALK_PCT,    // runs the thread with the highest priority, and lowers it at a few random steps (Burckhardt et al.)
    // As PCT, but only a thread that rests before a plain access is lowered. It then waits there while the others run,
    // so a race that happens-before would predict is met in fact (after Sen's RaceFuzzer), and can be replayed.
    WALK_RACES,
} WalkKind;

void walk_once(WalkKind kind);
