// Runs a replay file of either kind in a supervised child.
#pragma once

#include "base/error.h"
#include "machine/launch.h"
#include "machine/result.h"

// Takes the limits and the plug-ins from `request`, and replaces `launch` with the recorded one. The verdict is
// incomplete if a limit comes before the error. False, with the reason, for bad input.
bool replay_within_limits(const char *file, Launch *launch, Result *result, Error *error);
