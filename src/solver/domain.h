// The values that are left for each small variable of a query. Private to this folder.
#pragma once

#include "solver/solver.h"

enum { DOMAIN_SIZE = 256 };

typedef struct {
    Expr variable;
    ByteSet allowed;
} Domain;

typedef VECTOR(Domain) Domains;

static inline bool set_has(const ByteSet *set, uint64_t value) { return set->words[value / 64] >> value % 64 & 1; }

// Wraps round. The set must not be empty.
static inline uint64_t next_in_set(const ByteSet *set, uint64_t value) {
    do value = (value + 1) % DOMAIN_SIZE;
    while (!set_has(set, value));
    return value;
}

static inline bool is_small(Expr variable) {
    return variable && variable != EXPR_SEVERAL && expr_op(variable) == EXPR_VARIABLE && expr_width(variable) <= 8;
}

// Has all values when it is new. Valid until the next one is added.
Domain *domain_of(Domains *domains, Expr variable);

// Searches the small variables' domains, from the model's values, by about `effort` evaluations of single terms.
Answer backtrack(const Exprs *conditions, Domains *domains, uint64_t effort, Assignment *model);
