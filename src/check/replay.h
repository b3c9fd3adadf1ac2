// Runs a recorded error again, and describes it.
#pragma once

#include "check/check.h"
#include "search/replay_reader.h"

// The machine must be open and configured, and have run nothing but other replays of the same search. The traces of
// `error_count` errors share one budget. The finding is handed over under `key`, in part and then whole.
// False, with the reason, if the steps do not lead to the error.
bool replay_describe(ReplayReader *replay, uint64_t key, unsigned error_count, Finding *finding, Error *error);
