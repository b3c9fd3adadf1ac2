// The ways of deciding a query, cheapest first. Private to this folder.
#pragma once

#include "solver/solver.h"

// Splits conjunctions, sorts, and drops repeats. False when the conditions contradict each other on their face.
bool normalise(const Expr *conditions, size_t count, Exprs *query);

// Decides a few conditions. The model changes only on ANSWER_SAT.
typedef Answer PartSolver(const Exprs *part, double seconds, Assignment *model);

// Solves only as much of a query on bytes as the model fails. `evaluation` is of the query. On ANSWER_UNKNOWN,
// `is_hard` says whether `solve` has failed on a part.
Answer refine(const Exprs *query, Evaluation *evaluation, PartSolver *solve, double seconds, Assignment *model,
              bool *is_hard);

// Tries the values of the small variables, by about `effort` evaluations of single terms. On ANSWER_UNKNOWN, `simpler`
// holds an equivalent query, in which all that is said of one byte alone has become a union of ranges.
Answer enumerate_values(const Exprs *query, uint64_t effort, Assignment *model, Exprs *simpler);

// Solves for the numbers that the query has made of bytes, and then for their bytes. The model must have an entry for
// each variable, and needs to be checked.
Answer solve_by_numbers(const Exprs *query, PartSolver *solve, double seconds, Assignment *model);

// Leaves an equivalent query, with as few conditions on ranges as can be, and moves the model into them where that is
// easy. False if they contradict each other.
bool join_ranges(Exprs *query, Assignment *model);

// Looks for a model near the given one, by about `effort` evaluations of single terms.
bool guess_values(const Exprs *query, uint64_t effort, Assignment *model);

// On the one incremental solver, under a small deterministic limit, or in a hurry under a smaller one.
Answer z3_check_briefly(const Exprs *query, bool is_hurried, Assignment *model);

typedef enum { Z3_KIND_TACTICS, Z3_KIND_CORE } Z3Kind;

// In a child process, since Z3 can overrun its own limits by minutes and gigabytes.
Answer z3_check_apart(const Exprs *query, Z3Kind kind, double seconds, Assignment *model);

// A function of Z3's, once solver_open has succeeded.
void *z3_function(const char *name);
