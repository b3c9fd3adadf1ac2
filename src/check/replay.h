// Runs a recorded error again, and describes it.
#pragma once

#include "check/check.h"

#include <jansson.h>

// The machine must be open and configured, and have run nothing but other replays of the same search.
// False, with the reason, if the steps do not lead to the error.
bool replay_describe(const json_t *replay, Finding *finding, Error *error);
