#include "explore/proving/claims.h"

#include "explore/proving/attempt.h"
#include "explore/proving/state.h"
#include "solver/solver.h"

enum { MOST_REFINEMENTS = 300 };

// In CPU time. The process that waits for the attempt limits the whole.
static const double GUESS_SECONDS = 0.5, GOAL_SECONDS = 10;

typedef struct {
    Expr guard;
    Guesses guesses;
} Check;

static VECTOR(Check) checks;
static Exprs ruled_out;
static Map flag_values; // as constants

Expr claims_new_flag(void) {
    Expr flag = value_unknown(SORT_BOOL);
    *map_slot(&flag_values, flag) = expr_bool(true);
    return flag;
}

void guesses_add(Guesses *guesses, Expr claim) {
    if (expr_is_constant(claim)) return;
    VECTOR_EACH (guess, *guesses)
        if (guess->claim == claim) return;
    VECTOR_PUSH(*guesses, ((Guess){claims_new_flag(), claim}));
}

Expr guesses_assumed(const Guesses *guesses) {
    Expr all = expr_bool(true);
    VECTOR_EACH (guess, *guesses) all = expr_and(all, expr_or(expr_not(guess->flag), guess->claim));
    return all;
}

void claims_check(Expr guard, const Guesses *guesses, const Map *replacements) {
    Check check = {.guard = guard};
    VECTOR_EACH (guess, *guesses) {
        Expr claim = replacements ? expr_substitute(guess->claim, replacements) : guess->claim;
        VECTOR_PUSH(check.guesses, ((Guess){guess->flag, claim}));
    }
    VECTOR_PUSH(checks, check);
}

void claims_rule_out(Expr guard) {
    if (expr_is(guard, true)) attempt_give_up();
    if (!expr_is(guard, false)) VECTOR_PUSH(ruled_out, guard);
}

// The solver cannot see that (x + 1) * y is x * y + y, or even y * x + y, since it multiplies bit by bit.
static Expr product_of(Expr left, Expr right) {
    for (unsigned side = 0; side < 2 && !expr_is_constant(left) && !expr_is_constant(right); side++) {
        Expr sum = side ? right : left, other = side ? left : right;
        if (expr_op(sum) == EXPR_ADD && expr_is_constant(expr_operand(sum, 1)))
            return expr_binary(EXPR_ADD, product_of(expr_operand(sum, 0), other),
                               expr_binary(EXPR_MULTIPLY, other, expr_operand(sum, 1)));
    }
    return expr_binary(EXPR_MULTIPLY, left < right ? left : right, left < right ? right : left);
}

static Expr with_products_expanded(Expr query) {
    Exprs terms = {0};
    Map rebuilt = {0};
    expr_collect(&query, 1, &terms);
    VECTOR_EACH (term, terms) {
        Expr operands[3] = {0};
        for (unsigned i = 0; i < 3 && expr_operand(*term, i); i++)
            operands[i] = (Expr)map_get(&rebuilt, expr_operand(*term, i));
        bool is_product = expr_op(*term) == EXPR_MULTIPLY && !sort_is_float(expr_sort(*term));
        query = is_product ? product_of(operands[0], operands[1]) : expr_rebuild(*term, operands);
        *map_slot(&rebuilt, *term) = query;
    }
    map_free(&rebuilt);
    VECTOR_FREE(terms);
    return query;
}

static Answer decide(Expr query, double seconds, Assignment *model) {
    if (expr_node(query)->contents & EXPR_HAS_PRODUCT) query = with_products_expanded(query);
    if (expr_is_constant(query)) return expr_is(query, true) ? ANSWER_SAT : ANSWER_UNSAT;
    Answer answer = solver_check_linear(&query, 1, model);
    return answer == ANSWER_UNKNOWN ? solver_check(&query, 1, seconds, model) : answer;
}

bool claims_may_hold(Expr guard) { return decide(guard, GUESS_SECONDS, NULL) != ANSWER_UNSAT; }

static Expr under_flags(Expr term) { return expr_substitute(term, &flag_values); }
static bool stands(const Guess *guess) { return expr_is((Expr)map_get(&flag_values, guess->flag), true); }
static void drop(const Guess *guess) { *map_slot(&flag_values, guess->flag) = expr_bool(false); }

static bool drop_one_by_one(const Check *check) {
    bool has_dropped = false;
    VECTOR_EACH (guess, check->guesses) {
        if (!stands(guess) || !claims_may_hold(under_flags(expr_and(check->guard, expr_not(guess->claim))))) continue;
        drop(guess);
        has_dropped = true;
    }
    return has_dropped;
}

static void add_flags(Assignment *model) {
    for (size_t i = 0; i < flag_values.capacity; i++) {
        MapEntry entry = flag_values.entries[i];
        if (entry.key) *map_slot(model, entry.key) = expr_is((Expr)entry.value, true);
    }
}

// One counterexample usually refutes many guesses. False if all that stand hold.
static bool drop_some(const Check *check) {
    Expr any_fails = expr_bool(false);
    VECTOR_EACH (guess, check->guesses)
        if (stands(guess)) any_fails = expr_or(any_fails, expr_not(guess->claim));
    Assignment model = {0};
    Answer answer = decide(under_flags(expr_and(check->guard, any_fails)), GUESS_SECONDS, &model);
    bool has_dropped = false;
    VECTOR_EACH (guess, check->guesses) {
        if (answer != ANSWER_SAT || !stands(guess) || expr_evaluate(under_flags(guess->claim), &model)) continue;
        drop(guess);
        has_dropped = true;
    }
    map_free(&model);
    return has_dropped || (answer != ANSWER_UNSAT && drop_one_by_one(check));
}

static void settle_guesses(void) {
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        VECTOR_EACH (check, checks)
            while (drop_some(check)) has_dropped = true;
    }
}

bool claims_hold(Refinement *refine) {
    settle_guesses();
    Expr query = expr_bool(false);
    VECTOR_EACH (guard, ruled_out) query = expr_or(query, *guard);
    for (unsigned i = 0; query && i < MOST_REFINEMENTS; i++) {
        Assignment model = {0};
        Answer answer = decide(under_flags(query), GOAL_SECONDS, &model);
        add_flags(&model);
        Expr fact = answer == ANSWER_SAT ? refine(&model) : 0;
        map_free(&model);
        if (!fact) return answer == ANSWER_UNSAT;
        query = expr_and(query, fact);
    }
    return false;
}
