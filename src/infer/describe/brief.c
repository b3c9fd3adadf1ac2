// The solver confirms each omission.
#include "infer/describe/brief.h"

#include "infer/contracts/duty.h"
#include "infer/describe/outcome.h"
#include "infer/terms/conditions.h"

enum { LONGEST_REQUIRED = 40, LARGEST_OPEN = 200 };

// Where the report takes the condition to be true.
static Expr as_read(Expr condition) { return expr_and(term_defined(condition), condition); }

static bool is_outcome_test(Expr literal) {
    return expr_op(literal) == EXPR_EQUAL && term_means(expr_operand(literal, 0), MEANS_OUTCOME);
}

// The operands of the condition's outermost connective.
static ExprOp split_any(Expr condition, Exprs *parts) {
    term_split(condition, EXPR_OR, parts);
    if (parts->count > 1) return EXPR_OR;
    parts->count = 0;
    term_split(condition, EXPR_AND, parts);
    return EXPR_AND;
}

typedef struct {
    Expr context;
    const Exprs *said; // null checks among these may go too; or NULL
} Trimming;

// To the solver, the least index of an empty range cannot be evaluated. To a reader of JML it is the greatest int, so
// the condition that there is one must stay.
static bool has_existential(Expr condition) {
    if (!term_mentions(condition, MEANS_FORALL)) return false;
    Exprs parts = {0};
    split_any(condition, &parts);
    bool has_one = parts.count == 1 && !term_means(condition, MEANS_FORALL) && !is_outcome_test(condition);
    VECTOR_EACH (part, parts) has_one = has_one || (parts.count > 1 && has_existential(*part));
    VECTOR_FREE(parts);
    return has_one;
}

static bool is_null_check(Expr literal) {
    Expr test = expr_not(literal);
    return expr_op(test) == EXPR_EQUAL && (term_type(expr_operand(test, 0)) || term_type(expr_operand(test, 1)));
}

static bool may_go(const Trimming *trimming, Expr literal) {
    for (size_t i = 0; trimming->said && i < trimming->said->count; i++)
        if (trimming->said->items[i] == literal && is_null_check(literal)) return true;
    return term_mentions(literal, MEANS_OUTCOME) && !has_existential(literal);
}

// Drops the conjuncts that the evaluation of the rest implies. Among alternatives only the last may lose its guards,
// since the failure of another would hide those after it. `before` holds where `part` is evaluated.
static Expr trimmed_within(const Trimming *trimming, Expr before, Expr part) {
    Exprs parts = {0};
    ExprOp connective = split_any(part, &parts);
    if (connective == EXPR_OR) {
        Expr others = term_join(parts.items, parts.count - 1, EXPR_OR);
        VECTOR_LAST(parts) = trimmed_within(trimming, expr_and(before, expr_not(others)), VECTOR_LAST(parts));
    }
    for (size_t i = parts.count; connective == EXPR_AND && i-- > 0;) {
        Expr literal = parts.items[i];
        if (!may_go(trimming, literal)) continue;
        Expr prefix = expr_and(before, term_join(parts.items, i, EXPR_AND));
        Expr rest = term_join(parts.items + i + 1, parts.count - i - 1, EXPR_AND);
        if (prove(expr_and(trimming->context, expr_and(prefix, as_read(rest))), literal))
            parts.items[i] = expr_bool(true);
        else if (parts.count > 1)
            parts.items[i] = trimmed_within(trimming, prefix, literal);
    }
    part = term_join(parts.items, parts.count, connective);
    VECTOR_FREE(parts);
    return part;
}

// A condition that the report reads as true just where this one is, in the context.
static Expr trimmed(Expr context, Expr condition, const Exprs *said) {
    Expr shorter = trimmed_within(&(Trimming){context, said}, expr_bool(true), condition);
    return shorter == condition || prove(context, term_equal(as_read(shorter), condition)) ? shorter : condition;
}

// A weaker condition, which no longer asks for calls to return.
static Expr without_returns(Expr condition) {
    if (!term_mentions(condition, MEANS_OUTCOME)) return condition;
    Exprs parts = {0};
    ExprOp connective = split_any(condition, &parts);
    Expr weaker = has_existential(condition) ? condition : expr_bool(true);
    if (parts.count > 1) {
        VECTOR_EACH (part, parts) *part = without_returns(*part);
        weaker = term_join(parts.items, parts.count, connective);
    }
    VECTOR_FREE(parts);
    return weaker;
}

static Expr evaluated_by(const Contract *contract, const Path *path) {
    const Method *method = contract->record->method;
    Outcome outcome;
    outcome_state(&(Printer){method->owner, method, true, true}, contract, path, &outcome);
    outcome_free(&outcome);
    return outcome.evaluated;
}

static Expr premise_of(const Contract *contract, Expr requires, const Path *path) {
    Expr context = expr_and(contract->invariant, as_read(requires));
    Expr premise = condition_simplified(context, path->condition);
    if (!term_mentions(premise, MEANS_OUTCOME)) return premise;
    Expr evaluated = expr_and(context, evaluated_by(contract, path));
    Expr plain = without_returns(premise);
    bool suffices =
        prove(expr_and(evaluated, as_read(plain)), premise) && prove(expr_and(context, premise), term_defined(plain));
    return suffices ? plain : trimmed(evaluated, premise, NULL);
}

// Whether some case that returns would have to say this itself.
static bool is_needed(const Contract *contract, Expr requires, Expr part) {
    bool returns = false;
    VECTOR_EACH (item, contract->cases) {
        if (item->path.thrown) continue;
        returns = true;
        Expr known = expr_and(expr_and(contract->invariant, as_read(requires)), evaluated_by(contract, &item->path));
        if (!prove(expr_and(known, as_read(without_returns(item->path.condition))), part)) return true;
    }
    return !returns && is_outcome_test(part) && !prove(as_read(requires), part);
}

static Expr required(const Contract *contract, const Duty *duty) {
    Expr whole = expr_and(contract->invariant, duty_condition(duty));
    Exprs parts = {0};
    VECTOR_EACH (part, duty->parts) {
        Expr plain = without_returns(*part);
        Expr earlier = expr_and(contract->invariant, term_join(parts.items, parts.count, EXPR_AND));
        if (term_size(plain) <= 2 * LONGEST_REQUIRED) plain = condition_simplified(earlier, plain);
        if (term_size(plain) > LONGEST_REQUIRED || (plain != *part && !prove(whole, as_read(plain))))
            plain = expr_bool(true);
        VECTOR_PUSH(parts, plain);
    }
    // The last call may contain the earlier ones.
    for (size_t i = parts.count; i-- > 0;) {
        Expr part = duty->parts.items[i];
        if (term_mentions(part, MEANS_OUTCOME) && term_size(part) <= LONGEST_REQUIRED &&
            is_needed(contract, term_join(parts.items, parts.count, EXPR_AND), part))
            parts.items[i] = part;
    }
    Expr requires = term_join(parts.items, parts.count, EXPR_AND);
    VECTOR_FREE(parts);
    return requires;
}

static BriefCase throwing_case(const Contract *contract, const Duty *duty, const Case *item) {
    BriefCase brief = {item, trimmed(contract->invariant, item->path.condition, &duty->parts)};
    Exprs parts = {0};
    term_split(brief.premise, EXPR_AND, &parts);
    Expr last = parts.count ? VECTOR_LAST(parts) : 0;
    if (is_outcome_test(last) && expr_is(expr_operand(last, 1), handle_of(item->path.thrown))) {
        brief.source = expr_operand(last, 0);
        brief.premise = term_join(parts.items, parts.count - 1, EXPR_AND);
    }
    VECTOR_FREE(parts);
    return brief;
}

// The case with the longest condition among those that `requires` and the other cases imply; or NULL.
static const Case *otherwise_case(const Contract *contract, Expr requires) {
    const Case *best = NULL;
    Expr throws = expr_bool(false);
    VECTOR_EACH (item, contract->cases)
        if (item->path.thrown) throws = expr_or(throws, item->path.condition);
    if (expr_is_constant(requires) || expr_is(throws, false) ||
        !prove(contract->invariant, expr_or(as_read(requires), throws)))
        return NULL;
    VECTOR_EACH (item, contract->cases)
        if (item->path.thrown && (!best || term_size(item->path.condition) > term_size(best->path.condition)) &&
            !possible(expr_and(contract->invariant, expr_and(item->path.condition, as_read(requires)))))
            best = item;
    return best;
}

void brief_make(const Contract *contract, Brief *brief) {
    Duty duty;
    duty_infer(contract, &duty);
    Allowance callers = prove_allow((Allowance){0});
    *brief = (Brief){required(contract, &duty), contract->uncovered};
    brief->is_observed = duty_part_is_observed(contract, &duty, brief->requires);
    // The cases of a method that always throws say so.
    if (expr_is(brief->requires, false) && expr_is(contract->uncovered, false)) brief->requires = expr_bool(true);
    VECTOR_EACH (item, contract->cases)
        if (!item->path.thrown)
            VECTOR_PUSH(brief->cases, (BriefCase){item, premise_of(contract, brief->requires, &item->path)});
    Expr context = expr_and(contract->invariant, duty_condition(&duty));
    if (term_size(brief->open) <= LARGEST_OPEN)
        brief->open = trimmed(context, condition_simplified(context, brief->open), NULL);
    else if (!possible(expr_and(context, brief->open)))
        brief->open = expr_bool(false);
    const Case *otherwise = otherwise_case(contract, brief->requires);
    VECTOR_EACH (item, contract->cases)
        if (item->path.thrown && item != otherwise) VECTOR_PUSH(brief->cases, throwing_case(contract, &duty, item));
    if (otherwise) VECTOR_PUSH(brief->cases, (BriefCase){otherwise, expr_bool(true), .is_otherwise = true});
    prove_allow(callers);
    duty_free(&duty);
}
