// How the clock moved before REVISION_FAITHFUL. A replay file of then must see the same readings.
#pragma once

#include "runtime/vm.h"

static inline bool clock_is_early(void) { return vm.revision < REVISION_FAITHFUL; }

// A reading took a microsecond, and twice as long each time once one instruction had made several in a row.
void early_clock_tick(const Thread *thread);

// A sleep could end while others ran. The first few moved the clock, and the others' deadlines with it.
void early_clock_overtake(const Guard *guard);
