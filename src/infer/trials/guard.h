// The last guard: holds every clause against calls that the tests made, and drops those that fail.
#pragma once

#include "infer/trials/subject.h"

// The reason for the gap that a dropped case leaves.
#define CONTRADICTED "a recorded call contradicts it"

typedef struct {
    double test_seconds; // what the first run took
    double most_seconds; // for one more run, or 0
    json_t *material;    // if set, the next run adds to it what inputs are made from (guest/trials/common/Program.java)
    json_t *dropped, *obstacles;
    size_t dropped_invariants;
    bool is_cut_short;
} Guarding;

// For the subjects that are not guarded. One that loses an invariant is stale afterwards; gives whether any is.
bool guard_subjects(Guarding *guard, Subjects *subjects);

// The member "guard" of the result. It takes over the guard's lists.
json_t *guard_conclude(Guarding *guard, const Subjects *subjects);
