// Turns what the guest's runner has noted into jobs: each selected test once.
#pragma once

#include "cli/junit/jobs.h"

// Adds the target's jobs to the root. A `time_limit` of 0 is none.
void listing_add_target(size_t target, double time_limit);

// Adds, as the job's children, the tests that its search has shown and no earlier one.
void listing_follow(Job *job, const TestSearch *search);

// For the orders of that target.
const char *listing_suite_classes(size_t target);

// Whether the target has a test that the selection leaves out, or that an earlier target has too.
bool listing_has_left_out(size_t target);

// How many tests the patterns and tags leave for other shards.
size_t listing_left_to_other_shards(void);

void listing_free(void);
