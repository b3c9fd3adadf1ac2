// Which jobs wait for their first turn and which for a longer one, and what follows from each search.
#pragma once

#include "cli/junit/jobs.h"

// Call it once the targets are listed. `slots` is how many searches can run at once.
void agenda_open(size_t slots);

// Takes the next job that has had no turn. NULL if there is none, or none yet.
Job *agenda_take_fresh(void);

// A family counts as one.
size_t agenda_fresh_count(void);

// Those that want a longer turn or more memory, first come first served. The first is NULL if there is none.
Job *agenda_first_deferred(void);
Job *agenda_take_deferred(void);
size_t agenda_deferred_count(void);

// Whether its family may go on after it, which only its own search can tell.
bool job_hides_successor(const Job *job);

// Takes the search over. Sets `verdicts_refusal` for bad input.
void agenda_absorb(Job *job, TestSearch search);

// The job gets no further turn, and keeps what it has established. `why` is such as "the run was interrupted".
void agenda_settle(Job *job, const char *why, bool is_limit);

// The same for every job that is not done.
void agenda_settle_all(const char *why, bool is_limit);

void agenda_free(void);
