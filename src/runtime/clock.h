// The guest's time: the host's under `run`, a logical clock in an analysis.
#pragma once

#include "runtime/thread.h"

// Nanoseconds on the clock that deadlines use. Not a read by the program.
int64_t clock_now(void);

// What the program sees: monotonic, or since 1970. False if the transition ended.
bool clock_read(Thread *thread, bool since_epoch, int64_t *nanoseconds);

// Nanoseconds since 1970, unseen by the scheduler.
int64_t clock_since_epoch(void);

// The same, when the program started.
int64_t clock_start(void);

// A timeout fired or a sleep ended. False if that passes the bound on such steps, which discards the path.
bool clock_advance_to(int64_t deadline);

// Whether the program holds a reading, so that the clock is part of its state.
bool clock_is_observed(void);
