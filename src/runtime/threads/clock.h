// The guest's time: the host's under `run`, a logical clock in an analysis.
//
// Computing takes no time. The logical clock moves when a wait expires, by a tick at each reading, and by a passage
// (machine/idling.h). Time that goes by while a thread could run is a stall, and a path has an allowance of those.
#pragma once

#include "runtime/vm.h"

#define MICROSECOND INT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)

// A wait this long never expires. It is a little under a day, since a loop asks again for what is left of its time.
#define ENDLESS_WAIT ((24 * 60 - 1) * 60000 * MILLISECOND)

// Nanoseconds on the clock that deadlines use. Not a read by the program.
int64_t clock_now(void);

// What the program sees: monotonic, or since 1970. False if the transition ended.
bool clock_read(Thread *thread, bool since_epoch, int64_t *nanoseconds);

// Nanoseconds since 1970, unseen by the scheduler.
int64_t clock_since_epoch(void);

// The same, to store where the program can find it.
int64_t clock_stamp(void);

// What System.nanoTime would give in an analysis, likewise.
int64_t clock_uptime(void);

// Since 1970, when the program started.
int64_t clock_start(void);

// When a wait that begins now expires; INT64_MAX for never.
int64_t clock_deadline(int64_t duration);

// It decides how a difference of two readings in milliseconds is rounded. In units of the shortest wait, so that a few
// ticks do not count.
int64_t clock_place_in_millisecond(int64_t time);

// Sets the logical clock, if that is later.
void clock_advance_to(int64_t deadline);

// Up to when no thread but `except`, which may be NULL, has anything to do.
int64_t clock_idle_until(const Thread *except);

// Whether a wait of that length is too long to expire by stalls alone.
static inline bool clock_outlasts_stalls(int64_t nanoseconds) {
    return vm.timeouts_last && nanoseconds > 0 && nanoseconds >= vm.stall;
}

// Whether the path may still be stalled for that long.
static inline bool clock_allows_stall(int64_t nanoseconds) {
    return nanoseconds <= 0 || nanoseconds < vm.stall - vm.state.stalled;
}

// Whether the only thread's timed wait expires within its step. Otherwise the search gets to see the state first.
bool clock_hurries_lone_wait(const Thread *thread);

// A wait of that length has ended. False if the path is cut, because time has advanced too often.
bool clock_end_wait(Thread *thread, const Guard *guard, int64_t duration, bool times_out);

// The same in two halves, for a timed wait that another thread ends: when it does, which gives the time left, and when
// the waiter goes on.
int64_t clock_cut_wait_short(const Thread *waiter);
void clock_count_wait(Thread *waiter, int64_t nanoseconds);

// Lets time go by while threads run.
void clock_pass(const Thread *thread, int64_t nanoseconds, bool is_stall);

// Moves the thread's deadline, if it has one.
void clock_postpone(Thread *thread, int64_t nanoseconds);

// The nanoseconds left, as the thread reckons, until a time since 1970.
int64_t clock_until(const Thread *thread, int64_t since_epoch);

// The library's calls keep their deadlines on a clock of the thread's own. This is its state, or 0 outside them.
uint64_t clock_borrowed_state(const Thread *thread);

// Whether the thread is in such a call, so that it matters how long a wait has taken.
bool clock_counts_waits(const Thread *thread);

// Whether a wait has expired on that clock.
bool clock_has_timed_out(const Thread *thread);

// The library call that holds a reading has no more use for it.
static inline void clock_give_back(Thread *thread) { thread->state.clock_frame = 0; }
