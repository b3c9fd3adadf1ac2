// Steps that are only tried, and are no part of any path. Nobody hears of them, no value has a shadow, and the clock is
// held meanwhile.
#pragma once

#include "machine/machine.h"
#include "machine/path.h"
#include "runtime/threads/action.h"

typedef struct {
    Mark start;
    LatestMark latest;
    Observers observers;
    Gate gate;
    Omission incomplete;
    __typeof__(vm.output) output;
    const ShadowHooks *shadows;
    Interpreter *interpreter;
    Thread *current;
    Stop stop;
    bool clock_was_held;
} Trial;

// Trials may be nested.
void trial_begin(Trial *trial);

// Puts everything back.
void trial_end(const Trial *trial);

// Moves the clock, and with it all deadlines but those that the program keeps itself.
void trial_shift_clock(int64_t nanoseconds);
