// Builds and simplifies conditions: connectives, choices and relations.
#include "expr/graph.h"

enum { LONGEST_CHOICE = 64 };

static bool are_opposite(Expr first, Expr second) {
    return (expr_op(first) == EXPR_NOT && expr_operand(first, 0) == second) ||
           (expr_op(second) == EXPR_NOT && expr_operand(second, 0) == first);
}

Expr expr_not(Expr condition) {
    if (expr_op(condition) == EXPR_NOT) return expr_operand(condition, 0);
    return graph_node(EXPR_NOT, SORT_BOOL, 0, condition, 0, 0);
}

static Expr connect(ExprOp op, bool deciding, Expr first, Expr second) {
    if (expr_is(first, deciding) || expr_is(second, deciding) || are_opposite(first, second))
        return expr_bool(deciding);
    if (expr_is_constant(first) || first == second) return second;
    if (expr_is_constant(second)) return first;
    return graph_node(op, SORT_BOOL, 0, first, second, 0);
}

Expr expr_and(Expr first, Expr second) { return connect(EXPR_AND, false, first, second); }
Expr expr_or(Expr first, Expr second) { return connect(EXPR_OR, true, first, second); }

Expr expr_ite(Expr condition, Expr then, Expr otherwise) {
    if (expr_is_constant(condition)) return constant_bits(condition) ? then : otherwise;
    if (expr_sort(then) != expr_sort(otherwise)) {
        then = expr_as_bits(then);
        otherwise = expr_as_bits(otherwise);
    }
    if (then == otherwise) return then;
    if (expr_op(condition) == EXPR_NOT) return expr_ite(expr_not(condition), otherwise, then);
    if (expr_sort(then) == SORT_BOOL) {
        if (expr_is(then, true)) return expr_or(condition, otherwise);
        if (expr_is(then, false)) return expr_and(expr_not(condition), otherwise);
        if (expr_is(otherwise, true)) return expr_or(expr_not(condition), then);
        if (expr_is(otherwise, false)) return expr_and(condition, then);
    }
    return graph_node(EXPR_ITE, expr_sort(then), 0, condition, then, otherwise);
}

static Expr in_sort_of(Expr model, Expr term) {
    if (expr_sort(model) == expr_sort(term)) return term;
    return sort_is_float(expr_sort(model)) ? expr_as_float(term) : expr_as_bits(term);
}

Expr expr_compare(Expr left, Expr right, int unordered) {
    uint32_t detail = sort_is_float(expr_sort(left)) ? (uint32_t)unordered : 0;
    return graph_node(EXPR_COMPARE, SORT_INT, detail, left, in_sort_of(left, right), 0);
}

// The condition for a three-way comparison to give one of the wanted results: less, equal, greater.
static Expr comparison_gives(Expr comparison, const bool wanted[3]) {
    Expr left = expr_operand(comparison, 0);
    Expr right = expr_operand(comparison, 1);
    // NaN makes every relation false, so negate when NaN's result is wanted.
    int unordered = (int32_t)expr_node(comparison)->detail;
    bool negate = unordered ? wanted[unordered + 1] : wanted[0] + wanted[1] + wanted[2] > 1;
    bool less = wanted[0] != negate;
    bool equal = wanted[1] != negate;
    bool greater = wanted[2] != negate;
    Expr found = equal ? expr_relation(EXPR_EQUAL, left, right) : expr_bool(false);
    if (less) found = expr_relation(equal ? EXPR_LESS_EQUAL : EXPR_LESS, left, right);
    if (greater) found = expr_relation(equal ? EXPR_LESS_EQUAL : EXPR_LESS, right, left);
    return negate ? expr_not(found) : found;
}

static Expr relate(ExprOp op, Expr term, Expr constant, bool constant_first) {
    return constant_first ? expr_relation(op, constant, term) : expr_relation(op, term, constant);
}

// A short chain of conditions, each with a constant, as a flag or a search gives.
static bool is_choice_of_constants(Expr term) {
    for (unsigned links = 0; links < LONGEST_CHOICE && expr_op(term) == EXPR_ITE; links++) {
        bool is_first = expr_is_constant(expr_operand(term, 1));
        if (!is_first && !expr_is_constant(expr_operand(term, 2))) return false;
        term = expr_operand(term, is_first ? 2 : 1);
        if (expr_is_constant(term)) return true;
    }
    return false;
}

// Turns a test of a flag or of a three-way result back into the condition that made it; else gives 0.
static Expr relate_outcomes(ExprOp op, Expr term, Expr constant, bool constant_first) {
    if (expr_op(term) == EXPR_COMPARE) {
        bool wanted[3];
        for (int i = 0; i < 3; i++) wanted[i] = expr_is(relate(op, expr_int(i - 1), constant, constant_first), true);
        return comparison_gives(term, wanted);
    }
    if (is_choice_of_constants(term))
        return expr_ite(expr_operand(term, 0), relate(op, expr_operand(term, 1), constant, constant_first),
                        relate(op, expr_operand(term, 2), constant, constant_first));
    return 0;
}

static Expr equal_to_constant(Expr term, Expr constant) {
    Expr first = expr_operand(term, 0);
    Expr second = expr_operand(term, 1);
    if (constant_bits(constant) & ~expr_node(term)->bits) return expr_bool(false);
    if (has_constant_operand(term, EXPR_ADD)) return expr_same(first, expr_binary(EXPR_SUBTRACT, constant, second));
    if (has_constant_operand(term, EXPR_BIT_XOR)) return expr_same(first, expr_binary(EXPR_BIT_XOR, constant, second));
    if (expr_op(term) == EXPR_NEGATE) return expr_same(first, expr_unary(EXPR_NEGATE, constant));
    if (expr_is(constant, 0) && (expr_op(term) == EXPR_SUBTRACT || expr_op(term) == EXPR_BIT_XOR))
        return expr_same(first, second);
    return graph_node(EXPR_EQUAL, SORT_BOOL, 0, term, constant, 0);
}

static Expr integer_relation(ExprOp op, Expr left, Expr right) {
    const ExprNode *first = expr_node(left);
    const ExprNode *second = expr_node(right);
    if (left == right) return expr_bool(op == EXPR_EQUAL);
    if (op == EXPR_BELOW && first->low >= 0 && second->low >= 0) op = EXPR_LESS;
    if (op == EXPR_BELOW && expr_is(right, 0)) return expr_bool(false);
    if (op == EXPR_LESS && first->high < second->low) return expr_bool(true);
    if (op == EXPR_LESS && first->low >= second->high) return expr_bool(false);
    if (op == EXPR_EQUAL && (first->high < second->low || first->low > second->high)) return expr_bool(false);
    Expr simpler = 0;
    if (expr_is_constant(right)) simpler = relate_outcomes(op, left, right, false);
    if (expr_is_constant(left)) simpler = relate_outcomes(op, right, left, true);
    if (simpler) return simpler;
    if (op != EXPR_EQUAL) return graph_node(op, SORT_BOOL, 0, left, right, 0);
    if (expr_is_constant(left)) return equal_to_constant(right, left);
    if (expr_is_constant(right)) return equal_to_constant(left, right);
    return graph_node(op, SORT_BOOL, 0, left < right ? left : right, left < right ? right : left, 0);
}

Expr expr_relation(ExprOp op, Expr left, Expr right) {
    if (expr_sort(left) == SORT_BOOL && expr_sort(right) == SORT_BOOL) return expr_ite(left, right, expr_not(right));
    if (expr_sort(left) == SORT_BOOL) left = expr_as_bits(left);
    right = in_sort_of(left, right);
    if (expr_sort(left) != expr_sort(right)) fatal("a relation between terms of different widths");
    if (sort_is_float(expr_sort(left))) return graph_node(op, SORT_BOOL, 0, left, right, 0);
    if (op == EXPR_LESS_EQUAL) return expr_not(integer_relation(EXPR_LESS, right, left));
    return integer_relation(op, left, right);
}

Expr expr_same(Expr left, Expr right) { return expr_relation(EXPR_EQUAL, expr_as_bits(left), expr_as_bits(right)); }
