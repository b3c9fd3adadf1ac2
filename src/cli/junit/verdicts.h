// The verdicts of a run of several tests: a line for each, and the sum.
#pragma once

#include "base/error.h"
#include "cli/junit/search.h"

// Why the input is bad, if it is. No test is to be searched after that.
extern Error verdicts_refusal;

// Starts the clock of --time-limit.
void verdicts_begin(void);

// Infinite without a limit.
double verdicts_seconds_left(void);

// A test's entry for the results. `result` may be NULL. A `verdict` replaces its own.
json_t *verdict_entry(const char *name, json_t *result, const char *verdict, const char *reason);

// Prints the test's line, and takes the entry over.
void verdicts_record(json_t *entry);

// Tells of a failure whose line has to wait for those of earlier tests.
void verdicts_announce(const json_t *entry);

size_t verdicts_count(void);

// Whether the search has found the input bad. It sets the refusal then.
bool verdicts_is_refused(const TestSearch *search);

// Prints the last line, writes the reports and gives the exit code.
int verdicts_conclude(void);
