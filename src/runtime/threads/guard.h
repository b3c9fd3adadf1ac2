// Whether a thread that waits can go on.
#pragma once

#include "runtime/threads/action.h"
#include "runtime/threads/carriers.h"
#include "runtime/threads/early_clock.h"

bool guard_holds(const Thread *thread, const Guard *guard);

// In the real code that some guards stand for, the thread would park, and so use up a permit meant for something else.
bool thread_would_lose_permit(const Thread *thread);

// Whether the thread's next action can complete, leaving timeouts aside.
bool thread_can_run(const Thread *thread);

static inline bool guard_can_expire(const Guard *guard) {
    return guard->timed && (guard->nanoseconds != INT64_MAX || !phase_is_analysis() || clock_is_early());
}

static inline bool thread_can_time_out(const Thread *thread) {
    return guard_can_expire(&thread->state.guard) && !thread->state.is_suspended && !thread_lacks_carrier(thread);
}

// Whether its time is up.
static inline bool thread_is_due(const Thread *thread) {
    return thread_can_time_out(thread) && thread->state.guard.nanoseconds <= vm.state.now;
}

bool thread_is_interrupted(const Thread *thread);

// For an action that depends on the thread's interrupt flag.
Touch interrupt_flag_of(const Thread *thread, unsigned mode);

static inline int64_t milliseconds_to_nanoseconds(int64_t milliseconds) {
    return milliseconds > INT64_MAX / 1000000 ? INT64_MAX : milliseconds * 1000000;
}
