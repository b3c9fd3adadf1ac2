// Forked workers that share out the open branches. The first process only collects the inputs that they find.
#pragma once

#include "explore/inputs.h"

enum { MICROSECONDS = 1000000 };

typedef enum {
    COUNT_RUNS,
    COUNT_PATHS,
    COUNT_MUTATIONS,
    COUNT_OPEN,
    COUNT_NODES,
    COUNT_TRANSITIONS,
    COUNT_INSTRUCTIONS,
    COUNT_REVISITS,
    COUNT_QUERIES,
    COUNT_UNDECIDED,
    COUNT_SOLVER_MICROSECONDS,
    COUNTS,
} Count;

typedef struct {
    uint64_t counts[COUNTS];
} Tally;

typedef enum { ROLE_ALONE, ROLE_COLLECTOR, ROLE_WORKER } Role;
extern Role role;

// For the supervisor: before the search is forked, and after it has ended. A search that is killed leaves its workers.
void explorers_open(void);
void explorers_kill(void);

// Forks the first of at most `most` workers, which takes over all the work. If that fails, the role stays.
void explorers_start(unsigned most, const Tally *so_far);

// For a worker. Forks another if there is room, and says whether it did; `is_new` tells the two apart.
bool worker_split(const Tally *so_far, bool *is_new);
// The collector will give up on the input after `patience` instructions.
void worker_send(const Assignment *input, uint64_t patience);
// Ends the worker if its collector has gone.
void worker_report(const Tally *so_far, const char *inexact);

// `limit` must have the same address in every process; NULL says that the worker's share is done.
_Noreturn void worker_finish(const char *limit);

// For the collector. Waits a moment for an input. `*limit` is set when the search cannot be finished.
typedef enum { COLLECTED_NOTHING, COLLECTED_INPUT, COLLECTED_ALL } Collected;
Collected workers_collect(Assignment *input, uint64_t *patience, const char **limit);
Tally workers_tally(void);

// Ends them all, and gives the first reason why one of them was inexact, or "".
const char *workers_stop(void);

// After that, the crashes that were sent and not yet collected. False when none is left.
bool workers_take_crash(Assignment *input);
