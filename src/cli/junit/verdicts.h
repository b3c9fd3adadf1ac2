// The verdicts of a run of several tests: a line for each, their shares of the time limit, and the sum.
#pragma once

#include "base/error.h"
#include "cli/junit/search.h"

// Why the input is bad, if it is. No test is to be searched after that.
extern Error verdicts_refusal;

void verdicts_begin(void);

// Prints the test's line and keeps it. `result` may be NULL. A `verdict` replaces its own.
void verdicts_record(const char *name, json_t *result, const char *verdict, const char *reason);

size_t verdicts_count(void);

// Whether the search has found the input bad. It sets the refusal then.
bool verdicts_is_refused(const TestSearch *search);

// Whether the time is up or the run interrupted. It records the test as incomplete then.
bool verdicts_is_too_late(const char *name);

// The time limit for the next search, after which `waiting` others are known to come.
double verdicts_time_for_search(size_t waiting);

// The folder for the next test's replay files. The caller frees it.
char *verdicts_folder_for(const char *name);

// Prints the last line, writes the reports and gives the exit code. `xml` is the file for --junit-xml, or NULL.
int verdicts_conclude(const char *xml);
