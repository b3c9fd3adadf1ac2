#include "machine/trial.h"

#include "jdk/stored_deadlines.h"
#include "runtime/threads/clock.h"

void trial_begin(Trial *trial) {
    trial->latest = path_latest_mark();
    machine_mark(&trial->start);
    if (!hash_state.is_rooted) machine_set_root();
    trial->observers = observers_mute_steps();
    trial->gate = gate;
    trial->incomplete.text[0] = 0;
    if (vm.incomplete.text[0]) trial->incomplete = vm.incomplete;
    trial->output = vm.output;
    trial->shadows = vm.shadows;
    trial->interpreter = machine_interpreter;
    trial->current = vm.current;
    trial->stop = vm.stop;
    trial->clock_was_held = vm.clock_is_held;
    vm.incomplete.text[0] = 0;
    vm.output = machine_discard_output;
    vm.shadows = NULL;
    machine_interpreter = interpret_checking;
    vm.clock_is_held = true;
}

void trial_end(const Trial *trial) {
    machine_undo(&trial->start);
    path_forget_marks(trial->latest);
    observers = trial->observers;
    gate = trial->gate;
    vm.incomplete.text[0] = 0;
    if (trial->incomplete.text[0]) vm.incomplete = trial->incomplete;
    vm.output = trial->output;
    vm.shadows = trial->shadows;
    machine_interpreter = trial->interpreter;
    vm.current = trial->current;
    vm.stop = trial->stop;
    vm.clock_is_held = trial->clock_was_held;
}

void trial_shift_clock(int64_t nanoseconds) {
    INVARIANT(vm.clock_is_held);
    hash_state.is_settled = false;
    vm.state.now += nanoseconds;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) clock_postpone(vm.threads[i], nanoseconds);
    stored_deadlines_shift(nanoseconds);
}
