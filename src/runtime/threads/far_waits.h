// A wait whose deadline is far off: a watchdog's, a test's timeout. Its thread may begin it at any moment of the path,
// and each moment would give other states. So the fingerprint holds only the deadline's order of magnitude.
//
// Soundness: states that match then have the same time, and deadlines within a factor of two. As long as the clock,
// with any stall, stays below half of the least of those, none can expire or decide which wait is first. A path on
// which the clock gets further teaches the search a fact, and from the next round on all deadlines count exactly. So
// does a program that asks how much of a wait was left.
#pragma once

#include "runtime/vm.h"

// What stands for the deadline in the fingerprint, or 0 if it counts exactly.
int64_t far_wait_magnitude(int64_t deadline);

// Call before the clock is set to `later`, with the deadline of a wait that has just ended, or 0.
void far_waits_watch(int64_t later, int64_t ended);
