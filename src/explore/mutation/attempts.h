// What every engine of mutation does with a specimen that it has made: runs it, and keeps it if it is new.
#pragma once

#include "explore/mutation/pool.h"
#include "explore/mutation/quick.h"

typedef struct {
    Novelty novelty;
    uint64_t cost;
} Attempt;

// Where the specimen comes from.
typedef enum {
    ORIGIN_MUTATION,
    ORIGIN_TREE,
    ORIGIN_SEED,   // it is kept as it is, new or not
    ORIGIN_WORKER, // another one has it, and has dealt with its crash
} Origin;

// May shorten the specimen.
Attempt attempt_specimen(Specimen *specimen, Origin origin);

// Whether to go on: no limit has been met, no thread started, and more errors are wanted.
bool attempts_may_go_on(void);

// The instructions after which a run is given up.
uint64_t attempts_patience(void);

// Of a typical run.
uint64_t attempts_usual_cost(void);
