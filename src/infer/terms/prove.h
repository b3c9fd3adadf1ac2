// Puts questions about Java terms to the solver. An answer that it cannot find is never taken for a proof.
#pragma once

#include "infer/terms/terms.h"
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

// What the solver has spent. Each class, summary and contract may spend a fixed amount. Past that, or past the deadline
// (in monotonic seconds, or 0), nothing more is proved, so contracts get longer and stay true.
typedef struct {
    size_t work; // the terms in all questions
    unsigned unanswered;
} Allowance;

// Gives the one that it replaces.
Allowance prove_allow(Allowance next);
// An allowance of which only this share is left; and whether the present one has run out.
Allowance allowance_share(double share);
bool allowance_is_spent(void);
// Work that is not the solver's counts too.
void allowance_spend(size_t work);
void prove_set_deadline(double seconds);
