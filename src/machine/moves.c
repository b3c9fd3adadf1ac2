// Which threads can go on from a state, and when a timeout may fire.
#include "machine/fingerprint/state_hash.h"
#include "machine/machine.h"
#include "machine/path.h"
#include "runtime/observers.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/guard.h"

enum { LONGEST_SPIN = 12, SOME_MOVES = 8 };

static bool is_sleeping(const Thread *thread) { return thread->state.guard.kind == GUARD_SLEEP; }
static bool awaits_timeout(const Thread *thread) { return thread_can_time_out(thread) && !thread_can_run(thread); }

// Whether the thread, left to itself, comes back to a state that it was in, and so only waits for the others.
static bool is_spinning(Thread *thread) {
    Fingerprint seen[LONGEST_SPIN];
    Mark start;
    LatestMark latest = path_latest_mark();
    machine_mark(&start);
    if (!hash_state.is_rooted) machine_set_root();
    // These steps are no part of any path.
    __typeof__(vm.output) output = vm.output;
    Observers unmuted = observers_mute_steps();
    Gate kept = gate;
    vm.output = machine_discard_output;
    bool spins = false;
    for (unsigned count = 0; !spins && count < LONGEST_SPIN && thread_can_run(thread); count++) {
        seen[count] = machine_fingerprint();
        Stop stop = machine_step((Move){(uint16_t)thread->index, .choice = -1});
        if (stop != STOP_SWITCH && stop != STOP_BUDGET) break;
        for (unsigned i = 0; i <= count; i++) spins |= fingerprint_equal(seen[i], machine_fingerprint());
    }
    machine_undo(&start);
    path_forget_marks(latest);
    vm.output = output;
    observers = unmuted;
    gate = kept;
    return spins;
}

static bool is_in_loop(const Frame *frame) {
    const Code *code = frame->method->code;
    for (const Instruction *at = frame->at; at < code->instructions + code->instruction_count; at++) {
        if (at->op == OP_LOOP && at + at->k <= frame->at) return true;
    }
    return false;
}

// The JDK's own waits park or yield, so any other spinner is in a loop of the program's.
static bool may_spin(const Thread *thread) {
    for (uint32_t i = thread->state.depth; i-- > 0;) {
        if (!thread->frames[i].method->owner->in_jdk && is_in_loop(&thread->frames[i])) return true;
    }
    return thread->state.pending.kind == ACTION_YIELD;
}

static bool any_thread_is_busy(void) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (thread_can_run(vm.threads[i]) && !may_spin(vm.threads[i])) return true;
    }
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (thread_can_run(vm.threads[i]) && !is_spinning(vm.threads[i])) return true;
    }
    return false;
}

// Under `--timeouts last`, time passes only when nothing else can happen, and up to the earliest deadline. A sleep may
// still end at any moment, which brings no timeout nearer. A loop that polls until a deadline is a timed wait, though:
// it must not use up its time while the thread that it waits for stands still.
static void add_last_timeouts(Moves *moves) {
    int64_t earliest = INT64_MAX;
    bool any = false;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        const Thread *thread = vm.threads[i];
        if (!awaits_timeout(thread)) continue;
        any = true;
        if (thread->state.guard.nanoseconds < earliest) earliest = thread->state.guard.nanoseconds;
    }
    if (!any) return;
    if (earliest < vm.state.now) earliest = vm.state.now;
    bool time_passes = !any_thread_is_busy();
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        const Thread *thread = vm.threads[i];
        if (!awaits_timeout(thread)) continue;
        bool is_due = time_passes && thread->state.guard.nanoseconds <= earliest;
        if (is_due || (is_sleeping(thread) && thread->state.polling != POLLING_LOOKED))
            VECTOR_PUSH(*moves, (Move){(uint16_t)i, .times_out = true, .is_spurious = !is_due, .choice = -1});
    }
}

static void add_spurious_wakeups(Moves *moves) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        uint8_t kind = vm.threads[i]->state.guard.kind;
        if ((kind == GUARD_WAIT_SET || kind == GUARD_PERMIT) && !thread_can_run(vm.threads[i]) &&
            !vm.threads[i]->state.is_suspended) {
            VECTOR_PUSH(*moves, (Move){(uint16_t)i, .times_out = true, .is_spurious = true, .choice = -1});
        }
    }
}

// Whether it added one.
static bool add_own_move(Moves *moves, const Thread *thread, bool may_time_out) {
    bool can_run = thread_can_run(thread);
    if (!can_run && (!thread_can_time_out(thread) || !may_time_out)) return false;
    VECTOR_PUSH(*moves, (Move){(uint16_t)thread->index, .times_out = !can_run, .choice = -1});
    return true;
}

void machine_moves(Moves *moves) {
    if (vm.state.choice_count) {
        VECTOR_PUSH(*moves, (Move){(uint16_t)(vm.state.exclusive - 1), .choice = 0});
        return;
    }
    const Thread *exclusive = vm.state.exclusive ? vm.threads[vm.state.exclusive - 1] : NULL;
    if (exclusive && add_own_move(moves, exclusive, !vm.timeouts_last || is_sleeping(exclusive))) return;
    size_t first = moves->count;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) add_own_move(moves, vm.threads[i], !vm.timeouts_last);
    if (vm.timeouts_last) add_last_timeouts(moves);
    // A program that needs a spurious wake-up to go on is still deadlocked.
    if (vm.spurious_wakeups && moves->count > first) add_spurious_wakeups(moves);
}

void machine_some_moves(Moves *moves, unsigned first, unsigned start) {
    if (vm.state.exclusive) return;
    size_t wanted = moves->count + SOME_MOVES;
    add_own_move(moves, vm.threads[first], !vm.timeouts_last);
    // Where few threads can move, the longer the search has taken, the fewer will do.
    for (uint32_t i = 0;
         i < vm.state.thread_count && (moves->count + SOME_MOVES == wanted || moves->count + i / SOME_MOVES < wanted);
         i++) {
        uint32_t index = (start + i) % vm.state.thread_count;
        if (index != first) add_own_move(moves, vm.threads[index], !vm.timeouts_last);
    }
}
