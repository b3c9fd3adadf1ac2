#include "runtime/threads/carriers.h"

#include "runtime/assumptions.h"
#include "runtime/threads/guard.h"

static bool holds_monitor(const Thread *thread) {
    for (uint32_t i = 0; i < thread->state.lock_count; i++) {
        if (thread->locks[i].kind != LOCK_EXPLICIT) return true;
    }
    return false;
}

static bool is_pinned(const Thread *thread) {
    uint8_t kind = thread->state.guard.kind;
    return kind == GUARD_MONITOR || kind == GUARD_CLASS || holds_monitor(thread);
}

// For the length of an Object.wait the scheduler adds a carrier.
static bool is_in_object_wait(const ThreadState *state) {
    return (state->guard.kind == GUARD_WAIT_SET && !state->rank) ||
           (state->guard.kind == GUARD_MONITOR && state->midway.stage != STAGE_NONE);
}

static bool keeps_carrier(const Thread *thread, bool is_exact) {
    const ThreadState *state = &thread->state;
    if (!state->is_virtual || is_in_object_wait(state)) return false;
    return holds_monitor(thread) ||
           (is_pinned(thread) && (!is_exact || state->has_attempted) && !guard_holds(thread, &state->guard));
}

static bool are_all_kept(bool is_exact) {
    int kept = 0;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) kept += keeps_carrier(vm.threads[i], is_exact);
    if (kept) assumption_note(ASSUMES_PROCESSORS);
    return kept >= vm.carriers;
}

// It then matters whether a thread has really had to wait, and whom a lock's release wakes.
void carriers_note_wait(void) {
    if (!(vm.facts & FACT_PINNING) && are_all_kept(false))
        action_learn_fact(FACT_PINNING | FACT_THREAD_STATES | FACT_LOCK_QUEUES);
}

bool carriers_are_denied(const Thread *thread) {
    const ThreadState *state = &thread->state;
    bool is_unmounted = thread_is_new(thread) || (state->has_attempted && !is_pinned(thread));
    return is_unmounted && are_all_kept(true);
}
