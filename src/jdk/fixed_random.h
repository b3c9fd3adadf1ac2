// The random values that libraries draw in an analysis. Each thread, and each class initialiser, has a sequence of its
// own, so a value does not depend on the schedule, and drawing one is nothing that another thread could notice.
#pragma once

#include "runtime/native.h"

static inline bool libraries_draw_fixed_values(void) { return phase_is_analysis() && vm.revision >= REVISION_PLATFORM; }

// The next value. The verdict names the assumption.
uint64_t fixed_random_next(const Thread *thread);

// Fills a byte[]. False if it did not complete.
bool fixed_random_fill(Thread *thread, Ref array);

// UUID.randomUUID, which is a draw of the JDK's whoever calls it.
NativeStatus fixed_random_uuid(Call *call);
