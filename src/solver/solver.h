// Decides conditions. Small ones are settled by enumeration, the others by Z3, which is loaded on demand.
#pragma once

#include "base/error.h"
#include "expr/evaluate.h"

typedef enum { ANSWER_SAT, ANSWER_UNSAT, ANSWER_UNKNOWN } Answer;

// Loads Z3. Without it, whatever needs Z3 is ANSWER_UNKNOWN.
bool solver_open(Error *error);

// If set, the seconds that a query may take are of CPU time, so that answers do not depend on the machine's load.
extern bool solver_counts_cpu_time;

// Whether all the conditions can hold at once. `model` may be NULL; else it brings values to try first, and on
// ANSWER_SAT receives values for the conditions' variables and applications.
Answer solver_check(const Expr *conditions, size_t count, double seconds, Assignment *model);

// The same over the integers, which is much quicker for many comparisons. Unknown unless all arithmetic is linear.
// Its limit is on work and not on time, so the answer does not depend on the machine's load.
Answer solver_check_linear(const Expr *conditions, size_t count, Assignment *model);

// True only when proved.
bool solver_implies(Expr premise, Expr conclusion, double seconds);

// Appends the conditions of `path` that share variables with `goal`, directly or not, and then `goal`. If values
// satisfy the path, then changing them to a model of the slice satisfies both the path and the goal.
void solver_slice(const Expr *path, size_t count, Expr goal, Exprs *slice);

typedef struct {
    uint64_t words[4];
} ByteSet;

// The values for which a condition holds, if it names one variable only, of at most 8 bits; else NULL.
// Valid until the next call into the solver.
const ByteSet *solver_byte_truth(Expr condition);

// The values from `first` up to `last`, wrapping round, in as many low bits as the term has. Never none or all.
typedef struct {
    Expr term;
    uint64_t first, last;
} Range;

// Whether the condition just says that some term is in a range.
bool solver_range(Expr condition, Range *range);

typedef struct {
    uint64_t queries, cached, enumerated, guessed, sent_to_z3, unknown;
    double seconds;
} SolverStatistics;

extern SolverStatistics solver_statistics;
