// Drives the engines and the workers through the rounds of `check`.
#pragma once

#include "check/check.h"

// Searches the open machine's program. Leaves the outcome on the board, and writes each error's replay as a line of
// JSON to `replays`.
void driver_run(const Launch *launch, const CheckOptions *options, int replays);
