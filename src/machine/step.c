// Transitions, marks, and calls from the host.
#include "machine/machine.h"
#include "machine/state_hash.h"
#include "machine/stress.h"
#include "runtime/memory/collector.h"
#include "runtime/native.h"
#include "runtime/threads/monitor.h"

// A loop that no other thread can see must still let them run, and must end the search if it only goes round.
// The transition looks for a repeated state after each of the first short stretches, a prime number of iterations so
// that any short cycle shows. If there is none, the loop is taken for real work, and gets one long stretch.
enum { SHORT_STRETCH = 251, SHORT_STRETCHES = 24, LONG_STRETCH = 1 << 21, UNLOGGED_STRETCH = 1 << 26 };
enum { GARBAGE_WORTH_COLLECTING = 1 << 20 };

Interpreter *machine_interpreter = interpret_checking;

Stop machine_run_to_origin(void) {
    Thread *main = vm.threads[0];
    action_open_turn(main, (Turn){.choice = -1});
    vm.budget = UNLOGGED_STRETCH;
    interpret_plain(main);
    // A thread that blocks or loops on its own is the search's to judge.
    return vm.stop == STOP_BUDGET || vm.stop == STOP_SWITCH ? STOP_ORIGIN : vm.stop;
}

void machine_set_origin(void) {
    INVARIANT(vm.phase == PHASE_PRELUDE);
    vm.origin_top = heap_tops.top;
    vm.fixed_top = HEAP_END;
    vm.phase = PHASE_SEARCH;
    undo_next_epoch();
    lock_rename_all(vm.threads[0]);
}

void machine_set_root(void) {
    state_hash_set_root();
    undo_next_epoch();
}

Fingerprint machine_fingerprint(void) { return state_hash_settle(); }
uint64_t machine_rough_fingerprint(void) { return hash_state.named.low + hash_state.threads.low; }

void machine_mark(Mark *mark) {
    state_hash_settle();
    *mark = (Mark){undo_mark(), vm.state, hash_state, vm.fixed_top};
}

void machine_undo(const Mark *mark) {
    undo_to(mark->undo);
    vm.state = mark->state;
    hash_state = mark->hash;
    vm.fixed_top = mark->fixed_top;
}

static void log_for_running(Thread *thread) {
    thread_log(thread);
    if (thread->state.depth) thread_log_frames(thread, thread->state.depth - 1);
}

static void end_epoch(Thread *thread) {
    bool keeps_turn = vm.stop == STOP_CHOICE || (thread->state.atomic_depth && thread->state.is_alive);
    vm.state.exclusive = keeps_turn ? thread->index + 1 : 0;
    if (UNLIKELY(heap_tops.top - undo.floor > GARBAGE_WORTH_COLLECTING)) collect_garbage(false);
    state_hash_update();
#ifdef CUPPER_STRESS
    stress_check_fingerprint();
#endif
    undo_next_epoch();
}

static bool repeats(Fingerprint *seen, unsigned count) {
    seen[count] = state_hash_settle();
    for (unsigned i = 0; i < count; i++) {
        if (fingerprint_equal(seen[i], seen[count])) return true;
    }
    return false;
}

static void run_stretches(Thread *thread) {
    static Fingerprint seen[SHORT_STRETCHES];
    for (unsigned count = 0;; count++) {
        vm.budget = count < SHORT_STRETCHES ? SHORT_STRETCH : LONG_STRETCH;
        machine_interpreter(thread);
        if (!stop_continues(vm.stop) && vm.stop != STOP_RACE) return;
        if (vm.stop == STOP_BUDGET) thread->state.pending = (Pending){ACTION_LOOP_CUT};
        end_epoch(thread);
        if (LIKELY(vm.stop != STOP_BUDGET) || count == SHORT_STRETCHES) return;
        if (hash_state.is_rooted && repeats(seen, count)) return;
        log_for_running(thread);
    }
}

Stop machine_step(Move move) {
    Thread *thread = vm.threads[move.thread];
    log_for_running(thread);
    vm.state.choice_count = 0;
    action_open_turn(thread, (Turn){move.times_out, move.is_spurious, move.choice});
    run_stretches(thread);
    return vm.stop;
}

Stop machine_step_within(Move move, int64_t iterations) {
    Thread *thread = vm.threads[move.thread];
    log_for_running(thread);
    vm.state.choice_count = 0;
    action_open_turn(thread, (Turn){move.times_out, move.is_spurious, move.choice});
    vm.budget = iterations;
    machine_interpreter(thread);
    if (stop_continues(vm.stop)) end_epoch(thread);
    return vm.stop;
}

bool machine_call(Thread *thread, Method *method, const Slot *arguments, Slot *result) {
    ThreadState *state = &thread->state;
    Phase phase = vm.phase;
    Guard guard = state->guard;
    Midway midway = state->midway;
    log_for_running(thread);
    state->guard = (Guard){0};
    state->midway = (Midway){STAGE_NONE};
    if (phase == PHASE_SEARCH) vm.phase = PHASE_HOST_CALL;
    vm.current = thread;
    vm.budget = UNLOGGED_STRETCH;
    gate.turn = (Turn){.choice = -1};
    bool started = thread_call(thread, method, arguments, FRAME_STOP);
    if (started) (phase_backtracks() ? machine_interpreter : interpret_plain)(thread);
    vm.phase = phase;
    state->guard = guard;
    state->midway = midway;
    if (result) *result = vm.returned;
    return started && vm.stop == STOP_RETURNED && !state->exception;
}
