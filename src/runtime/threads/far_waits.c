#include "runtime/threads/far_waits.h"

#include "runtime/threads/clock.h"
#include "runtime/threads/guard.h"

// About four seconds. Shorter waits are mostly meant to expire.
#define NEAREST (INT64_C(1) << 32)

// Until the clock is read, states match whatever the time, and only the deadlines tell how much has passed.
static bool applies(void) {
    return vm.state.clock_was_read && vm.timeouts_last && vm.reducing && !(vm.facts & FACT_EXACT_DEADLINES) &&
           vm.revision >= REVISION_PLATFORM;
}

static int64_t magnitude_at(int64_t now, int64_t deadline) {
    if (deadline < NEAREST || deadline == INT64_MAX) return 0;
    int64_t magnitude = INT64_C(1) << (63 - __builtin_clzll((uint64_t)deadline));
    return now < magnitude / 2 - vm.stall ? magnitude : 0;
}

int64_t far_wait_magnitude(int64_t deadline) { return applies() ? magnitude_at(vm.state.now, deadline) : 0; }

static bool comes_near(int64_t later, int64_t deadline) {
    return magnitude_at(vm.state.now, deadline) && !magnitude_at(later, deadline);
}

// Whether a far deadline of any size would.
static bool any_comes_near(int64_t later) {
    for (uint64_t deadline = NEAREST; deadline < INT64_MAX; deadline *= 2) {
        if (comes_near(later, (int64_t)deadline)) return true;
    }
    return false;
}

void far_waits_watch(int64_t later, int64_t ended) {
    if (later < NEAREST / 2 - vm.stall || vm.clock_is_held || !applies()) return;
    bool is_near = comes_near(later, ended);
    for (uint32_t i = 0; i < vm.state.thread_count && !is_near; i++) {
        const Guard *guard = &vm.threads[i]->state.guard;
        // Between two waits of one library call, its deadline is in no guard.
        is_near = guard->timed ? comes_near(later, guard->nanoseconds)
                               : clock_counts_waits(vm.threads[i]) && any_comes_near(later);
    }
    if (is_near) action_learn_fact(FACT_EXACT_DEADLINES);
}
