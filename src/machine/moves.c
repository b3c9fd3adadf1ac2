// Which threads can go on from a state, and when a wait may expire.
#include "machine/moves.h"

#include "jdk/net/http.h"
#include "machine/idling.h"
#include "runtime/assumptions.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/guard.h"

enum { SOME_MOVES = 8 };

bool moves_thread_has_one(const Thread *thread, bool has_timeouts) {
    return thread_can_run(thread) || (has_timeouts ? thread_can_time_out(thread) : thread_is_due(thread));
}

// Whether it added one.
static bool add_own_move(Moves *moves, const Thread *thread, bool has_timeouts) {
    bool can_run = thread_can_run(thread);
    if (!can_run && (!thread->state.guard.timed || !moves_thread_has_one(thread, has_timeouts))) return false;
    VECTOR_PUSH(*moves, (Move){(uint16_t)thread->index, .times_out = !can_run, .choice = -1});
    return true;
}

// Under `--timeouts any`, the waits of the JDK's own HTTP threads still expire last.
static bool must_wait_longer(const Thread *thread) {
    if (vm.timeouts_last || !thread->state.guard.timed || thread_can_run(thread) || !http_keeps_house(thread))
        return false;
    bool is_early = machine_runnable_threads() || thread->state.guard.nanoseconds > clock_idle_until(NULL);
    if (is_early) assumption_note(ASSUMES_PATIENT_HTTP);
    return is_early;
}

static void add_offered_move(Moves *moves, const Thread *thread) {
    if (!must_wait_longer(thread)) add_own_move(moves, thread, !vm.timeouts_last);
}

// True if no other thread may move.
static bool add_exclusive_move(Moves *moves, bool has_timeouts) {
    if (LIKELY(!vm.state.exclusive)) return vm.state.has_lock_cycle;
    const Thread *thread = vm.threads[vm.state.exclusive - 1];
    if (vm.state.choice_count) VECTOR_PUSH(*moves, (Move){(uint16_t)thread->index, .choice = 0});
    return vm.state.choice_count || vm.state.has_lock_cycle ||
           add_own_move(moves, thread, has_timeouts || thread->state.guard.kind == GUARD_SLEEP);
}

void moves_list_forced(Moves *moves, bool has_timeouts) {
    if (add_exclusive_move(moves, has_timeouts)) return;
    FOR_EACH_LIVE (i) add_own_move(moves, vm.threads[i], has_timeouts);
}

// Under `--timeouts last`, the clock goes to a deadline for free only while no thread has anything to do.
static void add_future_timeouts(Moves *moves) {
    int64_t idle_until = -1;
    for (int costs = 0; costs <= 1; costs++) {
        FOR_EACH_LIVE (i) {
            const Thread *thread = vm.threads[i];
            if (!thread_can_time_out(thread) || thread_is_due(thread) || thread_can_run(thread)) continue;
            if (idle_until < 0) idle_until = clock_idle_until(NULL);
            int64_t stall = thread->state.guard.nanoseconds - idle_until;
            if ((stall > 0) != costs) continue;
            if (clock_allows_stall(stall))
                VECTOR_PUSH(*moves, (Move){(uint16_t)i, .times_out = true, .is_stall = costs, .choice = -1});
            else
                assumption_note(ASSUMES_STALL);
        }
        if (idle_until < 0) return;
    }
}

static void add_spurious_wakeups(Moves *moves) {
    FOR_EACH_LIVE (i) {
        const Thread *thread = vm.threads[i];
        uint8_t kind = thread->state.guard.kind;
        if ((kind == GUARD_WAIT_SET || kind == GUARD_PERMIT) && !thread_can_run(thread) &&
            !thread->state.is_suspended && !thread_lacks_carrier(thread)) {
            VECTOR_PUSH(*moves, (Move){(uint16_t)i, .times_out = true, .is_spurious = true, .choice = -1});
        }
    }
}

void machine_moves(Moves *moves) {
    size_t first = moves->count;
    if (add_exclusive_move(moves, !vm.timeouts_last) || idling_add_earned_move(moves)) return;
    FOR_EACH_LIVE (i) add_offered_move(moves, vm.threads[i]);
    if (vm.timeouts_last) add_future_timeouts(moves);
    if (UNLIKELY(vm.state.time_was_shown)) idling_add_loop_deadlines(moves);
    if (vm.timeouts_last && moves->count > first && VECTOR_LAST(*moves).is_stall) action_learn_fact(FACT_STALLS);
    // A program that needs a spurious wake-up to go on is still deadlocked.
    if (vm.spurious_wakeups && moves->count > first) add_spurious_wakeups(moves);
    if (!vm.spurious_wakeups && vm.state.has_waited) assumption_note(ASSUMES_NO_SPURIOUS_WAKEUPS);
}

void machine_some_moves(Moves *moves, unsigned first, unsigned start) {
    if (vm.state.exclusive || vm.state.has_lock_cycle) return;
    size_t wanted = moves->count + SOME_MOVES;
    add_offered_move(moves, vm.threads[first]);
    // Where few threads can move, the longer the search has taken, the fewer will do.
    for (uint32_t i = 0;
         i < vm.state.thread_count && (moves->count + SOME_MOVES == wanted || moves->count + i / SOME_MOVES < wanted);
         i++) {
        uint32_t index = (start + i) % vm.state.thread_count;
        if (index != first) add_offered_move(moves, vm.threads[index]);
    }
}

bool machine_can_make(Move move) {
    if (move.thread >= vm.state.thread_count || !vm.threads[move.thread]->state.is_alive) return false;
    if (move.passage) return move.choice == -1;
    if (vm.state.choice_count)
        return (uint32_t)move.choice < vm.state.choice_count && vm.state.exclusive == move.thread + 1U;
    const Thread *thread = vm.threads[move.thread];
    return move.choice == -1 &&
           (move.is_spurious || thread_can_time_out(thread) || (!move.times_out && thread_can_run(thread)));
}

bool machine_is_deadlocked(void) {
    for (uint32_t i = 0; i < vm.state.thread_count && !vm.state.has_lock_cycle; i++) {
        if (moves_thread_has_one(vm.threads[i], true)) return false;
    }
    return true;
}
