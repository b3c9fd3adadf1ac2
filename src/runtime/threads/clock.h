// The guest's time: the host's under `run`, a logical clock in an analysis.
#pragma once

#include "runtime/threads/thread.h"

// A thread that sleeps, reads the clock and sleeps again is taken to be waiting for something until a deadline.
enum { POLLING_NOT, POLLING_SLEPT, POLLING_LOOKED };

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

// A wait of that length has ended. A sleep that is spurious (runtime/threads/guard.h) overtakes the other threads: it
// takes time only if the program reads the clock. False as above.
bool clock_end_wait(Thread *thread, const Guard *guard, int64_t duration, bool times_out);

// The nanoseconds left, as the thread reckons, until a time since 1970.
int64_t clock_until(const Thread *thread, int64_t since_epoch);

// The library's calls keep their deadlines on a clock of the thread's own. This is its state, or 0 outside them.
uint64_t clock_borrowed_state(const Thread *thread);

// Whether a wait has expired on that clock.
bool clock_has_timed_out(const Thread *thread);

// The library call that holds a reading has no more use for it.
static inline void clock_give_back(Thread *thread) { thread->state.clock_frame = 0; }
