// The ways of deciding a query, cheapest first. Private to this folder.
#pragma once

#include "solver/solver.h"

// Tries the values of the small variables, by about `effort` evaluations of single terms. On ANSWER_UNKNOWN, `simpler`
// holds an equivalent query, in which all that is said of one byte alone has become a union of ranges.
Answer enumerate_values(const Exprs *query, uint64_t effort, Assignment *model, Exprs *simpler);

// Leaves an equivalent query, with as few conditions on ranges as can be, and moves the model into them where that is
// easy. False if they contradict each other.
bool join_ranges(Exprs *query, Assignment *model);

// Looks for a model near the given one, by about `effort` evaluations of single terms.
bool guess_values(const Exprs *query, uint64_t effort, Assignment *model);

// On the one incremental solver, under a small deterministic limit.
Answer z3_check_briefly(const Exprs *query, Assignment *model);

typedef enum { Z3_KIND_TACTICS, Z3_KIND_CORE } Z3Kind;

// In a child process, since Z3 can overrun its own limits by minutes and gigabytes.
Answer z3_check_apart(const Exprs *query, Z3Kind kind, double seconds, Assignment *model);

// A function of Z3's, once solver_open has succeeded.
void *z3_function(const char *name);
