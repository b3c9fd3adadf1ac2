#include "runtime/assumptions.h"

#include "base/shared_memory.h"
#include "base/symbol.h"
#include "runtime/vm.h"

static _Atomic uint32_t unshared, *notes = &unshared;

void assumptions_open(void) { notes = reserve_shared_pages(sizeof *notes); }

void assumption_note(Assumption assumption) {
    if (!(atomic_load_explicit(notes, memory_order_relaxed) >> assumption & 1) && phase_is_analysis())
        assumptions_add(1U << assumption);
}

uint32_t assumptions_noted(void) { return *notes; }
void assumptions_add(uint32_t noted) { *notes |= noted; }

const char *assumption_text(Assumption assumption) {
    switch (assumption) {
    case ASSUMES_SEQUENTIAL_CONSISTENCY: return "sequential consistency";
    case ASSUMES_STALL: return "short stalls";
    case ASSUMES_LONG_WORK: return "that time passes only after long work";
    case ASSUMES_ENDLESS_WAITS: return "that waits of a day or more never expire";
    case ASSUMES_INSTANT_COMPUTING: return "that computing takes no time";
    case ASSUMES_NO_SPURIOUS_WAKEUPS: return "no spurious wake-ups";
    case ASSUMES_FEW_EARLY_PARKS: return "that few parks return for no reason";
    case ASSUMES_PROCESSORS: return symbol_format("%d processor%s", vm.processors, vm.processors == 1 ? "" : "s");
    case ASSUMES_POLICIES: return "that java.util.concurrent meets its specification";
    case ASSUMES_LIBRARY_RANDOM: return "fixed random values inside libraries";
    case ASSUMES_IDENTITY_HASHES: return "the identity hashes that were tried";
    case ASSUMES_LIBRARY_REFERENCES: return "that the JDK's own references clear only at System.gc";
    case ASSUMPTION_COUNT: break;
    }
    fatal("no such assumption");
}
