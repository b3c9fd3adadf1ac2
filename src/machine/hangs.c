// Whether the run can still end from the present state, on any schedule and with any timeouts.
#include "machine/other_times.h"
#include "machine/region.h"
#include "machine/trial.h"
#include "machine/work_watch.h"
#include "runtime/threads/clock.h"

// Of the sink in which the machine is.
static bool works(Scope scope) {
    work_watch_begin();
    return region_close(&scope) != REGION_CLOSED || work_watch_has_seen_any();
}

// With the clock in the state, the first rounds of a loop may differ from the later ones. The state is then not in the
// sink itself, and it is enough that nothing leads out.
static Extent find_closed_sink(Scope *scope, Region *region) {
    Fingerprint key = region_key(scope);
    Scope whole = *scope;
    Mark start;
    machine_mark(&start);
    Extent extent = region_find_sink(scope, region);
    if (extent != REGION_CLOSED || region_sink_has(region, key)) return extent;
    if (!vm.state.clock_was_read) return REGION_OPEN;
    machine_undo(&start);
    region_free(region);
    extent = region_close(&whole);
    scope->has_left_out |= whole.has_left_out;
    whole = (Scope){ALL_THREADS, true, .budget = whole.budget};
    return extent == REGION_CLOSED ? region_find_sink(&whole, region) : extent;
}

// The sink was found with the clock held. A loop may wait for a deadline, or for a certain second or hour, so it is
// tried at the last time that counts, and at others.
static Extent outlasts_time(Scope *scope, size_t size) {
    if (!region_come_to_rest()) return REGION_OPEN;
    Extent extent = region_outlasts(scope, ENDLESS_WAIT, true);
    if (extent == REGION_CLOSED) extent = region_outlasts_tour(scope);
    int64_t later = 0;
    return extent == REGION_CLOSED ? other_times_try(scope, size, ENDLESS_WAIT, &later) : extent;
}

Reply machine_find_hang(Inquiry inquiry, bool is_at_leaf, Hang *hang) {
    bool needs_runner = is_at_leaf && vm.state.clock_was_read;
    uint64_t time = vm.state.clock_was_read ? (uint64_t)vm.state.now * 2 + needs_runner : 0;
    Scope scope = {ALL_THREADS, true, inquiry.asker ? hash_pair(~inquiry.asker, time) | 1 : 0, needs_runner,
                   .budget = inquiry.budget};
    if (!region_may_close(&scope)) return REPLY_NO;
    Region region;
    Trial trial;
    trial_begin(&trial);
    Extent extent = find_closed_sink(&scope, &region);
    if (extent == REGION_CLOSED) region_retire_sink(&scope, &region);
    scope.budget = 2 * inquiry.budget;
    if (extent == REGION_CLOSED && region.reads_clock)
        extent = outlasts_time(&scope, region.states.count - region.sink);
    if (extent == REGION_CLOSED) *hang = (Hang){works(scope), !scope.has_left_out && !vm.spurious_wakeups};
    trial_end(&trial);
    region_free(&region);
    return extent == REGION_CLOSED ? REPLY_YES : extent == REGION_TOO_LARGE ? REPLY_UNKNOWN : REPLY_NO;
}
