// Tells a run that never ends from one that is only long.
#pragma once

#include "machine/machine.h"

// Whether the run, with this input's values, can only come back to states that it has been in. The effort is in
// proportion to the `instructions` that it has taken so far.
bool hang_is_certain(uint64_t instructions);

// A real JVM may leave a loop that waits for the collector, or for a new object with a certain hash. The second call
// says whether the steps since the first have asked for neither.
void hang_watch_begin(void);
bool hang_watch_is_clear(void);

// After hang_is_certain, in a program with one thread: whether all inputs of the path go round too. It may lengthen the
// path, and no snapshot may be taken afterwards.
bool hang_covers_path(void);
