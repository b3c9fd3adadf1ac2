// Walks terms without recursion: lists them, substitutes in them, and evaluates them.
#pragma once

#include "base/map.h"
#include "expr/expr.h"

#include <string.h>

// Appends each distinct term under the roots, operands before their users.
void expr_collect(const Expr *roots, size_t count, Exprs *terms);

// Replaces the terms that are keys of `replacements` by their values, which must have the same sorts.
Expr expr_substitute(Expr term, const Map *replacements);

bool expr_contains(Expr term, Expr part);

// Maps variables, and applications that cannot be computed, to their values. What is absent is 0.
typedef Map Assignment;

void assignment_copy(Assignment *into, const Assignment *from);

uint64_t expr_evaluate(Expr term, const Assignment *assignment);

// Terms laid out for evaluating many times over.
typedef struct {
    Expr term;
    uint32_t operands[3]; // slots
} EvaluationStep;

typedef struct {
    VECTOR(EvaluationStep) slots; // slot 0 is unused; operands come first
    VECTOR(uint32_t) inputs;      // the slots that an assignment fills
    VECTOR(uint32_t) computed;    // the slots that a run fills, in order
    VECTOR(uint32_t) roots;
    uint64_t *values; // by slot
} Evaluation;

void evaluation_open(Evaluation *evaluation, const Expr *roots, size_t count);
void evaluation_load(Evaluation *evaluation, const Assignment *assignment);
void evaluation_run(Evaluation *evaluation);
void evaluation_store(const Evaluation *evaluation, Assignment *assignment);
void evaluation_close(Evaluation *evaluation);

// Between a SORT_FLOAT or SORT_DOUBLE value and the number it stands for.
static inline double number_of_bits(Sort sort, uint64_t bits) {
    uint32_t low = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &low, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return sort == SORT_FLOAT ? (double)narrow : wide;
}

static inline uint64_t bits_of_number(Sort sort, double number) {
    float narrow = (float)number;
    uint32_t low;
    uint64_t bits;
    memcpy(&low, &narrow, sizeof low);
    memcpy(&bits, &number, sizeof bits);
    return sort == SORT_FLOAT ? low : bits;
}
