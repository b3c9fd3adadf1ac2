// Explains a trace's stale reads and overtaken writes: which write each has missed, and what would mend it.
#pragma once

#include "machine/result.h"
#include "runtime/ordering/weak_access.h"

// Call at each access to a weak variable. Gives whether it is one of those, and then fills `staleness`.
bool staleness_note(const Thread *thread, const struct WeakEvent *event, Place place, Staleness *staleness);

// Call when a trace is over.
void staleness_forget(void);
