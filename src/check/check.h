// The model checker's front door.
#pragma once

#include "base/error.h"
#include "check/common/options.h"
#include "machine/launch.h"
#include "machine/result.h"

// Each returns false, with the reason, for bad input: no JDK, no such class, a damaged file.
// The machine exists once in a process, so a process can make one such call; fork for more.
bool check_program(const Launch *launch, const CheckOptions *options, Result *result, Error *error);

// The same in two halves. Between them the caller may run the program's start with `machine_run_to_pause`, and fork;
// the traces then begin there. The second half needs `limits_start`.
bool check_open(const Launch *launch, const CheckOptions *options, Error *error);
bool check_opened(const Launch *launch, const CheckOptions *options, Result *result, Error *error);

// Works in this process, and hands the finding over under the key 0. Needs `limits_start`.
bool check_replay(const char *file, Launch *launch, Result *result, Error *error);

// If set, called by a replay once it has read the launch and opened the machine. False refuses the replay.
extern bool (*replay_opened)(const Launch *launch, Error *error);
