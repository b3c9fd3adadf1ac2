// Shares the time, the workers and the memory among the jobs. Each gets a short turn before any gets a long one.
//
// A search that is cut off starts afresh in its next turn, since paused ones would hold on to their memory. Turns grow
// tenfold, so little of the time goes to searches that are repeated.
#pragma once

#include <stdbool.h>

// Until each job is done, or the input has turned out bad. False if searches had to be abandoned, as at an interrupt.
bool jobs_take_turns(void);
