// What a job's search says of its test.
#pragma once

#include "cli/junit/jobs.h"

// Whether it has come to its end, and found no error.
bool search_is_clean(const TestSearch *search);

// Whether it has got to the test itself, on some path.
bool search_has_started(const TestSearch *search);

// Whether a limit has ended it, and nothing else has kept it from its end.
bool search_is_cut_off(const TestSearch *search);

// The entry for the results, from the job's own search. NULL if it has shown that the job is no test itself.
json_t *job_entry(Job *job);
