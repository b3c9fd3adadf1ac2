// What the guest's driver of jcstress tests (guest/junit, cupper.jcstress) tells the search and the command.
//
// It writes notes as the test runner does (jdk/junit.h). Their owner is the number of an @Outcome, or -1 for none.
//
// kind      id               text
// declared  its expectation  its description
// id                         one of its ids
// reached                    an outcome that falls under it
#pragma once

#include "base/symbol.h"

#include <stdbool.h>

#define JCSTRESS_DRIVER "cupper.jcstress.Driver"

typedef struct {
    Symbol text;
    int declaration;
    bool is_error;
} StressOutcome;

// Whether the program is that driver.
bool jcstress_is_running(void);

// The outcome that the present path has ended in, or NULL.
const StressOutcome *jcstress_outcome(void);

// The outcome STALE, if the signal has been given and the driver waits for the actor; else NULL.
const StressOutcome *jcstress_stale_outcome(void);

void jcstress_note_reached(const StressOutcome *outcome);
