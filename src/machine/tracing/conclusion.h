// What can be said of a trace's events only once it is whole.
#pragma once

#include "machine/result.h"

// Leaves one or two events of each call, and folds what a library did in a call that nothing cut into.
void conclude_calls(Finding *finding);

// Works out which events concern something that several threads of the trace use.
void conclude_sharing(Finding *finding);
