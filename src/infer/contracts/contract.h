// A method's contract: its paths, joined into as few and as short cases as can be proved.
#pragma once

#include "infer/walk/walk.h"

typedef struct {
    Path path;      // its condition is the case's `when`; its effects hold only what a caller can see
    bool is_tested; // false for a case that only refinement found
    Expr example;   // of such a case: values for which it applies, as a condition; or 0
} Case;

typedef struct {
    const MethodRecord *record;
    Expr invariant; // what the cases assume
    VECTOR(Case) cases;
    Expr requires;
    Expr uncovered; // the inputs for which there is no case
    Strings gaps;   // why paths have no case
    bool is_pure, is_purity_proved;
} Contract;

// `invariant` is the class's, and speaks of `this`.
void contract_infer(const MethodRecord *record, Expr invariant, bool refines, Contract *contract);
// Leaves a gap for that reason where the cases are whose flags are set.
void contract_drop_cases(Contract *contract, const bool *is_dropped, const char *reason);
void contract_free(Contract *contract);

// Appends the invariants of the class: each is proved to hold after every constructor and to be kept by every method.
// Those in `until_overflow` are proved only for as long as no sum in the fields or in themselves overflows.
void invariants_infer(Class *class, Exprs *invariants, Exprs *until_overflow);

// Whether the method may be called while its object's invariants do not hold.
static inline bool is_helper(const Method *method) {
    return method->access & (ACC_PRIVATE | ACC_STATIC) || method->name[0] == '<';
}
