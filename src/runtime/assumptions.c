#include "runtime/assumptions.h"

#include "base/shared_memory.h"
#include "runtime/vm.h"

static _Atomic uint32_t unshared, *notes = &unshared;

void assumptions_open(void) { notes = reserve_shared_pages(sizeof *notes); }

void assumption_note(Assumption assumption) {
    if (!(atomic_load_explicit(notes, memory_order_relaxed) >> assumption & 1) && phase_is_analysis())
        assumptions_add(1U << assumption);
}

uint32_t assumptions_noted(void) { return *notes; }
void assumptions_add(uint32_t noted) { *notes |= noted; }
