// The distinct errors that the workers have met, each with its path.
#pragma once

#include "base/packed.h"
#include "machine/machine.h"

void errors_open(void);

// What is the same on every path to the error in which the machine has stopped. STOP_SWITCH is a deadlock.
uint64_t errors_signature(Stop stop);

// Keeps the current path if its error is new, and halts the search unless it is to keep going.
void errors_report(Stop stop);

// The same for an error that no later round could withdraw.
void errors_keep(Stop stop);

// Whether the uncaught exception only says that the class path lacks a class.
bool errors_is_missing_class(Error *error);

typedef struct {
    Stop stop;
    uint64_t signature;
    const char *property; // what a listener reported
    Moves path;           // the caller frees it
    size_t loop_steps;    // of a hang: the last ones of the path, which go round
} FoundError;

// The next one that was not taken yet. Paths hold for one round only, so take them all before the next.
bool errors_take(FoundError *found);

// All so far, for processes that do not share them.
void errors_pack(Bytes *bytes);

// Adds the new ones, and halts the search unless it is to keep going. Those that had been taken there are left out
// unless `resumes`; then they count as taken here. False if it is damaged.
bool errors_merge(Packed *packed, bool resumes);
