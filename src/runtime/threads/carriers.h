// The carriers of virtual threads on JDK 21. There a virtual thread that waits inside `synchronized`, or for it, is
// pinned: it keeps its carrier. Once all carriers are kept so, no other virtual thread can start or go on after a wait.
//
// Threads that run are not counted against the carriers, as they do not keep them for long.
#pragma once

#include "runtime/vm.h"

// Call when a virtual thread comes to wait. The search learns FACT_PINNING if that may leave no carrier free.
void carriers_note_wait(void);

bool carriers_are_denied(const Thread *thread);

static inline bool thread_lacks_carrier(const Thread *thread) {
    return UNLIKELY(thread->state.is_virtual) && vm.facts & FACT_PINNING && carriers_are_denied(thread);
}
