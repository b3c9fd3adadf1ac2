// The two halves of `machine_describe`, for a caller that must keep what it knows if the second never returns.
#pragma once

#include "machine/machine.h"

// All that can be read off the state. An exception gets the message and the frames that it was made with.
void describe_state(Stop stop, Finding *finding);

// Then lets an exception word its own message and stack trace, which runs the program's code.
void describe_by_asking(Finding *finding);
