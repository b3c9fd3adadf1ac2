// What a job's search says of its test.
#pragma once

#include "cli/junit/jobs.h"

// Whether it has come to its end, and found no error.
bool search_is_clean(const TestSearch *search);

// The entry for the results, from the job's own search. NULL if it has shown that the job is no test itself.
json_t *job_entry(Job *job);
