// The tree's engine: turns open branches into inputs, and inputs into runs with terms.
#pragma once

#include "explore/execute.h"

// Queues an input to be run before any solving.
void branches_add_seed(const Assignment *input);
bool branches_have_seed(void);

// Lets mutation start from the seeds that still wait.
void branches_offer_seeds(void);

bool branches_have_work(void);

// Of a run, lately, in instructions.
uint64_t branches_usual_cost(void);

// Does one piece of it. The engine has had `own_seconds` so far, of which slow work may take a share.
void branches_work(double own_seconds);

// The schedule is part of the input then, and is mutated with it, in runs with terms. False when no work is left.
bool branches_work_with_threads(void);

// Reports the last run, if it has failed.
void branches_judge(Ending ending);

// Adds the input to the corpus if its run covered more of the application, and says whether it did.
bool branches_keep_if_new(void);
