// The heap as the program sees it: through Runtime, and as one pool with one collector.
#pragma once

#include "runtime/native.h"

static inline int64_t memory_capacity(void) { return vm.heap_limit - MOVABLE_START; }

// Call when the program asks for a collection in an analysis. False if the transition ended.
bool memory_count_request(Call *call);
