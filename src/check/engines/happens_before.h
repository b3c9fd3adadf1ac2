// Predicts races from one random run, with vector clocks.
//
// The exhaustive search reports a race when two threads rest before conflicting accesses. A random run seldom has them
// there at the same time, but it can tell that nothing ordered the two. That is only a hint for another run, which
// holds the earlier thread back and must meet the race in fact. So the clocks need not be exact.
#pragma once

#include "check/common/search.h"

// With the machine at the root.
void happens_before_begin(void);

// After each step of the run.
void happens_before_note_step(void);

// Ends the run. If it had unordered accesses, runs it again to bring one such pair together.
void happens_before_confirm(void);
