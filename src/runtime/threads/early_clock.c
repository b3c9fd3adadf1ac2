#include "runtime/threads/early_clock.h"

#include "runtime/threads/clock.h"

enum { PATIENT_READS = 8, MAX_DOUBLINGS = 40, OVERTAKINGS_ON_THE_CLOCK = 8 };

void early_clock_tick(const Thread *thread) {
    EarlyClock *early = &vm.state.early_clock;
    uint32_t site = thread_site(thread);
    early->repeats = site == early->site ? early->repeats + 1 : 0;
    early->site = site;
    uint32_t doublings = early->repeats > PATIENT_READS ? early->repeats - PATIENT_READS : 0;
    clock_advance_to(vm.state.now + (MICROSECOND << (doublings < MAX_DOUBLINGS ? doublings : 0)));
}

void early_clock_overtake(const Guard *guard) {
    EarlyClock *early = &vm.state.early_clock;
    if (!vm.state.time_was_shown || guard->nanoseconds <= vm.state.now ||
        early->overtakings == OVERTAKINGS_ON_THE_CLOCK)
        return;
    early->overtakings++;
    for (uint32_t i = 0; i < vm.state.thread_count; i++)
        clock_postpone(vm.threads[i], guard->nanoseconds - vm.state.now);
    clock_advance_to(guard->nanoseconds);
}
