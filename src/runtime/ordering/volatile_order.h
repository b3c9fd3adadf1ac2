// Volatile accesses have one order, which agrees with happens-before. As a rule it is the order in which they run.
//
// But a plain write may overtake an earlier volatile write of its thread. Whoever reads the one through a race can then
// still miss the other, as with `shared = new AtomicInteger(42)`. A volatile read of such a *late* variable
// (runtime/reduction/weak_places.h) may therefore be stale, as long as the order stays free of cycles. LEVEL_AFTER
// keeps its transitive closure: it passes along happens-before, and from each access of a variable to its later writes.
#pragma once

#include "runtime/ordering/ledger.h"

static inline void volatile_order_read(const Thread *thread, Variable variable) {
    view_merge_levels(view_at(variable, VIEW_READERS), view_of_thread(thread, VIEW_THREAD), LEVEL_AFTER);
}

// The read comes before the write that it misses, and so before all that comes after that one.
static inline void volatile_order_stale_read(const Thread *thread, uint32_t relic) {
    views_put_after(relic, view_of_thread(thread, VIEW_THREAD));
}

// Gives whether the thread has learned something.
static inline bool volatile_order_write(const Thread *thread, Variable variable) {
    View own = view_of_thread(thread, VIEW_THREAD);
    bool follows_read = view_merge_levels(own, view_at(variable, VIEW_READERS), LEVEL_AFTER);
    view_forget(view_at(variable, VIEW_READERS));
    return view_merge_levels(own, view_at(variable, VIEW_CELL), LEVEL_AFTER) || follows_read;
}
