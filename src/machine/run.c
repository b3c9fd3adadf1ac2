#include "machine/run.h"

#include "machine/machine.h"
#include "machine/turns.h"

RunOutcome run_program(const Launch *launch, double time_limit, uint64_t memory_limit, int *exit_code, Error *error) {
    if (!machine_open(launch, PHASE_RUN, error)) return vm.stop == STOP_UNSUPPORTED ? RUN_INCOMPLETE : RUN_BAD_INPUT;
    vm.changes_real_files = true;
    if (memory_limit) machine_limit_heap(memory_limit);
    return run_opened(time_limit, exit_code, error);
}

RunOutcome run_opened(double time_limit, int *exit_code, Error *error) {
    Stop stop = turns_run(interpret_plain, time_limit);
    *exit_code = vm.exit_code;
    if (stop == STOP_EXIT) return RUN_FINISHED;
    if (stop == STOP_SWITCH)
        error_set(error, "deadlock: no thread can ever run again");
    else if (stop == STOP_BUDGET)
        error_set(error, "the time limit of %g s was reached", time_limit);
    else
        error_set(error, "%s%s", stop == STOP_UNSUPPORTED ? "unsupported: " : "", vm.problem.text);
    return stop == STOP_BAD_INPUT ? RUN_BAD_INPUT : RUN_INCOMPLETE;
}
