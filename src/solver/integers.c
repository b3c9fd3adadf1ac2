// Puts linear questions to Z3 over the integers, with wrapping spelled out. Chains of comparisons, which take it
// seconds as bits, are then immediate. A bit-vector is the integer that it stands for as a signed number.
#include "solver/methods.h"

#include <z3.h>

enum { RESOURCE_LIMIT = 400000, QUERIES_PER_CONTEXT = 2000 };

// clang-format off
#define Z3_FUNCTIONS(X) \
    X(mk_context) X(del_context) X(mk_simple_solver) X(solver_inc_ref) X(solver_dec_ref) X(solver_push) X(solver_pop) \
    X(solver_assert) X(solver_check) X(solver_get_model) X(solver_set_params) \
    X(mk_params) X(params_inc_ref) X(params_dec_ref) X(params_set_uint) X(params_set_bool) \
    X(model_inc_ref) X(model_dec_ref) X(model_eval) X(get_numeral_int64) X(get_bool_value) \
    X(mk_bool_sort) X(mk_int_sort) X(get_sort) X(mk_int_symbol) X(mk_string_symbol) X(mk_func_decl) X(mk_app) \
    X(mk_int64) X(mk_true) X(mk_false) X(mk_not) X(mk_and) X(mk_or) X(mk_ite) X(mk_eq) X(mk_lt) X(mk_le) \
    X(mk_add) X(mk_sub) X(mk_mul) X(mk_div) X(mk_mod) X(mk_unary_minus)
// clang-format on

#define Z3_MEMBER(name) __typeof__ (&Z3_##name)(name);
static struct { Z3_FUNCTIONS(Z3_MEMBER) } z3;

static Z3_context context;
static Z3_solver solver;
static Map translations; // of the current question's terms

static bool prepare_context(void) {
    static unsigned uses;
    Error ignored;
    if (!solver_open(&ignored)) return false;
    if (context && ++uses % QUERIES_PER_CONTEXT) return true;
#define Z3_LOAD(name) *(void **)&z3.name = z3_function("Z3_" #name);
    Z3_FUNCTIONS(Z3_LOAD)
    if (context) {
        z3.solver_dec_ref(context, solver);
        z3.del_context(context);
    }
    context = z3.mk_context(NULL);
    solver = z3.mk_simple_solver(context);
    z3.solver_inc_ref(context, solver);
    Z3_params settings = z3.mk_params(context);
    z3.params_inc_ref(context, settings);
    z3.params_set_uint(context, settings, z3.mk_string_symbol(context, "rlimit"), RESOURCE_LIMIT);
    z3.params_set_uint(context, settings, z3.mk_string_symbol(context, "arith.solver"), 2);
    z3.params_set_bool(context, settings, z3.mk_string_symbol(context, "ctrl_c"), false);
    z3.solver_set_params(context, solver, settings);
    z3.params_dec_ref(context, settings);
    return true;
}

static Z3_ast translation(Expr term) {
    return (Z3_ast)(uintptr_t)map_get(&translations, term); // NOLINT(performance-no-int-to-ptr)
}

static Z3_ast number(int64_t value) { return z3.mk_int64(context, value, z3.mk_int_sort(context)); }
static Z3_ast sum(Z3_ast left, Z3_ast right) { return z3.mk_add(context, 2, (Z3_ast[]){left, right}); }
static Z3_ast difference(Z3_ast left, Z3_ast right) { return z3.mk_sub(context, 2, (Z3_ast[]){left, right}); }
static Z3_ast product(Z3_ast left, Z3_ast right) { return z3.mk_mul(context, 2, (Z3_ast[]){left, right}); }
static Z3_ast power(unsigned bits) { return product(number(1L << bits / 2), number(1L << (bits - bits / 2))); }
static Z3_ast greatest(Sort sort) { return number((int64_t)(sort_mask(sort) >> 1)); }
static Z3_ast least(Sort sort) { return number(-(int64_t)(sort_mask(sort) >> 1) - 1); }

static Z3_ast if_less(Z3_ast left, Z3_ast right, Z3_ast then, Z3_ast otherwise) {
    return z3.mk_ite(context, z3.mk_lt(context, left, right), then, otherwise);
}

// For a value that is out of range by less than one turn.
static Z3_ast wrapped_once(Z3_ast value, Sort sort) {
    return if_less(greatest(sort), value, difference(value, power(sort)),
                   if_less(value, least(sort), sum(value, power(sort)), value));
}

static Z3_ast wrapped(Z3_ast value, Sort sort) {
    return sum(z3.mk_mod(context, difference(value, least(sort)), power(sort)), least(sort));
}

// Java rounds towards zero.
static Z3_ast quotient(Z3_ast value, Z3_ast divisor) {
    Z3_ast negated = z3.mk_div(context, z3.mk_unary_minus(context, value), divisor);
    return if_less(value, number(0), z3.mk_unary_minus(context, negated), z3.mk_div(context, value, divisor));
}

static Z3_ast with_constant(Expr term, Z3_ast value, int64_t constant) {
    Sort sort = expr_sort(term);
    switch (expr_op(term)) {
    case EXPR_MULTIPLY: return (constant == 2 ? wrapped_once : wrapped)(product(number(constant), value), sort);
    case EXPR_DIVIDE: return constant > 0 ? quotient(value, number(constant)) : NULL;
    case EXPR_REMAINDER:
        if (constant == -1) return number(0);
        return constant > 0 ? difference(value, product(number(constant), quotient(value, number(constant)))) : NULL;
    case EXPR_SHIFT_LEFT: return wrapped(product(power((unsigned)constant % sort), value), sort);
    case EXPR_SHIFT_RIGHT: return z3.mk_div(context, value, power((unsigned)constant % sort));
    case EXPR_BIT_AND: {
        bool is_mask = constant > 0 && !((uint64_t)constant & ((uint64_t)constant + 1));
        return is_mask ? z3.mk_mod(context, value, sum(number(constant), number(1))) : NULL;
    }
    default: return NULL;
    }
}

// The solver is told that each value is in its range.
static Z3_ast unknown(Expr term) {
    Z3_ast arguments[EXPR_MOST_ARGUMENTS];
    Z3_sort sorts[EXPR_MOST_ARGUMENTS];
    unsigned count = 0;
    for (Expr link = expr_operand(term, 0); link; link = expr_operand(link, 1), count++) {
        arguments[count] = translation(expr_operand(link, 0));
        sorts[count] = z3.get_sort(context, arguments[count]);
    }
    Sort sort = expr_sort(term);
    Z3_func_decl function = z3.mk_func_decl(context, z3.mk_int_symbol(context, (int)expr_node(term)->detail), count,
                                            sorts, (sort == SORT_BOOL ? z3.mk_bool_sort : z3.mk_int_sort)(context));
    Z3_ast value = z3.mk_app(context, function, count, arguments);
    if (sort == SORT_BOOL) return value;
    z3.solver_assert(context, solver, z3.mk_le(context, least(sort), value));
    z3.solver_assert(context, solver, z3.mk_le(context, value, greatest(sort)));
    return value;
}

// NULL for what is not linear.
static Z3_ast translate(Expr term) {
    const ExprNode *node = expr_node(term);
    Z3_ast operands[3] = {0};
    for (unsigned i = 0; i < 3 && node->operands[i]; i++) operands[i] = translation(node->operands[i]);
    Z3_ast first = operands[0];
    Z3_ast second = operands[1];
    switch (expr_op(term)) {
    case EXPR_CONSTANT:
        if (node->sort == SORT_BOOL) return (node->bits ? z3.mk_true : z3.mk_false)(context);
        return number(sort_signed(node->sort, node->bits));
    case EXPR_VARIABLE:
    case EXPR_APPLY: return unknown(term);
    case EXPR_ARGUMENTS:
    case EXPR_SIGN_EXTEND: return first;
    case EXPR_ZERO_EXTEND: return if_less(first, number(0), sum(first, power(expr_width(node->operands[0]))), first);
    case EXPR_EXTRACT: return node->detail ? NULL : wrapped(first, node->sort);
    case EXPR_ITE: return z3.mk_ite(context, first, second, operands[2]);
    case EXPR_NOT: return z3.mk_not(context, first);
    case EXPR_AND: return z3.mk_and(context, 2, operands);
    case EXPR_OR: return z3.mk_or(context, 2, operands);
    case EXPR_EQUAL: return z3.mk_eq(context, first, second);
    case EXPR_LESS: return z3.mk_lt(context, first, second);
    case EXPR_COMPARE: return if_less(first, second, number(-1), if_less(second, first, number(1), number(0)));
    case EXPR_ADD: return wrapped_once(sum(first, second), node->sort);
    case EXPR_SUBTRACT: return wrapped_once(difference(first, second), node->sort);
    case EXPR_NEGATE: return wrapped_once(z3.mk_unary_minus(context, first), node->sort);
    default: {
        const ExprNode *right = expr_node(node->operands[1]);
        if (!second || right->op != EXPR_CONSTANT) return NULL;
        return with_constant(term, first, sort_signed(right->sort, right->bits));
    }
    }
}

static void read_model(const Exprs *terms, Assignment *values) {
    Z3_model model = z3.solver_get_model(context, solver);
    z3.model_inc_ref(context, model);
    VECTOR_EACH (term, *terms) {
        Z3_ast value = NULL;
        int64_t integer = 0;
        if (expr_op(*term) != EXPR_VARIABLE && expr_op(*term) != EXPR_APPLY) continue;
        z3.model_eval(context, model, translation(*term), true, &value);
        if (expr_sort(*term) == SORT_BOOL)
            integer = z3.get_bool_value(context, value) == Z3_L_TRUE;
        else
            z3.get_numeral_int64(context, value, &integer);
        *map_slot(values, *term) = (uint64_t)integer & sort_mask(expr_sort(*term));
    }
    z3.model_dec_ref(context, model);
}

Answer solver_check_linear(const Expr *conditions, size_t count, Assignment *model) {
    if (!prepare_context()) return ANSWER_UNKNOWN;
    Exprs terms = {0};
    expr_collect(conditions, count, &terms);
    z3.solver_push(context, solver);
    bool is_linear = true;
    for (size_t i = 0; is_linear && i < terms.count; i++) {
        Z3_ast made = sort_is_float(expr_sort(terms.items[i])) ? NULL : translate(terms.items[i]);
        *map_slot(&translations, terms.items[i]) = (uintptr_t)made;
        is_linear = made != NULL;
    }
    for (size_t i = 0; is_linear && i < count; i++) z3.solver_assert(context, solver, translation(conditions[i]));
    Z3_lbool outcome = is_linear ? z3.solver_check(context, solver) : Z3_L_UNDEF;
    if (outcome == Z3_L_TRUE && model) read_model(&terms, model);
    z3.solver_pop(context, solver, 1);
    map_free(&translations);
    VECTOR_FREE(terms);
    if (outcome == Z3_L_UNDEF) return ANSWER_UNKNOWN;
    return outcome == Z3_L_TRUE ? ANSWER_SAT : ANSWER_UNSAT;
}
