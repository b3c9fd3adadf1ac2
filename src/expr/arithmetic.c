// Builds and simplifies numbers: arithmetic, bit operations and conversions.
#include "expr/graph.h"

Expr expr_as_bits(Expr term) {
    if (expr_sort(term) <= SORT_LONG) return term;
    if (expr_sort(term) == SORT_BOOL) return expr_ite(term, expr_int(1), expr_int(0));
    if (expr_op(term) == EXPR_FROM_BITS) return expr_operand(term, 0);
    return graph_node(EXPR_TO_BITS, (Sort)expr_width(term), 0, term, 0, 0);
}

Expr expr_as_float(Expr term) {
    if (sort_is_float(expr_sort(term))) return term;
    if (expr_op(term) == EXPR_TO_BITS) return expr_operand(term, 0);
    return graph_node(EXPR_FROM_BITS, expr_sort(term) == SORT_INT ? SORT_FLOAT : SORT_DOUBLE, 0, term, 0, 0);
}

static bool is_extension(Expr term) { return expr_op(term) == EXPR_SIGN_EXTEND || expr_op(term) == EXPR_ZERO_EXTEND; }

Expr expr_extract(Expr term, unsigned lowest, unsigned width) {
    term = expr_as_bits(term);
    if (width == expr_width(term)) return term;
    Expr first = expr_operand(term, 0);
    Expr second = expr_operand(term, 1);
    if (expr_op(term) == EXPR_EXTRACT) return expr_extract(first, lowest + expr_node(term)->detail, width);
    if (is_extension(term) && lowest + width <= expr_width(first)) return expr_extract(first, lowest, width);
    if (is_extension(term) && lowest == 0) return expr_resize(first, width, expr_op(term) == EXPR_SIGN_EXTEND);
    if (expr_op(term) == EXPR_CONCAT && lowest + width <= expr_width(second))
        return expr_extract(second, lowest, width);
    if (expr_op(term) == EXPR_CONCAT && lowest >= expr_width(second))
        return expr_extract(first, lowest - expr_width(second), width);
    if (has_constant_operand(term, EXPR_BIT_AND) &&
        expr_is(expr_extract(second, lowest, width), sort_mask((Sort)width)))
        return expr_extract(first, lowest, width);
    if (has_constant_operand(term, EXPR_SHIFT_RIGHT) || has_constant_operand(term, EXPR_SHIFT_RIGHT_UNSIGNED)) {
        unsigned from = lowest + (unsigned)constant_bits(second);
        if (from + width <= expr_width(first)) return expr_extract(first, from, width);
    }
    return graph_node(EXPR_EXTRACT, (Sort)width, lowest, term, 0, 0);
}

Expr expr_concat(Expr high, Expr low) {
    high = expr_as_bits(high);
    low = expr_as_bits(low);
    unsigned width = expr_width(high) + expr_width(low);
    if (expr_is(high, 0)) return expr_resize(low, width, false);
    if (expr_op(high) == EXPR_EXTRACT && expr_node(high)->detail >= expr_width(low)) {
        Expr whole = expr_operand(high, 0);
        unsigned lowest = expr_node(high)->detail - expr_width(low);
        if (expr_extract(whole, lowest, expr_width(low)) == low) return expr_extract(whole, lowest, width);
    }
    return graph_node(EXPR_CONCAT, (Sort)width, 0, high, low, 0);
}

Expr expr_resize(Expr term, unsigned width, bool is_signed) {
    term = expr_as_bits(term);
    if (width <= expr_width(term)) return expr_extract(term, 0, width);
    Expr inner = expr_operand(term, 0);
    if (expr_op(term) == EXPR_ZERO_EXTEND) return expr_resize(inner, width, false);
    if (expr_op(term) == EXPR_SIGN_EXTEND && is_signed) return expr_resize(inner, width, true);
    if (expr_op(term) == EXPR_EXTRACT && expr_node(term)->detail == 0) {
        // A value that was narrowed without loss comes back as it was.
        const ExprNode *whole = expr_node(inner);
        int64_t most = (int64_t)(sort_mask(expr_sort(term)) >> is_signed);
        if (whole->high <= most && whole->low >= (is_signed ? -most - 1 : 0)) return expr_resize(inner, width, true);
    }
    return graph_node(is_signed ? EXPR_SIGN_EXTEND : EXPR_ZERO_EXTEND, (Sort)width, 0, term, 0, 0);
}

Expr expr_cast(Expr term, Sort sort) {
    Sort from = expr_sort(term);
    if (from == sort) return term;
    if (!sort_is_float(from) && !sort_is_float(sort)) return expr_resize(term, sort, true);
    if (expr_op(term) == EXPR_CAST && sort_is_float(from) && !sort_is_float(sort)) {
        // An integer that the significand holds survives the round trip.
        const ExprNode *integer = expr_node(expr_operand(term, 0));
        int64_t exact = from == SORT_FLOAT ? 1 << 24 : (int64_t)1 << (sort == SORT_INT ? 31 : 53);
        if (integer->sort <= SORT_LONG && integer->low >= -exact && integer->high < exact)
            return expr_resize(expr_operand(term, 0), sort, true);
    }
    return graph_node(EXPR_CAST, sort, 0, term, 0, 0);
}

Expr expr_unary(ExprOp op, Expr operand) {
    if (op == EXPR_NEGATE && expr_op(operand) == EXPR_NEGATE) return expr_operand(operand, 0);
    if (op != EXPR_NEGATE) operand = expr_as_float(operand);
    return graph_node(op, expr_sort(operand), 0, operand, 0, 0);
}

static Expr shift(ExprOp op, Expr value, Expr count) {
    uint64_t used = expr_width(value) - 1;
    if (has_constant_operand(count, EXPR_BIT_AND) && (constant_bits(expr_operand(count, 1)) & used) == used)
        count = expr_operand(count, 0);
    if (expr_is_constant(count)) count = expr_constant(SORT_INT, constant_bits(count) & used);
    if (expr_is(count, 0) || expr_is(value, 0)) return value;
    if (op != EXPR_SHIFT_LEFT && has_constant_operand(value, EXPR_SHIFT_LEFT) && expr_operand(value, 1) == count) {
        // Nothing was shifted out or into the sign, as with the length of a wide string.
        Expr inner = expr_operand(value, 0);
        if (!(expr_node(inner)->bits >> (used - constant_bits(count)))) return inner;
    }
    return graph_node(op, expr_sort(value), 0, value, count, 0);
}

static bool is_commutative(ExprOp op) {
    return op == EXPR_ADD || op == EXPR_MULTIPLY || op == EXPR_BIT_AND || op == EXPR_BIT_OR || op == EXPR_BIT_XOR;
}

// A simpler form of `term op constant`, or 0.
static Expr with_constant(ExprOp op, Expr term, Expr constant) {
    uint64_t value = constant_bits(constant);
    Sort sort = expr_sort(term);
    if (op == EXPR_SUBTRACT) return expr_binary(EXPR_ADD, term, expr_constant(sort, -value));
    if (value == 0 && (op == EXPR_ADD || op == EXPR_BIT_OR || op == EXPR_BIT_XOR)) return term;
    if (value == 1 && (op == EXPR_MULTIPLY || op == EXPR_DIVIDE)) return term;
    if (value == sort_mask(sort) && (op == EXPR_MULTIPLY || op == EXPR_DIVIDE)) return expr_unary(EXPR_NEGATE, term);
    if (op == EXPR_BIT_AND && !(expr_node(term)->bits & ~value)) return term;
    if (op == EXPR_BIT_OR && !(expr_node(term)->bits & ~value)) return constant;
    if (op == EXPR_BIT_AND && expr_op(term) == EXPR_SIGN_EXTEND && value == sort_mask(expr_sort(expr_operand(term, 0))))
        return expr_resize(expr_operand(term, 0), sort, false);
    if (is_commutative(op) && has_constant_operand(term, op))
        return expr_binary(op, expr_operand(term, 0), expr_binary(op, expr_operand(term, 1), constant));
    return 0;
}

// A simpler form of `left - right`, or 0.
static Expr cancel(Expr left, Expr right) {
    if (expr_is(left, 0)) return expr_unary(EXPR_NEGATE, right);
    if (expr_op(left) == EXPR_ADD && expr_operand(left, 0) == right) return expr_operand(left, 1);
    if (expr_op(left) == EXPR_ADD && expr_operand(left, 1) == right) return expr_operand(left, 0);
    if (expr_op(left) == EXPR_SUBTRACT && expr_operand(left, 0) == right)
        return expr_unary(EXPR_NEGATE, expr_operand(left, 1));
    if (expr_op(right) == EXPR_SUBTRACT && expr_operand(right, 0) == left) return expr_operand(right, 1);
    return 0;
}

Expr expr_binary(ExprOp op, Expr left, Expr right) {
    if (sort_is_float(expr_sort(left)) && op <= EXPR_REMAINDER)
        return graph_node(op, expr_sort(left), 0, left, expr_as_float(right), 0);
    left = expr_as_bits(left);
    right = expr_as_bits(right);
    if (op >= EXPR_SHIFT_LEFT) return shift(op, left, right);
    Sort sort = expr_sort(left);
    if (sort != expr_sort(right)) fatal("arithmetic on terms of different widths");
    if (expr_is_constant(left) && expr_is_constant(right)) return graph_node(op, sort, 0, left, right, 0);
    if (expr_is_constant(left) && is_commutative(op)) return expr_binary(op, right, left);
    if (left == right && (op == EXPR_SUBTRACT || op == EXPR_BIT_XOR)) return expr_constant(sort, 0);
    if (left == right && (op == EXPR_BIT_AND || op == EXPR_BIT_OR)) return left;
    if (op == EXPR_ADD && expr_op(left) == EXPR_SUBTRACT && expr_operand(left, 1) == right)
        return expr_operand(left, 0);
    Expr simpler = expr_is_constant(right) ? with_constant(op, left, right) : 0;
    if (!simpler && op == EXPR_SUBTRACT) simpler = cancel(left, right);
    return simpler ? simpler : graph_node(op, sort, 0, left, right, 0);
}

Expr expr_rebuild(Expr term, const Expr operands[3]) {
    const ExprNode *node = expr_node(term);
    ExprOp op = (ExprOp)node->op;
    switch (op) {
    case EXPR_CONSTANT:
    case EXPR_VARIABLE: return term;
    case EXPR_APPLY:
    case EXPR_ARGUMENTS:
    case EXPR_LOOKUP: return graph_node(op, node->sort, node->detail, operands[0], operands[1], 0);
    case EXPR_ITE: return expr_ite(operands[0], operands[1], operands[2]);
    case EXPR_NOT: return expr_not(operands[0]);
    case EXPR_AND: return expr_and(operands[0], operands[1]);
    case EXPR_OR: return expr_or(operands[0], operands[1]);
    case EXPR_EQUAL:
    case EXPR_LESS:
    case EXPR_LESS_EQUAL:
    case EXPR_BELOW: return expr_relation(op, operands[0], operands[1]);
    case EXPR_COMPARE: return expr_compare(operands[0], operands[1], (int32_t)node->detail);
    case EXPR_SIGN_EXTEND:
    case EXPR_ZERO_EXTEND: return expr_resize(operands[0], node->sort, op == EXPR_SIGN_EXTEND);
    case EXPR_EXTRACT: return expr_extract(operands[0], node->detail, node->sort);
    case EXPR_CONCAT: return expr_concat(operands[0], operands[1]);
    case EXPR_CAST: return expr_cast(operands[0], node->sort);
    case EXPR_FROM_BITS: return expr_as_float(operands[0]);
    case EXPR_TO_BITS: return expr_as_bits(operands[0]);
    default: return operands[1] ? expr_binary(op, operands[0], operands[1]) : expr_unary(op, operands[0]);
    }
}
