// What the replay files of `check` and `explore` have in common: one JSON object with a kind, a format, the launch,
// the program's classes, and an array of steps, each of which is an array of integers and booleans.
#pragma once

typedef enum { REPLAY_OF_CHECK, REPLAY_OF_EXPLORE, REPLAY_KINDS } ReplayKind;

enum { REPLAY_FORMAT = 1, MOST_STEP_FIELDS = 6 };

typedef struct {
    const char *kind;   // the value of that member
    const char *steps;  // the name of the member that has them
    const char *fields; // of a step: i for an integer of 32 bits, I for one of 64, b for a boolean
    const char *ending; // what follows the object
} ReplayLayout;

static inline const ReplayLayout *replay_layout(ReplayKind kind) {
    static const ReplayLayout layouts[] = {
        [REPLAY_OF_CHECK] = {"cupper check replay", "steps", "iiiII", "\n"},
        [REPLAY_OF_EXPLORE] = {"cupper explore replay", "schedule", "iibbIb", ""},
    };
    return &layouts[kind];
}
