// Takes a sum apart into multiples of terms that are no sums, and puts it together again.
#include "infer/terms/linear.h"

enum { LARGEST_SUM = 2000 };

typedef struct {
    Expr term;
    uint64_t factor;
} Multiple;

typedef struct {
    Sort sort;
    VECTOR(Multiple) multiples;
    uint64_t constant;
} Sum;

static void add(Sum *sum, Expr term, uint64_t factor) {
    ExprOp op = term_size(term) > LARGEST_SUM ? EXPR_VARIABLE : expr_op(term);
    Expr second = expr_operand(term, 1);
    if (op == EXPR_CONSTANT) {
        sum->constant += factor * expr_node(term)->bits;
    } else if (op == EXPR_ADD || op == EXPR_SUBTRACT) {
        add(sum, expr_operand(term, 0), factor);
        add(sum, second, op == EXPR_ADD ? factor : -factor);
    } else if (op == EXPR_NEGATE || (op == EXPR_MULTIPLY && expr_is_constant(second))) {
        add(sum, expr_operand(term, 0), op == EXPR_NEGATE ? -factor : factor * expr_node(second)->bits);
    } else {
        VECTOR_EACH (known, sum->multiples) {
            if (known->term != term) continue;
            known->factor += factor;
            return;
        }
        VECTOR_PUSH(sum->multiples, (Multiple){term, factor});
    }
}

// Frees the sum. What is added comes before what is subtracted.
static Expr rebuilt(Sum *sum) {
    Expr whole = expr_constant(sum->sort, 0);
    for (unsigned subtracts = 0; subtracts < 2; subtracts++) {
        if (subtracts && expr_is(whole, 0)) {
            whole = expr_constant(sum->sort, sum->constant);
            sum->constant = 0;
        }
        VECTOR_EACH (multiple, sum->multiples) {
            int64_t factor = sort_signed(sum->sort, multiple->factor);
            if (!factor || (factor < 0) != subtracts) continue;
            Expr size = expr_constant(sum->sort, subtracts ? -multiple->factor : multiple->factor);
            whole = expr_binary(subtracts ? EXPR_SUBTRACT : EXPR_ADD, whole,
                                expr_binary(EXPR_MULTIPLY, multiple->term, size));
        }
    }
    VECTOR_FREE(sum->multiples);
    return expr_binary(EXPR_ADD, whole, expr_constant(sum->sort, sum->constant));
}

Expr linear_collected(Expr term) {
    if (expr_sort(term) != SORT_INT && expr_sort(term) != SORT_LONG) return term;
    Sum sum = {expr_sort(term)};
    add(&sum, term, 1);
    Expr collected = rebuilt(&sum);
    return term_size(collected) < term_size(term) ? collected : term;
}

bool linear_split(Expr term, Expr variable, int32_t *factor, Expr *rest) {
    if (expr_sort(term) != SORT_INT) return false;
    Sum sum = {SORT_INT};
    add(&sum, variable, 0);
    add(&sum, term, 1);
    *factor = (int32_t)sum.multiples.items[0].factor;
    sum.multiples.items[0].factor = 0;
    *rest = rebuilt(&sum);
    return !expr_contains(*rest, variable);
}
