// Puts questions about Java terms to the solver. An answer that it cannot find is never taken for a proof.
#pragma once

#include "infer/terms.h"
#include "solver/solver.h"

// False only when the condition is proved to hold for no input.
bool possible(Expr condition);

static inline bool prove(Expr premise, Expr conclusion) { return !possible(expr_and(premise, expr_not(conclusion))); }

// Finds an input for the condition. `term_value` then evaluates any term of the condition on it.
Answer find_input(Expr condition, Assignment *model);
uint64_t term_value(Expr term, const Assignment *model);

// The term with calls replaced by their definitions, where those are known.
Expr term_unfolded(Expr term);

// The condition for Java to evaluate the term without an exception.
Expr term_defined(Expr term);

// Renews the solver's allowance, which each method and class has for itself. Past it, or past `deadline` (in
// monotonic seconds, or 0), nothing more is proved, so contracts get longer and stay true.
void prove_begin(double deadline);
