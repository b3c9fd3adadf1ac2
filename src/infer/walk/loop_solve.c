// Solves a loop's recurrences, as loop.h describes.
#include "infer/terms/conditions.h"
#include "infer/terms/linear.h"
#include "infer/walk/loop.h"

enum { LARGEST_NESTED_FORM = 30, LARGEST_NESTED_FOLD = 60, LONGEST_STRIDE = 1024 };

static Expr any_round(const Loop *loop) { return term_join(loop->rounds.items, loop->rounds.count, EXPR_OR); }
static Expr outside(const Loop *loop) { return expr_and(walker_condition(loop->walker), loop->before); }
static Expr in_bounds(const Loop *loop) { return term_within(loop->counter->variable, loop->low, loop->high); }
static Expr in_range(const Loop *loop) { return expr_and(expr_and(outside(loop), loop->is_sane), in_bounds(loop)); }
static Expr minus(Expr left, Expr right) { return linear_collected(expr_binary(EXPR_SUBTRACT, left, right)); }
static Expr plus(Expr left, Expr right) { return linear_collected(expr_binary(EXPR_ADD, left, right)); }

static bool is_usable(const Loop *loop, Expr term, const Carried *also_but) {
    return loop_is_invariant(loop, term, loop->counter, also_but) && !term_mentions(term, MEANS_UNKNOWN) &&
           !term_mentions(term, MEANS_FRESH);
}

// What every round adds to an int, or 0.
static int32_t stride_of(const Carried *carried) {
    int32_t factor = 0;
    Expr rest = 0;
    VECTOR_EACH (next, carried->next)
        if (*next != carried->next.items[0]) return 0;
    bool steps = expr_sort(carried->variable) == SORT_INT &&
                 linear_split(carried->next.items[0], carried->variable, &factor, &rest) && factor == 1;
    return steps && expr_is_constant(rest) ? (int32_t)expr_node(rest)->bits : 0;
}

// The first variable that steps by one and that the loop tests, else the one that counts iterations.
static void choose_counter(Loop *loop) {
    loop->counter = &VECTOR_LAST(loop->carried);
    for (size_t i = loop->carried.count; i-- > 0;) {
        Carried *carried = &loop->carried.items[i];
        int32_t stride = stride_of(carried);
        if ((stride == 1 || stride == -1) && expr_contains(any_round(loop), carried->variable)) loop->counter = carried;
    }
    loop->counts_down = stride_of(loop->counter) < 0;
    loop->counter->closed = loop->counter->variable;
}

static void close_variable(Loop *loop, Carried *carried, Expr value) {
    Expr variable = carried->variable;
    carried->closed = value;
    VECTOR_EACH (round, loop->rounds) *round = term_replace(*round, variable, value);
    VECTOR_EACH (other, loop->carried)
        VECTOR_EACH (next, other->next) *next = term_replace(*next, variable, value);
    VECTOR_EACH (read, loop->reads) read->index = term_replace(read->index, variable, value);
    VECTOR_EACH (store, loop->stores) {
        store->at.index = term_replace(store->at.index, variable, value);
        store->value = term_replace(store->value, variable, value);
        store->guard = term_replace(store->guard, variable, value);
    }
    VECTOR_EACH (change, loop->changes) {
        if (change->key) change->key = term_replace(change->key, variable, value);
        if (change->value) change->value = term_replace(change->value, variable, value);
        change->guard = term_replace(change->guard, variable, value);
    }
}

static void close_followers(Loop *loop) {
    Expr k = loop->counter->variable;
    Expr travelled = loop->counts_down ? minus(loop->counter->start, k) : minus(k, loop->counter->start);
    VECTOR_EACH (carried, loop->carried) {
        if (carried->closed || !stride_of(carried)) continue;
        Expr distance = expr_binary(EXPR_MULTIPLY, travelled, expr_int(stride_of(carried)));
        close_variable(loop, carried, plus(carried->start, distance));
    }
}

// A guess at the first value of the counter for which the literal fails, or 0. Nothing relies on its being right.
static Expr first_failure(const Loop *loop, Expr literal) {
    bool is_negated = expr_op(literal) == EXPR_NOT;
    Expr relation = is_negated ? expr_not(literal) : literal;
    bool differs = is_negated && expr_op(relation) == EXPR_EQUAL;
    if ((expr_op(relation) != EXPR_LESS && !differs) || expr_sort(expr_operand(relation, 0)) != SORT_INT) return 0;
    // The literal holds while `room` is positive.
    Expr room = expr_binary(EXPR_SUBTRACT, expr_operand(relation, !is_negated), expr_operand(relation, is_negated));
    int32_t factor = 0;
    Expr rest = 0;
    if (!linear_split(term_plus(room, is_negated && !differs), loop->counter->variable, &factor, &rest)) return 0;
    if (factor == (loop->counts_down ? 1 : -1) || (differs && (factor == 1 || factor == -1)))
        return factor < 0 ? rest : minus(expr_int(0), rest);
    if (differs || loop->counts_down || factor >= 0 || factor < -LONGEST_STRIDE) return 0;
    if (expr_op(rest) == EXPR_ADD && expr_is(expr_operand(rest, 1), (uint32_t)(factor + 1)))
        return expr_binary(EXPR_DIVIDE, expr_operand(rest, 0), expr_int(-factor));
    // Rounds up without overflow.
    return expr_ite(term_less(expr_int(0), rest),
                    term_plus(expr_binary(EXPR_DIVIDE, term_plus(rest, -1), expr_int(-factor)), 1), expr_int(0));
}

// Ends the range at `end` too, unless it is known to end sooner.
static void narrow_range(Loop *loop, Expr end, bool is_first) {
    Expr *edge = loop->counts_down ? &loop->low : &loop->high;
    if (loop->counts_down) end = linear_collected(term_plus(end, 1));
    Expr is_sooner = loop->counts_down ? term_less(*edge, end) : term_less(end, *edge);
    *edge = is_first ? end : value_simplified(outside(loop), expr_ite(is_sooner, end, *edge));
}

// Takes the range from the tests that every round passes. A test that holds throughout if it holds at the start is
// made once, before the loop.
static void find_range(Loop *loop) {
    const Carried *counter = loop->counter;
    Exprs literals = {0};
    Expr bounds = expr_bool(true);
    term_split(loop->rounds.items[0], EXPR_AND, &literals);
    // A field or a collection gets its closed form even if the loop never changes it, so its object must exist.
    VECTOR_EACH (carried, loop->carried)
        if (carried_is_in_heap(carried))
            loop->before = expr_and(loop->before, term_defined(location_term(carried->at)));
    VECTOR_EACH (changed, loop->changed)
        loop->before = expr_and(loop->before, expr_and(term_defined(*changed), term_not_null(*changed)));
    loop->low = loop->counts_down ? expr_int(INT32_MIN + 1) : counter->start;
    loop->high = loop->counts_down ? linear_collected(term_plus(counter->start, 1)) : expr_int(INT32_MAX);
    VECTOR_EACH (literal, literals) {
        if (!is_usable(loop, *literal, NULL) || !prove(any_round(loop), *literal)) continue;
        Expr end = first_failure(loop, *literal);
        Expr at_start = term_replace(*literal, counter->variable, counter->start);
        Expr known = expr_and(outside(loop), in_bounds(loop));
        if (prove(known, *literal) || !prove(outside(loop), term_defined(end ? end : at_start))) continue;
        bool is_first = expr_is(bounds, true);
        if (end && (is_first || expr_op(*literal) != EXPR_NOT || expr_op(expr_not(*literal)) != EXPR_EQUAL)) {
            narrow_range(loop, end, is_first);
            bounds = expr_and(bounds, *literal);
        } else if (prove(expr_and(known, at_start), *literal)) {
            loop->before = expr_and(loop->before, at_start);
        }
    }
    loop->is_sane = expr_not(term_replace(bounds, counter->variable, loop_past_range(loop)));
    if (expr_is(bounds, true)) loop->is_sane = expr_bool(true);
    // The range must begin at the counter's start.
    if (loop->counts_down) loop->is_sane = expr_and(term_less(counter->start, loop->high), loop->is_sane);
    loop->is_sane = condition_simplified(outside(loop), value_simplified(outside(loop), loop->is_sane));
    loop->is_unbounded = expr_is(bounds, true);
    VECTOR_FREE(literals);
}

Expr loop_past_range(const Loop *loop) {
    Expr past = loop->counts_down ? linear_collected(term_plus(loop->low, -1)) : loop->high;
    if (prove(outside(loop), term_at_most(loop->low, loop->high))) return past;
    return expr_ite(term_less(loop->low, loop->high), past, loop->counter->start);
}

// By induction: a variable that only ever takes the counter's value lies between its own start and the counter.
static Expr trailing_fact(const Loop *loop, const Carried *carried) {
    Expr k = loop->counter->variable;
    VECTOR_EACH (next, carried->next)
        if (*next != k && *next != carried->variable) return expr_bool(true);
    if (expr_sort(carried->variable) != SORT_INT) return expr_bool(true);
    Expr earlier = loop->counts_down ? term_within(carried->variable, k, loop->high)
                                     : term_within(carried->variable, loop->low, k);
    return expr_or(term_equal(carried->variable, carried->start), earlier);
}

static Expr step_of(const Loop *loop, const Carried *carried, Expr context) {
    Expr step =
        value_of_cases(expr_and(context, any_round(loop)), loop->rounds.items, carried->next.items, loop->rounds.count);
    // A flag that ends the loop has its first value in every round.
    bool is_flag = expr_is_constant(carried->start) && expr_sort(step) == SORT_INT &&
                   prove(any_round(loop), term_equal(carried->variable, carried->start));
    return is_flag ? term_replace(step, carried->variable, carried->start) : step;
}

// The variable's value at the start of iteration k, given that all earlier ones went round.
static Expr value_at_counter(const Loop *loop, Carried *carried) {
    Expr k = loop->counter->variable;
    Expr first = term_equal(k, loop->counter->start);
    if (!expr_contains(carried->step, carried->variable)) {
        Expr latest = term_replace(carried->step, k, term_plus(k, loop->counts_down ? 1 : -1));
        bool is_uniform = term_replace(latest, k, loop->counter->start) == carried->start;
        return is_uniform ? latest : expr_ite(first, carried->start, latest);
    }
    Expr whole = loop_accumulated(loop, carried, loop->low, loop->high);
    carried->is_folded = term_means(whole, MEANS_FOLD) && !loop->counts_down;
    if (carried->is_folded) return term_fold_so_far(whole);
    // The quantifier gets a counter of its own, since it will stand inside one over k.
    size_t number = loop->carried.count + (size_t)(carried - loop->carried.items);
    Carried counter = {.variable = loop_variable(loop, SYMBOL("I"), number)};
    Carried renamed = *carried;
    renamed.variable = loop_variable(loop, term_meaning(carried->variable)->type, number + loop->carried.count);
    renamed.step = term_replace(term_replace(carried->step, k, counter.variable), carried->variable, renamed.variable);
    Loop inner = {.counter = &counter, .counts_down = loop->counts_down};
    return loop->counts_down ? loop_accumulated(&inner, &renamed, term_plus(k, 1), loop->high)
                             : loop_accumulated(&inner, &renamed, loop->low, k);
}

static bool is_needed(const Loop *loop, const Carried *carried) {
    VECTOR_EACH (other, loop->carried)
        if (other != carried && !other->closed && expr_contains(other->step, carried->variable)) return true;
    VECTOR_EACH (store, loop->stores)
        if (expr_contains(store->value, carried->variable)) return true;
    VECTOR_EACH (change, loop->changes)
        if (change->kind == CHANGE_APPEND && change->value && expr_contains(change->value, carried->variable))
            return true;
    return expr_contains(loop->goes_on, carried->variable);
}

// Closes, one at a time, the variables that the condition or the others depend on.
static bool solve_variables(Loop *loop, Expr *context) {
    for (;;) {
        *context = in_range(loop);
        VECTOR_EACH (carried, loop->carried)
            if (!carried->closed) *context = expr_and(*context, trailing_fact(loop, carried));
        loop->goes_on = condition_simplified(*context, any_round(loop));
        VECTOR_EACH (carried, loop->carried)
            if (!carried->closed) carried->step = step_of(loop, carried, *context);
        Carried *chosen = NULL;
        bool is_solved = is_usable(loop, loop->goes_on, NULL);
        VECTOR_EACH (carried, loop->carried) {
            if (carried->closed) continue;
            bool stands_alone = is_usable(loop, carried->step, carried);
            is_solved &= stands_alone;
            if (stands_alone && !chosen && is_needed(loop, carried)) chosen = carried;
        }
        if (!chosen) return is_solved;
        Expr value = value_at_counter(loop, chosen);
        if (term_size(value) > (term_type(value) ? LARGEST_NESTED_FOLD : LARGEST_NESTED_FORM)) return false;
        close_variable(loop, chosen, value);
    }
}

static bool calls_read_stores(const Loop *loop, Expr term) {
    Exprs parts = {0};
    expr_collect(&term, 1, &parts);
    const Effects stored = {.writes = {loop->stores.items, loop->stores.count}};
    bool reads = false;
    VECTOR_EACH (part, parts) reads |= !term_means(*part, MEANS_ELEMENT) && effects_disturb_read(&stored, *part);
    VECTOR_FREE(parts);
    return reads;
}

// Whether an iteration after the store's own leaves its element alone, at `later`.
static bool is_left_alone(Loop *loop, const Write *store, Location later) {
    Expr same = term_same_object(store->at.object, later.object);
    if (later.type != store->at.type || expr_is(same, false)) return true;
    Expr k = loop->counter->variable;
    Expr earlier = loop_variable(loop, SYMBOL("I"), 3 * loop->carried.count);
    Expr is_before = loop->counts_down ? expr_and(term_less(k, earlier), term_less(earlier, loop->high))
                                       : term_within(earlier, loop->low, k);
    Expr meets = expr_and(same, term_equal(term_replace(store->at.index, k, earlier), later.index));
    if (!possible(expr_and(expr_and(in_range(loop), is_before), meets))) return true;
    if (expr_is(same, true) || !is_usable(loop, same, NULL) || !prove(outside(loop), term_defined(same))) return false;
    loop->before = expr_and(loop->before, expr_not(same));
    return true;
}

// Each iteration was walked on the arrays as they were before the loop, which is right if none meets an earlier store.
static bool are_stores_independent(Loop *loop) {
    VECTOR_EACH (store, loop->stores) {
        int32_t factor = 0;
        Expr rest = 0;
        if (!linear_split(store->at.index, loop->counter->variable, &factor, &rest) || (factor != 1 && factor != -1) ||
            !is_usable(loop, rest, NULL) || calls_read_stores(loop, store->value))
            return false;
        VECTOR_EACH (other, loop->stores)
            if (!is_left_alone(loop, store, other->at)) return false;
        VECTOR_EACH (read, loop->reads)
            if (!is_left_alone(loop, store, *read)) return false;
    }
    VECTOR_EACH (carried, loop->carried)
        VECTOR_EACH (next, carried->next)
            if (loop->stores.count && calls_read_stores(loop, *next)) return false;
    VECTOR_EACH (change, loop->changes)
        if (loop->stores.count && ((change->key && calls_read_stores(loop, change->key)) ||
                                   (change->value && calls_read_stores(loop, change->value))))
            return false;
    return !loop->stores.count || !calls_read_stores(loop, any_round(loop));
}

static bool join_stores(Loop *loop, Expr context) {
    size_t kept = 0;
    bool is_joined = true;
    for (size_t i = 0; i < loop->stores.count; i++) {
        Write joined = loop->stores.items[i];
        Exprs guards = {0};
        Exprs values = {0};
        for (Write *store = loop->stores.items + i; store <= &VECTOR_LAST(loop->stores); store++) {
            if (!store->guard || store->at.object != joined.at.object || store->at.index != joined.at.index) continue;
            VECTOR_PUSH(guards, store->guard);
            VECTOR_PUSH(values, store->value);
            store->guard = 0;
        }
        if (guards.count) {
            joined.guard = condition_simplified(context, term_join(guards.items, guards.count, EXPR_OR));
            joined.value = value_of_cases(expr_and(context, joined.guard), guards.items, values.items, values.count);
            is_joined &= is_usable(loop, joined.guard, NULL) && is_usable(loop, joined.value, NULL);
            if (!expr_is(joined.guard, false)) loop->stores.items[kept++] = joined;
        }
        VECTOR_FREE(guards);
        VECTOR_FREE(values);
    }
    loop->stores.count = kept;
    return is_joined;
}

// One term for a part of the changes, or 0.
static Expr joined_part(const Loop *loop, Expr context, const Exprs *guards, const Exprs *parts) {
    VECTOR_EACH (part, *parts)
        if (!*part) return 0;
    Expr joined = value_of_cases(context, guards->items, parts->items, parts->count);
    return is_usable(loop, joined, NULL) ? joined : 0;
}

// What cannot be told leaves the collection unknown, and the rest of the loop as exact as it was.
static Change joined_change(const Loop *loop, Expr object, Expr context) {
    Change joined = {CHANGE_UNKNOWN, object};
    Exprs guards = {0}, keys = {0}, values = {0};
    bool are_alike = true;
    VECTOR_EACH (change, loop->changes) {
        if (term_core(change->object) != term_core(object)) continue;
        are_alike &= !guards.count || change->kind == joined.kind;
        joined.kind = change->kind;
        VECTOR_PUSH(guards, change->guard);
        VECTOR_PUSH(keys, change->key);
        VECTOR_PUSH(values, change->value);
    }
    joined.guard = condition_simplified(context, term_join(guards.items, guards.count, EXPR_OR));
    are_alike &= joined.kind == CHANGE_APPEND || joined.kind == CHANGE_PUT || joined.kind == CHANGE_REMOVE;
    if (are_alike && is_usable(loop, joined.guard, NULL)) {
        joined.key = joined_part(loop, expr_and(context, joined.guard), &guards, &keys);
        joined.value = joined_part(loop, expr_and(context, joined.guard), &guards, &values);
    } else {
        joined = (Change){CHANGE_UNKNOWN, object};
    }
    VECTOR_FREE(guards);
    VECTOR_FREE(keys);
    VECTOR_FREE(values);
    return joined;
}

static void join_changes(Loop *loop, Expr context) {
    VECTOR(Change) joined = {0};
    VECTOR_EACH (object, loop->changed) VECTOR_PUSH(joined, joined_change(loop, *object, context));
    loop->changes.count = 0;
    VECTOR_EACH (change, joined) VECTOR_PUSH(loop->changes, *change);
    VECTOR_FREE(joined);
}

// By induction: a reference that no round makes null need only be tested before the loop.
static void hoist_null_test(Loop *loop, const Carried *carried) {
    Expr exists = term_type(carried->variable) ? term_not_null(carried->variable) : 0;
    if (!exists || !prove(any_round(loop), exists)) return;
    for (size_t i = 0; i < loop->rounds.count; i++)
        if (!prove(loop->rounds.items[i], term_not_null(carried->next.items[i]))) return;
    loop->before = expr_and(loop->before, term_not_null(carried->start));
    VECTOR_EACH (round, loop->rounds) *round = term_replace(*round, expr_not(exists), expr_bool(false));
}

static bool carries_reference(const Loop *loop) {
    VECTOR_EACH (carried, loop->carried)
        if (term_type(carried->variable)) return true;
    return false;
}

// A cheap reason to give up: a store's index that does not follow the counter.
static bool is_hopeless(const Loop *loop) {
    VECTOR_EACH (store, loop->stores)
        if (!is_usable(loop, store->at.index, NULL)) return true;
    return false;
}

bool loop_solve(Loop *loop) {
    choose_counter(loop);
    close_followers(loop);
    if (is_hopeless(loop) || !is_usable(loop, loop->counter->start, NULL)) return false;
    loop->before = expr_bool(true);
    VECTOR_EACH (carried, loop->carried) hoist_null_test(loop, carried);
    find_range(loop);
    // A walk along references reads better as its first few steps than as a fold without end.
    if (!is_usable(loop, loop->before, NULL) || (loop->is_unbounded && carries_reference(loop))) return false;
    Expr context = 0;
    if (!solve_variables(loop, &context) || !are_stores_independent(loop)) return false;
    context = expr_and(expr_and(context, loop->before), loop->goes_on);
    join_changes(loop, context);
    return join_stores(loop, context);
}

// Where the step is `condition ? value : variable` or the reverse, gives the condition for keeping, and the value.
static Expr keeps_if(Expr step, Expr variable, Expr *assigned) {
    *assigned = step;
    if (expr_op(step) != EXPR_ITE || (expr_operand(step, 1) != variable && expr_operand(step, 2) != variable))
        return expr_bool(false);
    bool keeps_first = expr_operand(step, 1) == variable;
    *assigned = expr_operand(step, keeps_first ? 2 : 1);
    return keeps_first ? expr_operand(step, 0) : expr_not(expr_operand(step, 0));
}

// The term for a variable that runs through the range the other way.
static Expr mirrored(Expr term, Expr k, Expr low, Expr high) {
    return term ? term_replace(term, k, minus(term_plus(plus(low, high), -1), k)) : 0;
}

Expr loop_accumulated(const Loop *loop, const Carried *carried, Expr low, Expr high) {
    Expr k = loop->counter->variable;
    Expr variable = carried->variable;
    Expr step = carried->step;
    Expr start = carried->start;
    Sort sort = expr_sort(variable);
    Expr assigned = 0;
    if (step == variable) return start;
    Expr keeps = keeps_if(step, variable, &assigned);
    if (!expr_contains(keeps, variable) && !expr_contains(assigned, variable)) {
        Expr latest = term_quantifier(loop->counts_down ? MEANS_FIRST : MEANS_LAST, k, low, high, keeps);
        return expr_ite(term_quantifier(MEANS_FORALL, k, low, high, keeps), start, term_replace(assigned, k, latest));
    }
    // A flag, which can only change once.
    keeps = keeps_if(term_replace(step, variable, start), start, &assigned);
    if (expr_is_constant(assigned) && term_replace(step, variable, assigned) == assigned)
        return expr_ite(term_quantifier(MEANS_FORALL, k, low, high, keeps), start, assigned);
    Expr summand = term_replace(step, variable, expr_constant(sort, 0));
    if (!sort_is_float(sort) && !term_type(variable) &&
        term_replace(term_defined(step), variable, start) == term_defined(step) &&
        prove(expr_bool(true), term_equal(step, expr_binary(EXPR_ADD, variable, summand))))
        return expr_binary(EXPR_ADD, start, term_quantifier(MEANS_SUM, k, low, high, summand));
    if (loop->counts_down) step = mirrored(step, k, low, high);
    return term_make((Meaning){MEANS_FOLD, .type = term_meaning(variable)->type},
                     (Expr[]){k, low, high, step, variable, start}, PART_START + 1);
}

Write loop_stored(const Loop *loop, const Write *store, Expr low, Expr high) {
    Expr k = loop->counter->variable;
    int32_t factor = 0;
    Expr rest = 0;
    linear_split(store->at.index, k, &factor, &rest);
    // From here on k is the index, and `counter` is the iteration that stored there.
    Expr counter = factor > 0 ? minus(k, rest) : minus(rest, k);
    Expr from = factor > 0 ? plus(low, rest) : minus(term_plus(rest, 1), high);
    Expr to = factor > 0 ? plus(high, rest) : minus(term_plus(rest, 1), low);
    // Indexes that were stored to cannot have wrapped, but the ends of an empty range can.
    Expr guard = expr_is(rest, 0) && factor > 0 ? expr_bool(true) : term_less(low, high);
    Write range = {store->at, term_replace(store->value, k, counter),
                   k,         from,
                   to,        expr_and(guard, term_replace(store->guard, k, counter))};
    range.at.index = k;
    return range;
}

Change loop_changed(const Loop *loop, const Change *change, Expr low, Expr high) {
    if (change->kind == CHANGE_UNKNOWN) return *change;
    Expr k = loop->counter->variable;
    Change range = {change->kind, change->object, change->key, change->value, k, low, high, change->guard};
    if (loop->counts_down && change->kind == CHANGE_APPEND) {
        range.value = mirrored(range.value, k, low, high);
        range.guard = mirrored(range.guard, k, low, high);
    }
    return range;
}
