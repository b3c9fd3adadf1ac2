// Turns the solver's model into equations, and then checks them, since a model may be spurious.
#include "infer/contracts/example.h"

#include "infer/terms/prove.h"

enum { SMALL = 20 };

static bool is_input(Expr term) {
    MeaningKind kind = term_meaning(term)->kind;
    return kind == MEANS_PARAMETER || kind == MEANS_FIELD || kind == MEANS_ELEMENT || kind == MEANS_LENGTH ||
           (kind == MEANS_STATIC && !(term_meaning(term)->field->access & ACC_FINAL)) || kind == MEANS_CALL;
}

// As a register holds it.
static Expr widened(Expr input) { return term_widen(input, term_meaning(input)->type[0]); }

static Expr equation(Expr input, const Assignment *model) {
    uint64_t bits = term_value(input, model);
    if (term_type(input)) return bits ? term_not_null(input) : expr_not(term_not_null(input));
    if (expr_sort(input) == SORT_BOOL) return bits ? input : expr_not(input);
    Expr value = widened(input);
    return term_equal(value, expr_constant(expr_sort(value), term_value(value, model)));
}

Expr example_of(Expr context, Expr condition) {
    Exprs parts = {0};
    expr_collect(&condition, 1, &parts);
    Expr wanted = expr_and(context, condition);
    VECTOR_EACH (part, parts) {
        if (!is_input(*part) || term_type(*part) || expr_sort(*part) < SORT_INT || expr_sort(*part) > SORT_LONG)
            continue;
        Sort sort = expr_sort(*part);
        Expr is_small = term_within(*part, expr_constant(sort, (uint64_t)-SMALL), expr_constant(sort, SMALL));
        if (possible(expr_and(wanted, is_small))) wanted = expr_and(wanted, is_small);
    }
    Assignment model = {0};
    Expr example = expr_bool(true);
    bool is_found = !term_mentions(condition, MEANS_BOUND) && find_input(wanted, &model) == ANSWER_SAT;
    VECTOR_EACH (part, parts)
        if (is_found && is_input(*part) && prove(expr_and(context, example), term_defined(*part)))
            example = expr_and(example, equation(*part, &model));
    map_free(&model);
    VECTOR_FREE(parts);
    Expr known = expr_and(context, example);
    return is_found && !expr_is(example, true) && possible(known) && prove(known, condition) ? example : 0;
}
