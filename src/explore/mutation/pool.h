// The specimens that have shown something new, and the choice of which to change next.
#pragma once

#include "explore/mutation/specimen.h"
#include "interp/edges.h"

// What a run did that no earlier one had, from the least to the most.
typedef enum { NOVELTY_NONE, NOVELTY_JDK_EDGE, NOVELTY_COUNT, NOVELTY_EDGE } Novelty;

enum { RARE_EDGES = 12 };

typedef struct {
    Specimen specimen;
    Novelty novelty;
    uint64_t cost, tries;
    const Edge *rare[RARE_EDGES]; // those of its edges that the fewest runs had taken; or NULL
    double weight;                // of this entry and all before it
} Entry;

// Books the edges of the run that has just ended.
Novelty pool_judge_run(void);

// Whether the last run did all that the last one judged to be new had done first.
bool pool_run_repeats_news(void);

// The last run must be the specimen's. Gives the entry's number.
size_t pool_add(const Specimen *specimen, Novelty novelty, uint64_t cost);

size_t pool_size(void);
Entry *pool_entry(size_t number); // valid until the next is added

// Prefers entries with edges that few runs take. A run that costs more than `usual_cost` is picked less often.
void pool_weigh(uint64_t usual_cost);
size_t pool_pick(void);
