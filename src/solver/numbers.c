// Finds the numbers that a query has put together from bytes or digits, and makes a variable of each. What is said of
// a length or an offset is then a small problem, and its digits another.
#include "solver/domain.h"
#include "solver/methods.h"

#include <stdio.h>

enum { MOST_BYTES = 64 };

// A set of the query's variables.
typedef uint64_t Variables;

typedef struct {
    Expr term;
    bool is_part; // of a larger one, as the first digits are; so its value will follow
} Number;

typedef VECTOR(Number) Numbers;

static bool is_join(ExprOp op) {
    return op == EXPR_ADD || op == EXPR_SUBTRACT || op == EXPR_BIT_OR || op == EXPR_CONCAT;
}

// The variables of a sum of multiples of bytes, in which none is used twice; or 0 for any other term.
static Variables summed_variables(const EvaluationStep *step, const Variables *summed) {
    const ExprNode *node = expr_node(step->term);
    Variables first = summed[step->operands[0]], second = summed[step->operands[1]];
    if (node->sort > SORT_LONG) return 0;
    if (node->only_variable != EXPR_SEVERAL) return first | second | summed[step->operands[2]];
    if (node->op == EXPR_SIGN_EXTEND || node->op == EXPR_ZERO_EXTEND || node->op == EXPR_NEGATE) return first;
    bool scales = node->op == EXPR_MULTIPLY || node->op == EXPR_SHIFT_LEFT || node->op == EXPR_ADD;
    if (scales && expr_is_constant(node->operands[1])) return first;
    return is_join((ExprOp)node->op) && first && second && !(first & second) ? first | second : 0;
}

// Has all values that the number can have, if `bounds` hold.
static Expr variable_for(Expr number, size_t ordinal, Exprs *bounds) {
    const ExprNode *node = expr_node(number);
    char name[32];
    (void)snprintf(name, sizeof name, "number %zu", ordinal);
    Sort sort = node->sort;
    unsigned width = 64 - (unsigned)__builtin_clzll(node->bits | 1);
    Expr term = expr_resize(expr_variable(name, (Sort)width), sort, false);
    term = expr_binary(EXPR_BIT_AND, term, expr_constant(sort, node->bits));
    VECTOR_PUSH(*bounds, expr_relation(EXPR_LESS_EQUAL, expr_constant(sort, (uint64_t)node->low), term));
    VECTOR_PUSH(*bounds, expr_relation(EXPR_LESS_EQUAL, term, expr_constant(sort, (uint64_t)node->high)));
    return term;
}

// Appends the outermost ones.
static void find_numbers(const Evaluation *evaluation, Numbers *numbers) {
    const EvaluationStep *steps = evaluation->slots.items;
    Variables *summed = allocate(evaluation->slots.count * sizeof *summed);
    bool *is_outside = allocate(evaluation->slots.count);
    for (size_t i = 0; i < evaluation->inputs.count; i++)
        if (is_small(steps[evaluation->inputs.items[i]].term)) summed[evaluation->inputs.items[i]] = (Variables)1 << i;
    VECTOR_EACH (slot, evaluation->computed) summed[*slot] = summed_variables(&steps[*slot], summed);
    VECTOR_EACH (root, evaluation->roots) is_outside[*root] = true;
    Variables used = 0;
    for (size_t slot = evaluation->slots.count; --slot;) {
        const ExprNode *node = expr_node(steps[slot].term);
        if (!is_outside[slot] || node->only_variable != EXPR_SEVERAL) continue;
        if (summed[slot] && is_join((ExprOp)node->op) && !expr_is_constant(node->operands[1])) {
            VECTOR_PUSH(*numbers, (Number){steps[slot].term, !(summed[slot] & ~used)});
            used |= summed[slot];
        } else {
            for (unsigned i = 0; i < 3; i++) is_outside[steps[slot].operands[i]] = true;
        }
    }
    free(summed);
    free(is_outside);
}

static Answer solve_with_variables(const Exprs *query, const Numbers *numbers, PartSolver *solve, double seconds,
                                   Assignment *model) {
    Map variables = {0};
    Exprs part = {0};
    Assignment tried = {0};
    assignment_copy(&tried, model);
    VECTOR_EACH (number, *numbers) {
        Expr term = variable_for(number->term, variables.count, &part);
        *map_slot(&variables, number->term) = term;
        if (!expr_is_constant(term))
            *map_slot(&tried, expr_node(term)->only_variable) = expr_evaluate(number->term, model);
    }
    VECTOR_EACH (condition, *query) VECTOR_PUSH(part, expr_substitute(*condition, &variables));
    Answer answer = solve(&part, seconds, &tried);
    if (answer == ANSWER_SAT) {
        part.count = 0;
        VECTOR_EACH (number, *numbers) {
            if (number->is_part) continue;
            uint64_t value = expr_evaluate((Expr)map_get(&variables, number->term), &tried);
            VECTOR_PUSH(part, expr_same(number->term, expr_constant(expr_sort(number->term), value)));
        }
        VECTOR_EACH (condition, *query)
            if (expr_node(*condition)->only_variable != EXPR_SEVERAL) VECTOR_PUSH(part, *condition);
        answer = solve(&part, seconds, &tried) == ANSWER_SAT ? ANSWER_SAT : ANSWER_UNKNOWN;
    }
    for (size_t i = 0; answer == ANSWER_SAT && i < model->capacity; i++)
        if (model->entries[i].key) model->entries[i].value = map_get(&tried, model->entries[i].key);
    map_free(&tried);
    map_free(&variables);
    VECTOR_FREE(part);
    return answer;
}

Answer solve_by_numbers(const Exprs *query, PartSolver *solve, double seconds, Assignment *model) {
    Evaluation evaluation;
    Numbers numbers = {0};
    evaluation_open(&evaluation, query->items, query->count);
    bool suits = evaluation.inputs.count <= MOST_BYTES;
    VECTOR_EACH (condition, *query) suits = suits && !(expr_node(*condition)->contents & EXPR_HAS_UNKNOWN);
    if (suits) find_numbers(&evaluation, &numbers);
    evaluation_close(&evaluation);
    Answer answer = numbers.count ? solve_with_variables(query, &numbers, solve, seconds, model) : ANSWER_UNKNOWN;
    VECTOR_FREE(numbers);
    return answer;
}
