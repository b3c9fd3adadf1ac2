// Runs the search in a child process, and keeps time for it. However the child ends, there is a verdict to give.
#pragma once

#include "check/check.h"

// Shows progress on a terminal, and stops the search at the time limit, on SIGINT and on SIGTERM. Gives the most
// memory that one of its processes used. `started` is from monotonic_seconds.
uint64_t supervise_search(const Launch *launch, const CheckOptions *options, int replays, double started);
