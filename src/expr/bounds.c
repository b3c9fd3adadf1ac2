// Bounds each bit-vector term by a signed interval and a mask of the bits that can be set.
// These settle most bounds checks and sign tests before any solver is asked.
#include "expr/graph.h"

__extension__ typedef __int128 Wide;

static int64_t least(int64_t first, int64_t second) { return first < second ? first : second; }
static int64_t greatest(int64_t first, int64_t second) { return first > second ? first : second; }

// Narrows the interval, unless the exact one does not fit the sort: then the value may have wrapped.
static void limit(ExprNode *node, Wide low, Wide high) {
    if (low < node->low || high > node->high) return;
    node->low = (int64_t)low;
    node->high = (int64_t)high;
}

static void limit_product(ExprNode *node, const ExprNode *left, Wide right_low, Wide right_high) {
    Wide corners[] = {left->low * right_low, left->low * right_high, left->high * right_low, left->high * right_high};
    Wide low = corners[0];
    Wide high = corners[0];
    for (unsigned i = 1; i < COUNT_OF(corners); i++) {
        if (corners[i] < low) low = corners[i];
        if (corners[i] > high) high = corners[i];
    }
    limit(node, low, high);
}

static void bound_shift(ExprNode *node, const ExprNode *left, const ExprNode *right) {
    if (right->op != EXPR_CONSTANT) {
        if (node->op != EXPR_SHIFT_LEFT && left->low >= 0) limit(node, 0, left->high);
        return;
    }
    unsigned count = (unsigned)right->bits & (node->sort - 1U);
    if (node->op == EXPR_SHIFT_LEFT) {
        node->bits &= left->bits << count;
        limit_product(node, left, (Wide)1 << count, (Wide)1 << count);
    } else if (node->op == EXPR_SHIFT_RIGHT || left->low >= 0) {
        node->bits &= (uint64_t)(sort_signed(node->sort, left->bits) >> count);
        limit(node, left->low >> count, left->high >> count);
    } else {
        node->bits = left->bits >> count;
    }
}

static void bound_lookup(ExprNode *node, const ExprNode *index) {
    ExprTable table = expr_table(node->detail);
    bool inside = index->low >= 0 && index->high < table.size;
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    node->bits = 0;
    for (int64_t i = inside ? index->low : 0; i <= (inside ? index->high : table.size - 1); i++) {
        node->bits |= table.values[i];
        low = least(low, sort_signed(node->sort, table.values[i]));
        high = greatest(high, sort_signed(node->sort, table.values[i]));
    }
    limit(node, low, high);
}

static void bound_operation(ExprNode *node) {
    const ExprNode *left = expr_node(node->operands[0]);
    const ExprNode *right = expr_node(node->operands[1]);
    const ExprNode *third = expr_node(node->operands[2]);
    switch ((ExprOp)node->op) {
    case EXPR_LOOKUP: bound_lookup(node, left); break;
    case EXPR_ITE:
        node->bits = right->bits | third->bits;
        limit(node, least(right->low, third->low), greatest(right->high, third->high));
        break;
    case EXPR_COMPARE: limit(node, -1, 1); break;
    case EXPR_ADD: limit(node, (Wide)left->low + right->low, (Wide)left->high + right->high); break;
    case EXPR_SUBTRACT: limit(node, (Wide)left->low - right->high, (Wide)left->high - right->low); break;
    case EXPR_MULTIPLY: limit_product(node, left, right->low, right->high); break;
    case EXPR_NEGATE: limit(node, -(Wide)left->high, -(Wide)left->low); break;
    case EXPR_DIVIDE:
        if (right->low > 0)
            limit(node, least(left->low / right->low, left->low / right->high),
                  greatest(left->high / right->low, left->high / right->high));
        break;
    case EXPR_REMAINDER: {
        int64_t most = right->low > 0 ? right->high - 1 : INT64_MAX;
        int64_t lowest = right->low > 0 ? greatest(left->low, -most) : left->low;
        limit(node, least(0, lowest), greatest(0, least(left->high, most)));
        break;
    }
    case EXPR_BIT_AND: node->bits = left->bits & right->bits; break;
    case EXPR_BIT_OR:
    case EXPR_BIT_XOR: node->bits = left->bits | right->bits; break;
    case EXPR_SHIFT_LEFT:
    case EXPR_SHIFT_RIGHT:
    case EXPR_SHIFT_RIGHT_UNSIGNED: bound_shift(node, left, right); break;
    case EXPR_SIGN_EXTEND:
        node->bits &= (uint64_t)sort_signed(left->sort, left->bits);
        limit(node, left->low, left->high);
        break;
    case EXPR_ZERO_EXTEND:
        node->bits = left->bits;
        if (left->low >= 0) limit(node, left->low, left->high);
        break;
    case EXPR_EXTRACT:
        node->bits &= left->bits >> node->detail;
        limit(node, left->low >> node->detail, left->high >> node->detail);
        break;
    case EXPR_CONCAT: node->bits = left->bits << right->sort | right->bits; break;
    default: break;
    }
}

void bounds_compute(ExprNode *node) {
    uint64_t positive = sort_mask(node->sort) >> 1;
    node->bits = sort_mask(node->sort);
    node->high = (int64_t)positive;
    node->low = -node->high - 1;
    if (node->sort > SORT_LONG) return;
    bound_operation(node);
    if (node->bits <= positive) {
        node->low = greatest(node->low, 0);
        node->high = least(node->high, (int64_t)node->bits);
    }
    if (node->low >= 0 && node->high > 0) node->bits &= UINT64_MAX >> __builtin_clzll((uint64_t)node->high);
}
