#include "runtime/threads/clock.h"

#include "runtime/native.h"
#include "runtime/threads/time_flow.h"
#include "runtime/traits.h"

#include <time.h>

// An analysis starts at 2020-01-01T00:00:00Z.
#define LOGICAL_EPOCH (INT64_C(1577836800) * 1000000000)

enum { MAX_ADVANCES = 2000, TICK_NANOSECONDS = 1000, PATIENT_READS = 8, MAX_DOUBLINGS = 40 };
enum { USUAL_READINGS = 4, MOST_READINGS = 7 };

// Later ones take no time, or a loop that sleeps until another thread is done would have no last state.
enum { OVERTAKINGS_ON_THE_CLOCK = 8 };

static bool is_logical(void) { return vm.phase != PHASE_RUN; }

static int64_t host_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t clock_now(void) { return is_logical() ? vm.state.now : host_clock(CLOCK_MONOTONIC); }
int64_t clock_since_epoch(void) { return is_logical() ? LOGICAL_EPOCH + vm.state.now : host_clock(CLOCK_REALTIME); }

static int64_t host_start;
static __attribute__((constructor)) void note_start(void) { host_start = host_clock(CLOCK_REALTIME); }
int64_t clock_start(void) { return is_logical() ? LOGICAL_EPOCH : host_start; }

static bool holds_time(const Thread *thread) {
    uint32_t depth = thread->state.clock_frame;
    return depth && depth <= thread->state.depth && thread->frames[depth - 1].flags & FRAME_HOLDS_TIME;
}

uint64_t clock_borrowed_state(const Thread *thread) {
    return holds_time(thread) ? (uint64_t)thread->state.waited * (MOST_READINGS + 1) + thread->state.readings : 0;
}

bool clock_has_timed_out(const Thread *thread) { return holds_time(thread) && thread->state.waited; }

// Some deadline loops spin through their last microsecond.
static int64_t borrowed_time(const Thread *thread) {
    const ThreadState *state = &thread->state;
    int64_t spun = state->readings > USUAL_READINGS ? (state->readings - USUAL_READINGS) * TICK_NANOSECONDS : 0;
    return (vm.state.clock_was_read ? vm.state.now : state->waited) + spun;
}

int64_t clock_until(const Thread *thread, int64_t since_epoch) {
    return since_epoch -
           (phase_is_analysis() && holds_time(thread) ? LOGICAL_EPOCH + borrowed_time(thread) : clock_since_epoch());
}

bool clock_advance_to(int64_t deadline) {
    if (!is_logical() || deadline <= vm.state.now) return true;
    // Far deadlines are common (Long.MAX_VALUE for "never"). They must leave room for time to pass afterwards.
    if (deadline < INT64_MAX / 4 * 3)
        vm.state.now = deadline;
    else if (vm.state.now < INT64_MAX / 2)
        vm.state.now = INT64_MAX / 2;
    if (!phase_backtracks() || !vm.state.clock_was_read || ++vm.state.clock_advances <= MAX_ADVANCES) return true;
    vm_note_incomplete("the program reads the clock, and a path was cut after time had advanced %d times",
                       MAX_ADVANCES);
    return vm_stop(STOP_DISCARD);
}

// The others' deadlines move on with the clock, so that a sleep brings no timeout nearer.
static void postpone_deadlines(int64_t nanoseconds) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Guard *guard = &vm.threads[i]->state.guard;
        if (!guard->timed) continue;
        thread_log(vm.threads[i]);
        if (guard->nanoseconds == INT64_MAX ||
            __builtin_add_overflow(guard->nanoseconds, nanoseconds, &guard->nanoseconds))
            guard->nanoseconds = INT64_MAX;
    }
}

bool clock_end_wait(Thread *thread, const Guard *guard, int64_t duration, bool times_out) {
    ThreadState *state = &thread->state;
    if (guard->timed || guard->kind == GUARD_PERMIT) state->readings = 0;
    if (guard->kind == GUARD_SLEEP && vm.timeouts_last && vm.state.time_was_shown) state->polling = POLLING_SLEPT;
    if (!times_out) return true;
    if (!action_woke_spuriously()) {
        if (holds_time(thread))
            state->waited = duration < INT64_MAX / 2 - state->waited ? state->waited + duration : INT64_MAX / 2;
    } else if (guard->kind == GUARD_SLEEP && vm.state.time_was_shown && guard->nanoseconds > vm.state.now) {
        vm.state.overtakings += vm.state.overtakings <= OVERTAKINGS_ON_THE_CLOCK;
        if (vm.state.overtakings > OVERTAKINGS_ON_THE_CLOCK) return true;
        postpone_deadlines(guard->nanoseconds - vm.state.now);
    } else {
        return true;
    }
    return clock_advance_to(guard->nanoseconds);
}

typedef enum { USE_SEED, USE_DEADLINE, USE_SCHEDULE, USE_ANY } ClockUse;

// A seed is no reading of the time. A deadline in java.util.concurrent lives only as long as the call that made it.
static ClockUse classify(const Thread *thread, uint32_t *outermost) {
    const Method *reader = thread_top(thread)->method;
    if (!reader->owner->in_jdk) return USE_ANY;
    if (reader->traits & TRAIT_SEEDS_BY_CLOCK) return USE_SEED;
    for (*outermost = thread->state.depth; *outermost > 1; --*outermost) {
        if (thread->frames[*outermost - 1].method->traits & TRAIT_STORES_DEADLINES) return USE_SCHEDULE;
        if (!thread->frames[*outermost - 2].method->owner->in_jdk) break;
    }
    return reader->traits & TRAIT_WAITS_BY_CLOCK ? USE_DEADLINE : USE_ANY;
}

// Reading takes time, or a loop that waits for the clock would never end; and more if it is all that the program does.
static bool tick(const Thread *thread) {
    uint32_t site = thread_site(thread);
    vm.state.clock_repeats = site == vm.state.clock_site ? vm.state.clock_repeats + 1 : 0;
    vm.state.clock_site = site;
    uint32_t doublings = vm.state.clock_repeats > PATIENT_READS ? vm.state.clock_repeats - PATIENT_READS : 0;
    return clock_advance_to(vm.state.now + ((int64_t)TICK_NANOSECONDS << (doublings < MAX_DOUBLINGS ? doublings : 0)));
}

// The library's deadlines are kept on a clock of the thread's own, which starts with the call and counts only its own
// timeouts. States then repeat, whatever time passes elsewhere.
static int64_t borrow(Thread *thread, uint32_t outermost) {
    ThreadState *state = &thread->state;
    if (!holds_time(thread) || state->clock_frame != outermost) {
        thread_log_frames(thread, outermost - 1);
        thread->frames[outermost - 1].flags |= FRAME_HOLDS_TIME;
        state->clock_frame = outermost;
        state->waited = state->readings = 0;
    }
    state->readings += state->readings < MOST_READINGS;
    return borrowed_time(thread);
}

// How much time passed before the first reading is no part of the state, so it must not show.
static void start_clock(void) {
    if (phase_backtracks()) {
        postpone_deadlines(-vm.state.now);
        vm.state.now = 0;
    }
    vm.state.clock_was_read = true;
}

static bool show_time(Thread *thread) {
    vm.state.time_was_shown = true;
    vm.state.time_was_kept = vm.state.time_was_kept || time_may_be_kept(thread);
    if (thread->state.polling) thread->state.polling = POLLING_LOOKED;
    if (vm.state.overtakings <= OVERTAKINGS_ON_THE_CLOCK) return true;
    vm_note_incomplete(
        "a path was cut where the program read the clock after more than %d sleeps had overtaken other threads",
        OVERTAKINGS_ON_THE_CLOCK);
    return vm_stop(STOP_DISCARD);
}

bool clock_read(Thread *thread, bool since_epoch, int64_t *nanoseconds) {
    uint32_t outermost = 0;
    ClockUse use = phase_is_analysis() ? classify(thread, &outermost) : USE_SEED;
    if (use >= USE_SCHEDULE || (use == USE_DEADLINE && vm.state.clock_was_read)) {
        if (!action_begin(thread, &(Action){ACTION_CLOCK, VISIBLE_UNLESS_FUSED})) return false;
        if (!vm.state.clock_was_read) start_clock();
        if (use == USE_ANY && !show_time(thread)) return false;
        if (use >= USE_SCHEDULE && !tick(thread)) return false;
    }
    if (use == USE_DEADLINE)
        *nanoseconds = borrow(thread, outermost) + (since_epoch ? LOGICAL_EPOCH : 0);
    else
        *nanoseconds = since_epoch ? clock_since_epoch() : clock_now();
    return true;
}
