// The deadlines that the JDK's timers and scheduled pools keep in their tasks.
#pragma once

#include <stdint.h>

// Moves those that the threads can reach along with the clock, which has just moved that far. One that is overdue
// becomes due now, so that two states which differ only in the time become equal.
void stored_deadlines_shift(int64_t nanoseconds);
