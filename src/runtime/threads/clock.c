#include "runtime/threads/clock.h"

#include "base/files.h"
#include "runtime/assumptions.h"
#include "runtime/classes/test_frameworks.h"
#include "runtime/native.h"
#include "runtime/observers.h"
#include "runtime/ordering/edges.h"
#include "runtime/threads/early_clock.h"
#include "runtime/threads/far_waits.h"
#include "runtime/threads/guard.h"
#include "runtime/threads/instants.h"
#include "runtime/threads/loops.h"
#include "runtime/threads/time_flow.h"
#include "runtime/traits.h"

#include <time.h>

// An analysis starts at 2020-01-01T00:00:00Z, on a machine that has been up for eleven days.
#define LOGICAL_EPOCH (INT64_C(1577836800) * 1000000000)
#define LOGICAL_UPTIME (INT64_C(1000000) * 1000000000)

// Linux lets no wait take less. It bounds how often a loop of tiny waits can go round within some time.
#define SHORTEST_EXPIRY (50 * MICROSECOND)

// Once the program reads the clock, a loop round a timed wait has no last state.
enum { MOST_EARLY_EXPIRIES = 2000, MOST_EXPIRIES = 100000, HURRIED_EXPIRIES = 60 };
enum { HURRIED_READINGS = 1 << 8, HURRIED_EARLY_READINGS = 1 << 20 };
enum { USUAL_READINGS = 4, MOST_READINGS = 7, MOST_UNTICKED_READINGS = 1000 };

static bool is_logical(void) { return vm.phase != PHASE_RUN; }

static int64_t host_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t clock_now(void) { return is_logical() ? vm.state.now : host_clock(CLOCK_MONOTONIC); }
int64_t clock_since_epoch(void) { return is_logical() ? LOGICAL_EPOCH + vm.state.now : host_clock(CLOCK_REALTIME); }

int64_t clock_stamp(void) { return instants_escape(), clock_since_epoch(); }

int64_t clock_uptime(void) { return vm.state.now + LOGICAL_UPTIME; }

static int64_t host_start;
static __attribute__((constructor)) void note_start(void) { host_start = host_clock(CLOCK_REALTIME); }
int64_t clock_start(void) { return is_logical() ? LOGICAL_EPOCH : host_start; }

static bool holds_time(const Thread *thread) {
    uint32_t depth = thread->state.clock_frame;
    return depth && depth <= thread->state.depth && thread->frames[depth - 1].flags & FRAME_HOLDS_TIME;
}

uint64_t clock_borrowed_state(const Thread *thread) {
    const ThreadState *state = &thread->state;
    return holds_time(thread)
               ? ((uint64_t)state->waited * 2 + state->has_timed_out) * (MOST_READINGS + 1) + state->readings
               : 0;
}

bool clock_counts_waits(const Thread *thread) { return holds_time(thread) && vm.revision >= REVISION_PLATFORM; }

bool clock_has_timed_out(const Thread *thread) { return holds_time(thread) && thread->state.has_timed_out; }

// The program may hand the library a date, but never a reading of the monotonic clock.
static bool lends_true_time(bool since_epoch) { return vm.state.clock_was_read && (since_epoch || clock_is_early()); }

// Some deadline loops spin through their last microsecond.
static int64_t borrowed_time(const Thread *thread, bool since_epoch) {
    const ThreadState *state = &thread->state;
    int64_t spun = state->readings > USUAL_READINGS ? (state->readings - USUAL_READINGS) * MICROSECOND : 0;
    return (lends_true_time(since_epoch) ? vm.state.now : state->waited) + spun;
}

int64_t clock_until(const Thread *thread, int64_t since_epoch) {
    return since_epoch - (phase_is_analysis() && holds_time(thread) ? LOGICAL_EPOCH + borrowed_time(thread, true)
                                                                    : clock_since_epoch());
}

int64_t clock_deadline(int64_t duration) {
    int64_t deadline = 0;
    if (duration < ENDLESS_WAIT || !phase_is_analysis() || clock_is_early())
        return __builtin_add_overflow(duration, clock_now(), &deadline) ? INT64_MAX : deadline;
    assumption_note(ASSUMES_ENDLESS_WAITS);
    return INT64_MAX;
}

int64_t clock_place_in_millisecond(int64_t time) {
    return (time + SHORTEST_EXPIRY / 2) % MILLISECOND / SHORTEST_EXPIRY;
}

static void move_on(int64_t nanoseconds) {
    vm.state.unticked_readings = 0;
    far_waits_watch(vm.state.now + nanoseconds, 0);
    vm.state.now += nanoseconds;
}

void clock_advance_to(int64_t deadline) {
    if (!is_logical() || deadline <= vm.state.now) return;
    vm.state.unticked_readings = 0;
    far_waits_watch(deadline, deadline);
    // A far deadline must leave room for time to pass afterwards.
    if (deadline < INT64_MAX / 4 * 3)
        vm.state.now = deadline;
    else if (vm.state.now < INT64_MAX / 2)
        vm.state.now = INT64_MAX / 2;
}

int64_t clock_idle_until(const Thread *except) {
    int64_t until = INT64_MAX;
    FOR_EACH_LIVE (i) {
        if (until <= vm.state.now) break;
        const Thread *thread = vm.threads[i];
        if (thread == except) continue;
        if (thread_can_run(thread)) return vm.state.now;
        if (thread_can_time_out(thread) && thread->state.guard.nanoseconds < until)
            until = thread->state.guard.nanoseconds;
    }
    return until > vm.state.now ? until : vm.state.now;
}

void clock_postpone(Thread *thread, int64_t nanoseconds) {
    Guard *guard = &thread->state.guard;
    if (!guard->timed || guard->nanoseconds == INT64_MAX) return;
    thread_log(thread);
    if (__builtin_add_overflow(guard->nanoseconds, nanoseconds, &guard->nanoseconds)) guard->nanoseconds = INT64_MAX;
}

// Under `--timeouts any` only an overrun comes out of the allowance, but a report still says what the path took.
static void stall_for(int64_t nanoseconds, bool is_charged, bool is_drift) {
    VmState *state = &vm.state;
    if (__builtin_add_overflow(state->held_up, nanoseconds, &state->held_up)) state->held_up = INT64_MAX;
    if (!is_charged || clock_is_early()) return;
    state->stalled += nanoseconds;
    state->lateness += nanoseconds;
    if (is_drift) state->drift += nanoseconds;
}

static void tell_observers(const Thread *thread, TimeEvent event) {
    if (UNLIKELY(observers.want_instructions)) OBSERVERS_TELL(time_passes, thread, event);
}

void clock_pass(const Thread *thread, int64_t nanoseconds, bool is_stall) {
    if (is_stall) stall_for(nanoseconds, vm.timeouts_last, false);
    move_on(nanoseconds);
    vm.state.timed_out_early |= is_stall && !vm.timeouts_last && vm.state.live_threads > 1;
    vm.state.work.spent = vm.state.work.total;
    edge_catch_all_up();
    tell_observers(thread, (TimeEvent){TIME_PASSES, nanoseconds, is_stall ? nanoseconds : 0});
}

// Otherwise a loop round a wait comes back to a state that the search knows.
static bool expiries_count(void) { return vm.state.clock_was_read || vm.phase == PHASE_PRELUDE; }

bool clock_hurries_lone_wait(const Thread *thread) {
    if (!vm.is_checking || clock_is_early() || vm.phase == PHASE_HOST_CALL) return true;
    bool is_watched = vm.state.expiries >= HURRIED_EXPIRIES || (vm.clock_is_held && vm.state.clock_was_read);
    return !is_watched || !(thread_loops(thread) & LOOP_MAY_RECUR);
}

static bool count_expiry(bool is_early) {
    VmState *state = &vm.state;
    if (!expiries_count() || vm.clock_is_held) return true;
    state->expiries++;
    state->early_expiries += is_early && !vm.timeouts_last;
    state->may_overrun = vm.is_checking && state->time_was_shown;
    if (!phase_backtracks() || (state->expiries <= MOST_EXPIRIES && state->early_expiries <= MOST_EARLY_EXPIRIES))
        return true;
    vm_note_bound("the program reads the clock, and a path was cut after time had advanced %d times",
                  state->expiries > MOST_EXPIRIES ? MOST_EXPIRIES : MOST_EARLY_EXPIRIES);
    return vm_stop(STOP_DISCARD);
}

static bool expire(Thread *thread, const Guard *guard, int64_t duration) {
    int64_t now = vm.state.now, end = guard->nanoseconds, idle_until = clock_idle_until(thread);
    bool is_early = end > idle_until, is_sleep = guard->kind == GUARD_SLEEP;
    if (end > now && end - now < SHORTEST_EXPIRY && !clock_is_early()) end = now + SHORTEST_EXPIRY;
    // A program that reads the clock can tell one stall from another, unless they are tiny and in a loop that does not.
    bool is_drift = !vm.state.time_was_shown || (end - idle_until < MILLISECOND && !thread->state.has_read_clock);
    thread->state.has_read_clock = false;
    if (is_early) stall_for(end - idle_until, vm.timeouts_last, is_drift);
    if (end > now) vm.state.work.spent = vm.state.work.total;
    vm.state.timed_out_early |= is_early && !is_sleep && !vm.timeouts_last;
    clock_advance_to(end);
    tell_observers(thread,
                   (TimeEvent){is_sleep ? TIME_SLEPT : TIME_TIMED_OUT, duration, is_early ? end - idle_until : 0});
    return clock_is_early() || count_expiry(is_early);
}

static void count_as_waited(ThreadState *state, int64_t nanoseconds) {
    if (nanoseconds > 0)
        state->waited = nanoseconds < INT64_MAX / 2 - state->waited ? state->waited + nanoseconds : INT64_MAX / 2;
}

// Of the library's waits, only this one tells its caller how much time was left.
static bool tells_time_left(const Thread *thread) {
    for (const Frame *frame = thread_top(thread); frame > thread->frames && frame->method->owner->in_jdk; frame--) {
        if (frame->method->name == SYMBOL("awaitNanos"))
            return !text_starts_with(frame[-1].method->owner->name, "java/util/concurrent/");
    }
    return false;
}

// Where time is no part of the state, none has passed.
static int64_t time_left(const Thread *waiter, const Guard *guard) {
    if (!guard->timed) return 0;
    if (guard->nanoseconds == INT64_MAX || (!vm.timeouts_last && !vm.state.clock_was_read)) return INT64_MAX;
    if (far_wait_magnitude(guard->nanoseconds) && tells_time_left(waiter)) action_learn_fact(FACT_EXACT_DEADLINES);
    return guard->nanoseconds > clock_now() ? guard->nanoseconds - clock_now() : 0;
}

int64_t clock_cut_wait_short(const Thread *waiter) { return time_left(waiter, &waiter->state.guard); }

void clock_count_wait(Thread *waiter, int64_t nanoseconds) {
    if (clock_counts_waits(waiter)) count_as_waited(&waiter->state, nanoseconds);
}

bool clock_end_wait(Thread *thread, const Guard *guard, int64_t duration, bool times_out) {
    ThreadState *state = &thread->state;
    if (guard->timed || guard->kind == GUARD_PERMIT) state->readings = 0;
    if (!guard->timed || !is_logical()) return true;
    if (times_out && !action_woke_spuriously()) {
        if (holds_time(thread)) count_as_waited(state, duration), state->has_timed_out |= duration > 0;
        return expire(thread, guard, duration);
    }
    if (clock_is_early()) {
        if (!times_out || guard->kind != GUARD_SLEEP) return true;
        stall_for(duration, false, false);
        early_clock_overtake(guard);
        tell_observers(thread, (TimeEvent){TIME_SLEPT, duration, duration});
    } else if (holds_time(thread) && duration > 0) {
        count_as_waited(state, duration - time_left(thread, guard));
    }
    return true;
}

typedef enum { USE_SEED, USE_REPORT, USE_DEADLINE, USE_SCHEDULE, USE_ANY } ClockUse;

// JUnit times each test for its reports. Its assertions and rules are in other packages, and see the real clock.
static bool is_for_test_report(const Thread *thread) {
    static const char *const reporters[] = {"org/junit/runner/Result", "org/junit/platform/",
                                            "org/opentest4j/reporting/"};
    const Frame *frame = thread_top(thread);
    while (frame > thread->frames && frame->method->owner->in_jdk) frame--;
    for (size_t i = 0; i < COUNT_OF(reporters); i++) {
        if (text_starts_with(frame->method->owner->name, reporters[i])) return true;
    }
    // So does TestNG, whose timeouts are in one class.
    return class_is_of_testng(frame->method->owner) && !strstr(frame->method->owner->name, "/MethodInvocationHelper");
}

// A seed is no reading of the time. A deadline in java.util.concurrent lives only as long as the call that made it.
static ClockUse classify(const Thread *thread, uint32_t *outermost) {
    const Method *reader = thread_top(thread)->method;
    if (reader->owner->in_jdk) {
        if (reader->traits & TRAIT_SEEDS_BY_CLOCK) return USE_SEED;
        for (*outermost = thread->state.depth; *outermost > 1; --*outermost) {
            const Method *caller = thread->frames[*outermost - 2].method;
            if (thread->frames[*outermost - 1].method->traits & TRAIT_STORES_DEADLINES) return USE_SCHEDULE;
            // A scheduler hands its waits a duration, as the program does.
            bool is_own_wait = reader->traits & TRAIT_WAITS_BY_CLOCK && !clock_is_early();
            if (!caller->owner->in_jdk || (is_own_wait && caller->traits & TRAIT_STORES_DEADLINES)) break;
        }
        if (reader->traits & TRAIT_WAITS_BY_CLOCK) return USE_DEADLINE;
    }
    return !clock_is_early() && is_for_test_report(thread) ? USE_REPORT : USE_ANY;
}

// The library's deadlines are kept on a clock of the thread's own, which starts with the call and counts only its own
// waits. States then repeat, whatever time passes elsewhere.
static int64_t borrow(Thread *thread, uint32_t outermost, bool since_epoch) {
    ThreadState *state = &thread->state;
    if (!holds_time(thread) || state->clock_frame != outermost) {
        thread_log_frames(thread, outermost - 1);
        thread->frames[outermost - 1].flags |= FRAME_HOLDS_TIME;
        state->clock_frame = outermost;
        state->waited = state->readings = state->has_timed_out = 0;
    }
    state->readings += state->readings < MOST_READINGS;
    return borrowed_time(thread, since_epoch);
}

// How much time passed before the first reading is no part of the state, so it must not show.
static void start_clock(void) {
    if (phase_backtracks()) {
        for (uint32_t i = 0; i < vm.state.thread_count; i++) {
            Thread *thread = vm.threads[i];
            clock_postpone(thread, -vm.state.now);
            if (thread->state.history.computed || thread->state.history.resumed_at) thread_log(thread);
            thread->state.history.computed = thread->state.history.resumed_at = 0;
        }
        vm.state.now = vm.state.lateness = 0;
    }
    vm.state.clock_was_read = true;
}

// A wait may last longer than asked. Only a reading can tell, so the choice is put off until the next one, and then
// takes all that is left of the allowance.
static bool try_overrun(Thread *thread) {
    int64_t left = vm.stall - vm.state.stalled - MICROSECOND;
    if (!vm.state.may_overrun || vm.clock_is_held || vm.phase == PHASE_HOST_CALL) return true;
    int32_t overruns = left > 0 ? action_choose_unforced(thread, "OVERRUN") : 0;
    if (overruns < 0) return false;
    assumption_note(ASSUMES_STALL);
    vm.state.may_overrun = false;
    if (!overruns) return true;
    stall_for(left, true, false);
    move_on(left);
    tell_observers(thread, (TimeEvent){TIME_OVERRUNS, left, left});
    return true;
}

// A scheduler waits for what is left of a delay, so its readings need no tick to get anywhere. Ticks would tell apart
// all the moments at which a bystander may begin to wait. The program may spin on a task's delay, though.
static bool is_schedulers_own(const Thread *thread, ClockUse use) {
    if (use != USE_SCHEDULE || vm.revision < REVISION_PLATFORM) return false;
    const Frame *frame = thread_top(thread);
    return frame->method->name != SYMBOL("getDelay") || frame[-1].method->traits & TRAIT_STORES_DEADLINES;
}

// Reading takes time, or a loop that counts until a deadline would never end. A scheduler that is kept too busy to wait
// takes its ticks all at once.
static void tick(const Thread *thread, ClockUse use) {
    vm.state.reading_count++;
    assumption_note(ASSUMES_INSTANT_COMPUTING);
    if (clock_is_early()) {
        early_clock_tick(thread);
    } else if (!vm.clock_is_held) {
        bool is_put_off = is_schedulers_own(thread, use);
        // A scheduled pool that has only had tasks for now has nothing to get to.
        if (is_put_off && thread_top(thread)->flags & FRAME_IS_PROMPT) return;
        if (is_put_off && ++vm.state.unticked_readings < MOST_UNTICKED_READINGS) return;
        int64_t ticks = (is_put_off ? MOST_UNTICKED_READINGS : 1) * MICROSECOND;
        move_on(ticks);
        vm.state.drift += ticks;
        vm.state.lateness += ticks;
    }
}

// The only thread's step has no point to end at, and the search must get to see a loop that watches the clock.
static bool watches_clock_alone(const Thread *thread) {
    uint32_t hurried = vm.clock_is_held ? 0 : vm.phase == PHASE_PRELUDE ? HURRIED_EARLY_READINGS : HURRIED_READINGS;
    return vm.state.live_threads == 1 && vm.state.reading_count >= hurried && vm.is_checking && !clock_is_early() &&
           vm.phase != PHASE_HOST_CALL && gate.turn.choice < 0 && thread_loops(thread) & LOOP_IS_OWN;
}

static bool read_true_time(Thread *thread, ClockUse use) {
    bool gives_way = thread->state.midway.stage == STAGE_GAVE_WAY || (use == USE_ANY && watches_clock_alone(thread));
    if (gives_way && !action_give_way(thread, ACTION_CLOCK)) return false;
    bool is_glance =
        vm.state.clock_was_read && is_schedulers_own(thread, use) &&
        (thread_top(thread)->flags & FRAME_IS_PROMPT || vm.state.unticked_readings + 1 < MOST_UNTICKED_READINGS);
    if (!action_begin(thread, &(Action){is_glance ? ACTION_GLANCE : ACTION_CLOCK, VISIBLE_UNLESS_FUSED})) return false;
    if (!vm.state.clock_was_read) start_clock();
    if (use == USE_ANY) {
        if (!try_overrun(thread)) return false;
        vm.state.time_was_shown = thread->state.has_read_clock = true;
        vm.state.own_reading_count += !text_starts_with(thread_top(thread)->method->owner->name, "java/util/Timer");
        vm.state.time_was_kept = vm.state.time_was_kept || time_may_be_kept(thread);
    }
    instants_note_reading(thread);
    if (use != USE_DEADLINE) tick(thread, use);
    return true;
}

bool clock_read(Thread *thread, bool since_epoch, int64_t *nanoseconds) {
    if (!is_logical()) {
        *nanoseconds = host_clock(since_epoch ? CLOCK_REALTIME : CLOCK_MONOTONIC);
        return true;
    }
    uint32_t outermost = 0;
    ClockUse use = phase_is_analysis() ? classify(thread, &outermost) : USE_SEED;
    bool is_true = use >= USE_SCHEDULE || (use == USE_DEADLINE && lends_true_time(since_epoch));
    if (is_true && !read_true_time(thread, use)) return false;
    *nanoseconds = use == USE_DEADLINE ? borrow(thread, outermost, since_epoch) : use == USE_REPORT ? 0 : vm.state.now;
    *nanoseconds += since_epoch ? LOGICAL_EPOCH : clock_is_early() ? 0 : LOGICAL_UPTIME;
    return true;
}
