// Brings a query into one form, with conditions as small as they can be.
#include "solver/methods.h"

static int compare_terms(const void *first, const void *second) {
    return (*(const Expr *)first > *(const Expr *)second) - (*(const Expr *)first < *(const Expr *)second);
}

static Expr has_value(Expr term, uint64_t value) { return expr_same(term, expr_constant(expr_sort(term), value)); }

// A number that was put together from bytes equals a constant if each byte does. Gives one step towards that, or 0.
static Expr by_parts(Expr whole, uint64_t value) {
    const ExprNode *node = expr_node(whole);
    Expr first = node->operands[0], second = node->operands[1];
    uint64_t first_bits = expr_node(first)->bits, second_bits = expr_node(second)->bits;
    if (node->only_variable != EXPR_SEVERAL) return 0;
    switch ((ExprOp)node->op) {
    case EXPR_ADD:
    case EXPR_BIT_XOR:
    case EXPR_BIT_OR:
        // A comparison in constant time has this form.
        if (node->op == EXPR_BIT_XOR && !value && first_bits & second_bits) return expr_same(first, second);
        if (first_bits & second_bits && (node->op != EXPR_BIT_OR || value)) return 0;
        if (value & ~(first_bits | second_bits)) return expr_bool(false);
        return expr_and(has_value(first, value & first_bits), has_value(second, value & second_bits));
    case EXPR_CONCAT: return expr_and(has_value(first, value >> expr_width(second)), has_value(second, value));
    case EXPR_SIGN_EXTEND:
    case EXPR_ZERO_EXTEND: {
        Expr narrow = expr_constant(expr_sort(first), value);
        bool fits = expr_is(expr_resize(narrow, node->sort, node->op == EXPR_SIGN_EXTEND), value);
        return fits ? expr_same(first, narrow) : expr_bool(false);
    }
    default: return 0;
    }
}

// An equivalent condition that is nearer to a conjunction, or 0.
static Expr unfolded(Expr condition) {
    Expr first = expr_operand(condition, 0), second = expr_operand(condition, 1);
    if (expr_op(condition) == EXPR_NOT && expr_op(first) == EXPR_OR)
        return expr_and(expr_not(expr_operand(first, 0)), expr_not(expr_operand(first, 1)));
    if (expr_op(condition) == EXPR_EQUAL && expr_is_constant(second) && expr_sort(first) <= SORT_LONG)
        return by_parts(first, expr_node(second)->bits);
    return 0;
}

bool normalise(const Expr *conditions, size_t count, Exprs *query) {
    Map split = {0};
    for (size_t i = 0; i < count; i++) VECTOR_PUSH(*query, conditions[i]);
    for (size_t i = 0; i < query->count; i++) {
        for (Expr term = query->items[i]; term;) {
            // A shared term would be taken apart once for each way to it.
            bool is_repeated = expr_op(term) == EXPR_AND && (*map_slot(&split, term))++;
            query->items[i] = is_repeated ? expr_bool(true) : term;
            if (is_repeated) break;
            if (expr_op(term) == EXPR_AND) VECTOR_PUSH(*query, expr_operand(term, 1));
            term = expr_op(term) == EXPR_AND ? expr_operand(term, 0) : unfolded(term);
        }
    }
    map_free(&split);
    if (!query->count) return true;
    qsort(query->items, query->count, sizeof(Expr), compare_terms);
    size_t kept = 0;
    VECTOR_EACH (term, *query) {
        if (expr_is(*term, true) || (kept && query->items[kept - 1] == *term)) continue;
        Expr opposite = expr_op(*term) == EXPR_NOT ? expr_not(*term) : 0;
        if (expr_is(*term, false) || bsearch(&opposite, query->items, kept, sizeof(Expr), compare_terms)) return false;
        query->items[kept++] = *term;
    }
    query->count = kept;
    return true;
}
