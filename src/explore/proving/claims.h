// What must be shown for a proof to stand: that some guards never hold, given the guesses that survive their checks.
//
// A guess is a boolean variable, its flag. The sweep assumes "if the flag is set, the guess holds", and states checks
// of it wherever it must hold. All flags begin set. One whose check can fail is cleared, which weakens the others'
// premises, so all are checked again until none fails (Flanagan and Leino's Houdini). Those that are left hold on every
// run: at the first moment at which one failed, all that the sweep had assumed would have been true, and its check says
// that it cannot fail then. A query that the solver leaves open counts as failed.
#pragma once

#include "expr/evaluate.h"

typedef struct {
    Expr flag, claim;
} Guess;

typedef VECTOR(Guess) Guesses;

Expr claims_new_flag(void);

// Adds the claim with a new flag, unless it is constant or is there already.
void guesses_add(Guesses *guesses, Expr claim);

// That each claim holds if its flag is set.
Expr guesses_assumed(const Guesses *guesses);

// Under the guard, each claim must hold after these replacements, if any, or its flag is cleared.
void claims_check(Expr guard, const Guesses *guesses, const Map *replacements);

void claims_rule_out(Expr guard);

// Gives a fact that holds on all runs and not in the model, or 0. The model has the flags' values too.
typedef Expr Refinement(const Assignment *model);

bool claims_hold(Refinement *refine);

// False only if the guard is shown never to hold, whatever the flags.
bool claims_may_hold(Expr guard);
