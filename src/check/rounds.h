// The search as a whole: rounds, each from the origin, until one learns nothing.
#pragma once

#include "check/check.h"

// Searches the open machine's program. Leaves the outcome on the board, and writes each error's replay as a line of
// JSON to `replays`.
void rounds_run(const Launch *launch, const CheckOptions *options, int replays);
