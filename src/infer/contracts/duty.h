// What a caller must ensure because the method throws otherwise, as against what the tests happened to reach.
#pragma once

#include "infer/contracts/contract.h"

typedef struct {
    // Given the invariant, the method throws where one of these fails. Each can be evaluated after those before it.
    Exprs parts;
    bool is_observed;
    Expr surely_throws; // some inputs on which it throws whatever promises are broken
} Duty;

// From the cases that throw, and from the paths that no test took.
void duty_infer(const Contract *contract, Duty *duty);

// Whether it takes a promise to see that the method throws where this part of the duty fails.
bool duty_part_is_observed(const Contract *contract, const Duty *duty, Expr part);

static inline Expr duty_condition(const Duty *duty) {
    return term_join(duty->parts.items, duty->parts.count, EXPR_AND);
}
static inline void duty_free(Duty *duty) { VECTOR_FREE(duty->parts); }
