// When `check` clears references.
//
// A collection shows only when the program looks at a reference or a queue, so that is when one may happen. Whether it
// can depends on all that holds the referent. Until FACT_REFERENCES is known, a look therefore reads each cell on one
// strong way to the referent, from the thread's own frames or from a static field. If another thread may write such a
// cell meanwhile, or there is no such way, the fact is learned. From then on a look is a step that depends on all
// others, and dead locals are part of the state (runtime/classes/scopes.h).
//
// The other threads have then run on to their next visible actions. That loses no clearing, since only a look can make
// an unreachable object reachable again.
#pragma once

#include "runtime/native.h"

// Before the receiver, a Reference, shows whether it is cleared. Declines when the caller may go on.
NativeStatus clearing_before_look(Call *call);

// Runtime.gc, outside `run`.
NativeStatus clearing_on_request(Call *call);
