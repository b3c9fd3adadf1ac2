// Gathers all that a query says of one term against constants. A counted loop leaves a long run of such conditions,
// which come down to two.
#include "solver/methods.h"

// Signed values that a term cannot have.
typedef struct {
    Expr term;
    int64_t low, high;
} Gap;

typedef VECTOR(Gap) Gaps;

static bool read_relation(Expr relation, Range *range) {
    ExprOp op = expr_op(relation);
    if (op != EXPR_EQUAL && op != EXPR_LESS && op != EXPR_BELOW) return false;
    bool is_lower_bound = expr_is_constant(expr_operand(relation, 0));
    Expr constant = expr_operand(relation, !is_lower_bound);
    if (!expr_is_constant(constant) || expr_sort(constant) > SORT_LONG) return false;
    uint64_t bound = expr_node(constant)->bits;
    uint64_t least = op == EXPR_LESS ? sort_mask(expr_sort(constant)) / 2 + 1 : 0;
    *range = (Range){expr_operand(relation, is_lower_bound), bound, bound};
    if (op == EXPR_EQUAL) return true;
    range->first = is_lower_bound ? bound + 1 : least;
    range->last = is_lower_bound ? least - 1 : bound - 1;
    return ((range->last + 1 - range->first) & sort_mask(expr_sort(constant))) != 0;
}

bool solver_range(Expr condition, Range *range) {
    bool is_negated = expr_op(condition) == EXPR_NOT;
    if (!read_relation(is_negated ? expr_operand(condition, 0) : condition, range)) return false;
    if (is_negated) *range = (Range){range->term, range->last + 1, range->first - 1};
    for (;;) {
        const ExprNode *node = expr_node(range->term);
        const ExprNode *left = expr_node(node->operands[0]);
        const ExprNode *right = expr_node(node->operands[1]);
        if (node->op == EXPR_ADD && right->op == EXPR_CONSTANT)
            *range = (Range){node->operands[0], range->first - right->bits, range->last - right->bits};
        else if (node->op == EXPR_SUBTRACT && left->op == EXPR_CONSTANT)
            *range = (Range){node->operands[1], left->bits - range->last, left->bits - range->first};
        else if (node->op == EXPR_NEGATE)
            *range = (Range){node->operands[0], -range->last, -range->first};
        else
            return true;
    }
}

static void add_gaps(Range range, Gaps *gaps) {
    Sort sort = expr_sort(range.term);
    Gap gap = {range.term, sort_signed(sort, range.last + 1), sort_signed(sort, range.first - 1)};
    if (gap.low > gap.high) {
        VECTOR_PUSH(*gaps, (Gap){range.term, gap.low, INT64_MAX});
        gap.low = INT64_MIN;
    }
    VECTOR_PUSH(*gaps, gap);
}

static int compare_gaps(const void *first, const void *second) {
    const Gap *one = first;
    const Gap *other = second;
    if (one->term != other->term) return one->term < other->term ? -1 : 1;
    return (one->low > other->low) - (one->low < other->low);
}

// Joins the gaps that touch, cuts them to their terms' own bounds, and drops those outside.
static void join_gaps(Gaps *gaps) {
    size_t kept = 0;
    if (gaps->count) qsort(gaps->items, gaps->count, sizeof(Gap), compare_gaps);
    VECTOR_EACH (each, *gaps) {
        const ExprNode *node = expr_node(each->term);
        Gap gap = {each->term, each->low > node->low ? each->low : node->low,
                   each->high < node->high ? each->high : node->high};
        Gap *last = kept ? &gaps->items[kept - 1] : NULL;
        if (gap.low > gap.high) continue;
        if (!last || last->term != gap.term || (gap.low > last->high && gap.low - 1 > last->high))
            gaps->items[kept++] = gap;
        else if (gap.high > last->high)
            last->high = gap.high;
    }
    gaps->count = kept;
}

static Expr avoids(Gap gap) {
    Sort sort = expr_sort(gap.term);
    Expr low = expr_constant(sort, (uint64_t)gap.low);
    Expr high = expr_constant(sort, (uint64_t)gap.high);
    if (gap.low == gap.high) return expr_not(expr_same(gap.term, low));
    return expr_or(expr_relation(EXPR_LESS, gap.term, low), expr_relation(EXPR_LESS, high, gap.term));
}

// Where the term is a variable, perhaps widened, moves that out of the gap to the side that is nearer to 0.
static void step_out(Gap gap, Assignment *model) {
    const ExprNode *node = expr_node(gap.term);
    Expr variable = node->op == EXPR_SIGN_EXTEND || node->op == EXPR_ZERO_EXTEND ? node->operands[0] : gap.term;
    if (expr_op(variable) != EXPR_VARIABLE) return;
    int64_t value = sort_signed(node->sort, expr_evaluate(gap.term, model));
    if (value < gap.low || value > gap.high) return;
    bool goes_down = gap.high == node->high || (gap.low != node->low && gap.low > 0);
    *map_slot(model, variable) = (uint64_t)(goes_down ? gap.low - 1 : gap.high + 1) & sort_mask(expr_sort(variable));
}

bool join_ranges(Exprs *query, Assignment *model) {
    Gaps gaps = {0};
    size_t kept = 0;
    VECTOR_EACH (condition, *query) {
        Range range;
        if (solver_range(*condition, &range))
            add_gaps(range, &gaps);
        else
            query->items[kept++] = *condition;
    }
    query->count = kept;
    join_gaps(&gaps);
    bool is_possible = true;
    VECTOR_EACH (gap, gaps) {
        is_possible = is_possible && (gap->low > expr_node(gap->term)->low || gap->high < expr_node(gap->term)->high);
        if (!is_possible) break;
        VECTOR_PUSH(*query, avoids(*gap));
        step_out(*gap, model);
    }
    VECTOR_FREE(gaps);
    return is_possible;
}
