#include "infer/trials/questions.h"

#include "base/symbol.h"
#include "solver/solver.h"

static const double SECONDS_FOR_A_QUESTION = 0.5;

static Sort sort_named(const json_t *letter) {
    char type = json_string_value(letter)[0];
    return type == 'Z' ? SORT_BOOL : type == 'J' ? SORT_LONG : SORT_INT;
}

static Expr arithmetic(const char *symbol, Expr left, Expr right) {
    static const char *const symbols[] = {[EXPR_ADD] = "+",
                                          [EXPR_SUBTRACT] = "-",
                                          [EXPR_MULTIPLY] = "*",
                                          [EXPR_DIVIDE] = "/",
                                          [EXPR_REMAINDER] = "%",
                                          [EXPR_BIT_AND] = "&",
                                          [EXPR_BIT_OR] = "|",
                                          [EXPR_BIT_XOR] = "^",
                                          [EXPR_SHIFT_LEFT] = "<<",
                                          [EXPR_SHIFT_RIGHT] = ">>",
                                          [EXPR_SHIFT_RIGHT_UNSIGNED] = ">>>"};
    for (size_t op = 0; op < COUNT_OF(symbols); op++)
        if (symbols[op] && strcmp(symbols[op], symbol) == 0) return expr_binary((ExprOp)op, left, right);
    fatal("a question has the operation %s", symbol);
}

// `atoms` maps each variable to its number, plus one.
static Expr term_of(const json_t *formula, Map *atoms) {
    Symbol operation = symbol_of(json_string_value(json_array_get(formula, 0)));
    const json_t *first = json_array_get(formula, 1), *second = json_array_get(formula, 2);
    if (operation == SYMBOL("constant"))
        return expr_constant(sort_named(first), (uint64_t)json_integer_value(second) & sort_mask(sort_named(first)));
    if (operation == SYMBOL("atom")) {
        Expr variable = expr_variable(symbol_format("atom%d", (int)json_integer_value(second)), sort_named(first));
        *map_slot(atoms, variable) = (uint64_t)json_integer_value(second) + 1;
        return variable;
    }
    if (json_is_integer(first))
        return expr_resize(term_of(second, atoms), (unsigned)json_integer_value(first), operation == SYMBOL("signed"));
    Expr left = term_of(first, atoms);
    if (operation == SYMBOL("!")) return expr_not(left);
    Expr right = term_of(second, atoms);
    if (operation == SYMBOL("&&")) return expr_and(left, right);
    if (operation == SYMBOL("?")) return expr_ite(left, right, term_of(json_array_get(formula, 3), atoms));
    if (operation == SYMBOL("==")) return expr_relation(EXPR_EQUAL, left, right);
    return operation == SYMBOL("<") ? expr_relation(EXPR_LESS, left, right) : arithmetic(operation, left, right);
}

static json_t *model_json(Expr condition, const Assignment *model, const Map *atoms) {
    json_t *values = json_array();
    Exprs parts = {0};
    expr_collect(&condition, 1, &parts);
    VECTOR_EACH (part, parts) {
        if (!map_get(atoms, *part)) continue;
        json_array_append_new(values, json_integer((json_int_t)map_get(atoms, *part) - 1));
        json_array_append_new(values, json_integer(sort_signed(expr_sort(*part), map_get(model, *part))));
    }
    VECTOR_FREE(parts);
    return values;
}

json_t *question_answer(const json_t *question) {
    Map atoms = {0};
    Assignment model = {0}, wished = {0};
    Expr conditions[] = {term_of(json_object_get(question, "condition"), &atoms),
                         term_of(json_object_get(question, "wish"), &atoms)};
    Answer answer = solver_check(conditions, 1, SECONDS_FOR_A_QUESTION, &model);
    bool meets_wish = answer == ANSWER_SAT && !expr_evaluate(conditions[1], &model) &&
                      solver_check(conditions, 2, SECONDS_FOR_A_QUESTION, &wished) == ANSWER_SAT;
    json_t *json = answer == ANSWER_SAT ? model_json(conditions[0], meets_wish ? &wished : &model, &atoms)
                                        : json_boolean(answer == ANSWER_UNKNOWN);
    map_free(&atoms);
    map_free(&model);
    map_free(&wished);
    return json;
}
