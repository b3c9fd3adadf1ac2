// What an "ok" rests on. Code that leaves out behaviour which a real JVM could show says so here, on the path where it
// does, and the verdict names all that any path has relied on.
#pragma once

#include <stdint.h>

// Checkpoints store these numbers.
typedef enum {
    ASSUMES_SEQUENTIAL_CONSISTENCY,
    ASSUMES_STALL,
    ASSUMES_LONG_WORK,
    ASSUMES_ENDLESS_WAITS,
    ASSUMES_INSTANT_COMPUTING,
    ASSUMES_NO_SPURIOUS_WAKEUPS,
    ASSUMES_FEW_EARLY_PARKS,
    ASSUMES_PROCESSORS,
    ASSUMES_POLICIES,
    ASSUMES_LIBRARY_RANDOM,
    ASSUMES_IDENTITY_HASHES,
    ASSUMES_LIBRARY_REFERENCES,
    ASSUMES_FREE_CARRIERS,
    ASSUMES_ENDLESS_WORK,
    ASSUMES_CLOSED_NETWORK,
    ASSUMES_UNREAD_DUMPS,
    ASSUMES_PROMPT_DELIVERY,
    ASSUMES_QUIET_REDEFINITION,
    ASSUMES_PATIENT_HTTP,
    ASSUMES_MOCKING,
    ASSUMES_NO_LOAD_BUFFERING,
    ASSUMES_HARMLESS_JDK_RACES,
    ASSUMPTION_COUNT,
} Assumption;

// Forked workers share the notes from here on.
void assumptions_open(void);

void assumption_note(Assumption assumption);

// A bit for each that was noted.
uint32_t assumptions_noted(void);
void assumptions_add(uint32_t noted);
