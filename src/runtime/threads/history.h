// How often a thread has had to wait, and for how long it has not.
#pragma once

#include "runtime/threads/clock.h"

// With both, each wait is a step of its own, and the counts are part of the fingerprint.
enum { FACTS_OF_WAIT_COUNTS = FACT_STATISTICS | FACT_THREAD_STATES };

static inline bool history_is_state(void) { return (vm.facts & FACTS_OF_WAIT_COUNTS) == FACTS_OF_WAIT_COUNTS; }

static inline int64_t history_now(void) { return clock_since_epoch() - clock_start(); }

// In nanoseconds.
static inline int64_t history_time_computed(const History *history) {
    int64_t spell = history->is_waiting ? 0 : history_now() - history->resumed_at;
    return history->computed + (spell > 0 ? spell : 0);
}

static inline void history_pause(History *history) {
    history->computed = history_time_computed(history);
    history->is_waiting = true;
}

static inline void history_resume(History *history) {
    history->resumed_at = history_now();
    history->is_waiting = false;
}

static inline void history_count(History *history, GuardKind kind) {
    history->blockings += kind == GUARD_MONITOR;
    history->waits += kind != GUARD_MONITOR && kind != GUARD_CLASS;
}
