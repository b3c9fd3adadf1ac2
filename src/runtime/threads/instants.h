// An *instant* is a reading of the clock, or one plus a duration. Most programs keep theirs in local variables, and
// only subtract and compare them, as a loop that polls until a deadline does.
//
// Once such a program holds no instant, it cannot tell what time it is: each later result is the same if the clock is
// set forward by whole milliseconds. So the stalls and ticks up to there have left nothing behind but a smaller
// allowance (check/common/stalls.h). Any other use of an instant makes it *escape*, for the rest of the path. One that
// escapes later may show the time that was forgotten, as the uptime does, and so teaches the search a fact.
#pragma once

#include "runtime/vm.h"

// Call at each reading that gives the true time.
void instants_note_reading(Thread *reader);

// The time has gone where this analysis does not follow it.
void instants_escape(void);

// Call after a step of a thread with an `instant_frame`. Whether the search may now forget the time, since the
// program's last instant has gone in that step.
bool instants_are_forgotten(Thread *thread);
