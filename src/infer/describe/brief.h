// The conditions that the report prints. They are shorter than the contract's by the report's two rules: a condition is
// false where it cannot be evaluated, and an `ensures` says nothing where its values cannot be.
#pragma once

#include "infer/contracts/contract.h"

typedef struct {
    const Case *item;
    Expr premise;
    Expr source;       // an outcome: the case applies where that call throws the case's class; or 0
    bool is_otherwise; // it throws wherever `requires` fails and no other case throws
} BriefCase;

typedef struct {
    Expr requires;
    Expr open; // the inputs that have no case and are not known to throw
    bool is_observed;
    VECTOR(BriefCase) cases; // those that return, those that throw, and last the one for `otherwise`
} Brief;

void brief_make(const Contract *contract, Brief *brief);
