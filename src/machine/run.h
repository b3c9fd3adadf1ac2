// Runs a program once, on the real clock and file system.
#pragma once

#include "base/error.h"
#include "machine/launch.h"

typedef enum { RUN_FINISHED, RUN_BAD_INPUT, RUN_INCOMPLETE } RunOutcome;

// A finished run gives the program's exit code, any other the reason. A limit of 0 is no limit.
RunOutcome run_program(const Launch *launch, double time_limit, uint64_t memory_limit, int *exit_code, Error *error);

// The same on a machine that is open already.
RunOutcome run_opened(double time_limit, int *exit_code, Error *error);
