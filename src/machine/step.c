// Transitions, and calls from the host.
#include "jdk/junit.h"
#include "machine/fingerprint/state_hash.h"
#include "machine/idling.h"
#include "machine/machine.h"
#include "machine/path.h"
#include "machine/stress.h"
#include "machine/twins.h"
#include "runtime/allowed.h"
#include "runtime/memory/collector.h"
#include "runtime/native.h"
#include "runtime/reduction/kin.h"
#include "runtime/threads/instants.h"
#include "runtime/threads/lock_cycles.h"
#include "runtime/threads/monitor.h"

// A loop that no other thread can see must still let them run, and must end the search if it only goes round.
// The transition looks for a repeated state after each of the first short stretches, a prime number of iterations so
// that any short cycle shows. If there is none, the loop is taken for real work, and gets one long stretch.
enum { SHORT_STRETCH = 251, SHORT_STRETCHES = 24, LONG_STRETCH = 1 << 21, UNLOGGED_STRETCH = 1 << 26 };

enum { LIGHT_HEAP = 4 << 20 };

Interpreter *machine_interpreter = interpret_checking;

static Stop prelude_end;

Stop machine_run_to_pause(void) {
    if (prelude_end) return prelude_end;
    Thread *main = vm.threads[0];
    action_open_turn(main, (Turn){.choice = -1});
    vm.budget = UNLOGGED_STRETCH;
    interpret_plain(main);
    if (junit_pause() != NO_PAUSE) {
        // Each fork would pay for the garbage. A replay must collect here too, since that moves objects.
        if (junit_pause() < SELECTION_PARTS && heap_tops.top > MOVABLE_START + LIGHT_HEAP) collect_garbage(false);
        return STOP_NONE;
    }
    // A thread that blocks or loops on its own is the search's to judge.
    return prelude_end = vm.stop == STOP_BUDGET || vm.stop == STOP_SWITCH ? STOP_ORIGIN : vm.stop;
}

Stop machine_run_to_origin(void) {
    while (!machine_run_to_pause()) continue;
    return prelude_end;
}

void machine_set_origin(void) {
    INVARIANT(vm.phase == PHASE_PRELUDE);
    vm.origin_top = heap_tops.top;
    vm.fixed_top = HEAP_END;
    vm.phase = PHASE_SEARCH;
    undo_next_epoch();
    undo_mark();
    lock_rename_all(vm.threads[0]);
}

void machine_set_root(void) {
    state_hash_set_root();
    undo_mark();
}

static void judge_wait(const Thread *thread) {
    if (UNLIKELY(thread->state.is_virtual)) carriers_note_wait();
    if (thread_is_in_lock_cycle(thread) && !clock_is_early() && !kind_is_allowed("deadlock"))
        vm.state.has_lock_cycle = true;
}

static void end_stretch(Thread *thread) {
    if (thread->state.guard.kind != GUARD_NONE) judge_wait(thread);
    bool keeps_turn = vm.stop == STOP_CHOICE || (thread->state.atomic_depth && thread->state.is_alive);
    vm.state.exclusive = keeps_turn ? thread->index + 1 : 0;
    if (vm.stop == STOP_BUDGET) thread->state.pending = (Pending){ACTION_LOOP_CUT};
    // Identity hashes used to be freed here.
    if (UNLIKELY(vm.revision < REVISION_LAZY)) state_hash_settle();
    if (UNLIKELY(path_is_untidy())) path_tidy();
#ifdef CUPPER_STRESS
    stress_check_fingerprint();
#endif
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
        end_stretch(thread);
        if (LIKELY(vm.stop != STOP_BUDGET) || count == SHORT_STRETCHES) return;
        if (hash_state.is_rooted && repeats(seen, count)) return;
        state_hash_unsettle(thread);
    }
}

static int64_t lag_before_step;
static bool has_forgotten_time;

static int64_t lag(void) { return vm.state.drift + vm.state.stalled; }

bool machine_has_lagged(void) { return lag() != lag_before_step; }

bool machine_has_forgotten_time(void) { return has_forgotten_time; }

static Thread *begin_step(Move move) {
    INVARIANT(vm.phase == PHASE_SEARCH && move.thread < vm.state.thread_count);
    INVARIANT(move.passage || (move.choice >= 0) == (vm.state.choice_count != 0));
    Thread *thread = vm.threads[move.thread];
    vm.state.is_strong |= move.is_strong;
    if (UNLIKELY(!hash_state.is_rooted) && vm.is_checking) undo_next_epoch(), collector_plan_first_step();
    // A retry loop is judged by the log of this step alone.
    if (move.is_reduced) state_hash_settle();
    state_hash_unsettle(thread);
    if (!vm.clock_is_held) lag_before_step = lag(), has_forgotten_time = false;
    if (UNLIKELY(move.passage)) return thread;
    vm.state.choice_count = 0;
    action_open_turn(thread, (Turn){move.times_out, move.is_spurious, move.choice, move.is_reduced});
    return thread;
}

static Stop pass_time(Thread *thread, Move move) {
    if (!vm.state.choice_count) vm.current = thread;
    gate.footprint = FOOTPRINT_ALL;
    idling_pass(move);
    return vm.stop = STOP_SWITCH;
}

Stop machine_step(Move move) { return machine_step_within(move, 0); }

Stop machine_step_within(Move move, int64_t iterations) {
    Thread *thread = begin_step(move);
    if (UNLIKELY(vm.state.has_kin) && (move.passage || move.times_out) && !vm.clock_is_held) kin_note_time();
    if (UNLIKELY(move.passage)) return pass_time(thread, move);
    uint64_t before = vm.instructions;
    bool arrives = move.is_reduced && thread_is_new(thread);
    if (iterations) {
        vm.budget = iterations;
        machine_interpreter(thread);
        if (stop_continues(vm.stop)) end_stretch(thread);
    } else {
        run_stretches(thread);
    }
    // The last stretch may have taken the fingerprint, and closing the turn still changes the state.
    if (UNLIKELY(hash_state.is_settled)) state_hash_unsettle(thread);
    action_close_turn(thread);
    if (UNLIKELY(arrives) && vm.stop == STOP_SWITCH) twins_note_arrival(thread);
    if (UNLIKELY(thread->state.instant_frame) && instants_are_forgotten(thread)) has_forgotten_time = true;
    if (vm.timeouts_last) idling_count_work(thread, vm.instructions - before);
    return vm.stop;
}

bool machine_call(Thread *thread, Method *method, const Slot *arguments, Slot *result) {
    ThreadState *state = &thread->state;
    Phase phase = vm.phase;
    Guard guard = state->guard;
    Midway midway = state->midway;
    state_hash_unsettle(thread);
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
