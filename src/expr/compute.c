// What each operation on terms means, on concrete values.
#include "expr/graph.h"

#include "expr/evaluate.h"

#include <math.h>

// Every float is a double, and a double has room enough that rounding its sum, product, quotient or root once more
// gives the correctly rounded float.
static uint64_t compute_float(const ExprNode *node, Sort sort, uint64_t first, uint64_t second) {
    double left = number_of_bits(sort, first);
    double right = number_of_bits(sort, second);
    uint64_t sign = ~(sort_mask(sort) >> 1) & sort_mask(sort);
    switch ((ExprOp)node->op) {
    case EXPR_EQUAL: return left == right;
    case EXPR_LESS: return left < right;
    case EXPR_LESS_EQUAL: return left <= right;
    case EXPR_COMPARE: return isunordered(left, right) ? node->detail : (uint32_t)((left > right) - (left < right));
    case EXPR_ADD: return bits_of_number(sort, left + right);
    case EXPR_SUBTRACT: return bits_of_number(sort, left - right);
    case EXPR_MULTIPLY: return bits_of_number(sort, left * right);
    case EXPR_DIVIDE: return bits_of_number(sort, left / right);
    case EXPR_REMAINDER: return bits_of_number(sort, fmod(left, right));
    case EXPR_NEGATE: return first ^ sign;
    case EXPR_ABSOLUTE: return first & ~sign;
    case EXPR_SQUARE_ROOT: return bits_of_number(sort, sqrt(left));
    case EXPR_FLOOR: return bits_of_number(sort, floor(left));
    case EXPR_CEILING: return bits_of_number(sort, ceil(left));
    case EXPR_RINT: return bits_of_number(sort, rint(left));
    case EXPR_CAST: {
        if (sort_is_float(node->sort)) return bits_of_number(node->sort, left);
        uint64_t greatest = sort_mask(node->sort) >> 1;
        double edge = (double)(greatest + 1);
        if (isnan(left)) return 0;
        if (left >= edge) return greatest;
        return left <= -edge ? greatest + 1 : (uint64_t)(int64_t)left;
    }
    default: return first;
    }
}

static uint64_t compute_integer(const ExprNode *node, Sort sort, uint64_t first, uint64_t second, uint64_t third) {
    int64_t left = sort_signed(sort, first);
    int64_t right = sort_signed(sort, second);
    unsigned count = (unsigned)second & (sort - 1U) & 63;
    switch ((ExprOp)node->op) {
    case EXPR_LOOKUP: {
        ExprTable table = expr_table(node->detail);
        return table.values[first & (table.size - 1)];
    }
    case EXPR_ITE: return first ? second : third;
    case EXPR_NOT: return !first;
    case EXPR_EQUAL: return first == second;
    case EXPR_LESS: return left < right;
    case EXPR_BELOW: return first < second;
    case EXPR_COMPARE: return (uint32_t)((left > right) - (left < right));
    case EXPR_ADD: return first + second;
    case EXPR_SUBTRACT: return first - second;
    case EXPR_MULTIPLY: return first * second;
    case EXPR_DIVIDE:
        if (right == 0) return left < 0 ? 1 : UINT64_MAX;
        return right == -1 ? -first : (uint64_t)(left / right);
    case EXPR_REMAINDER:
        if (right == 0) return first;
        return right == -1 ? 0 : (uint64_t)(left % right);
    case EXPR_NEGATE: return -first;
    case EXPR_AND:
    case EXPR_BIT_AND: return first & second;
    case EXPR_OR:
    case EXPR_BIT_OR: return first | second;
    case EXPR_BIT_XOR: return first ^ second;
    case EXPR_SHIFT_LEFT: return first << count;
    case EXPR_SHIFT_RIGHT: return (uint64_t)(left >> count);
    case EXPR_SHIFT_RIGHT_UNSIGNED: return first >> count;
    case EXPR_SIGN_EXTEND: return (uint64_t)left;
    case EXPR_EXTRACT: return first >> node->detail;
    case EXPR_CONCAT: return first << expr_width(node->operands[1]) | second;
    // By way of a double, a long would be rounded twice.
    case EXPR_CAST: return bits_of_number(node->sort, node->sort == SORT_FLOAT ? (double)(float)left : (double)left);
    default: return first;
    }
}

uint64_t node_compute(const ExprNode *node, uint64_t first, uint64_t second, uint64_t third) {
    Sort sort = expr_sort(node->operands[0]);
    uint64_t value = sort_is_float(sort) ? compute_float(node, sort, first, second)
                                         : compute_integer(node, sort, first, second, third);
    return value & sort_mask(node->sort);
}
