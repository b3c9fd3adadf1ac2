// Lets the program link while the machine and the checker are not in the tree. Their definitions replace these.
#include "check/check.h"
#include "machine/run.h"

__attribute__((weak)) RunOutcome run_program(const Launch *launch, double time_limit, uint64_t memory_limit,
                                             int *exit_code, Error *error) {
    (void)launch, (void)time_limit, (void)memory_limit, *exit_code = 0;
    error_set(error, "this build has no machine");
    return RUN_BAD_INPUT;
}

__attribute__((weak)) bool check_program(const Launch *launch, const CheckOptions *options, Result *result,
                                         Error *error) {
    (void)launch, (void)options, (void)result;
    return error_set(error, "this build has no checker");
}

__attribute__((weak)) bool check_replay(const char *file, Launch *launch, Result *result, Error *error) {
    (void)file, (void)launch, (void)result;
    return error_set(error, "this build has no checker");
}
