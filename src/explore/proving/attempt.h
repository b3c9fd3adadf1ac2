// One attempt at a proof. It has a process of its own, so giving up is exiting, and nothing needs to be freed.
#pragma once

#include "explore/explore.h"
#include "runtime/classes/class.h"

typedef enum {
    PLAN_INDUCTION, // guess what loops and recursions do, and check the guesses
    PLAN_UNROLLING, // follow every round and every call
} Plan;

// The process's exit status. A crash has none of these.
enum { ATTEMPT_PROVED = 70, ATTEMPT_FAILED, ATTEMPT_FAILED_BY_GUESSING };

typedef struct {
    Plan plan;
    bool has_guessed; // so a failure may be the fault of the guesses
    bool has_draws;   // of Verifier's values
    const Launch *launch;
    Property property;
} Attempt;

extern Attempt attempt;

_Noreturn void attempt_give_up(void);

// Gives up once the attempt has done too much. A unit is about one instruction, or one word copied.
void attempt_charge(size_t work);

// Whether a run that ends in this exception fails.
bool attempt_counts_as_error(const Class *thrown);
bool attempt_counts_hangs(void);
