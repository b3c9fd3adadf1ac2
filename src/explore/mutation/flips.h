// Runs a specimen with terms, and solves for the other side of each branch on its way that is worth it.
//
// Nothing rests on the answers, since each is just run. So hard queries are dropped, and a branch that its path rules
// out is tried without that path.
#pragma once

#include "explore/mutation/specimen.h"

// Whether there is room for more terms.
bool flips_are_possible(void);

void flips_try(const Specimen *specimen);

// A lead is an answer that covered nothing new, but went further than the specimen that it came from.
bool flips_have_lead(void);
void flips_follow_lead(void);
