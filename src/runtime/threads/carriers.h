// The carriers of virtual threads on JDK 21. There a virtual thread that is inside `synchronized`, or waits for it, is
// pinned: it keeps its carrier. Once all carriers are kept so, no other virtual thread can start or go on after a wait.
//
// Other threads that run are not counted against the carriers, and an "ok" says so.
#pragma once

#include "runtime/vm.h"

// Call when a virtual thread comes to wait. The search learns FACT_PINNING if that may leave no carrier free.
void carriers_note_wait(void);

bool carriers_are_denied(const Thread *thread);

static inline bool thread_lacks_carrier(const Thread *thread) {
    return UNLIKELY(thread->state.is_virtual) && vm.facts & FACT_PINNING && carriers_are_denied(thread);
}
