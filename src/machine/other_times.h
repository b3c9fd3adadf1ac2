// A loop may wait for a certain moment, such as the start of a second or of an hour. It then goes round both now and at
// the last time that counts, so the times between must be tried too.
#pragma once

#include "machine/region.h"

// The threads in scope are in a sink of `size` states. Tells whether they stay there at other times, up to `most`
// nanoseconds from now. If not, `later` is such a time. Call it within a trial.
Extent other_times_try(Scope *scope, size_t size, int64_t most, int64_t *later);
