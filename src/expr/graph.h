// What the constructors of terms share. Private to this folder.
#pragma once

#include "expr/expr.h"

// The node as given, unless its operands or its bounds make it a constant.
Expr graph_node(ExprOp op, Sort sort, uint32_t detail, Expr first, Expr second, Expr third);

// Fills in `bits`, `low` and `high` from the operands.
void bounds_compute(ExprNode *node);

// The value of one node from the values of its operands. Not for variables and applications.
uint64_t node_compute(const ExprNode *node, uint64_t first, uint64_t second, uint64_t third);

static inline uint64_t constant_bits(Expr term) { return expr_node(term)->bits; }

// Whether `term` is the operation `op` with a constant second operand.
static inline bool has_constant_operand(Expr term, ExprOp op) {
    return expr_op(term) == op && expr_is_constant(expr_operand(term, 1));
}
