// The checks of the stress build. Each aborts if it fails.
#pragma once

#include "machine/machine.h"

// The incremental fingerprint equals one worked out afresh.
void stress_check_fingerprint(void);

// Makes the move and undoes it, twice. Memory is then as it was, and both times the move reached the same state.
void stress_check_restore(Move move);
