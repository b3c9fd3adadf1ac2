// Keeps a finding's trace within a budget while it grows, by leaving out steps between its opening and its end.
#pragma once

#include "machine/result.h"

// Zero all but the budget. A step weighs one, and one more for each of its events.
typedef struct {
    size_t budget, weight;
} Abridger;

// Whether to trace the next step, of `steps_left`. If not, it is counted as left out.
bool abridger_admits(const Abridger *abridger, Finding *finding, uint64_t steps_left);

// Call it when the trace's last step is complete.
void abridger_weigh(Abridger *abridger, Finding *finding);
