// Joins paths into cases. Every step keeps each case exact: whenever its condition holds, its outcome follows.
#include "infer/contracts/cases.h"

#include "base/text.h"
#include "infer/contracts/example.h"
#include "infer/terms/access.h"
#include "infer/terms/conditions.h"

enum { MOST_CASES = 16, MOST_COMPARED = 32, LONG_CONDITION = 8, LONGEST_CONDITION = 100, LONGEST_VALUE = 100 };
enum { MOST_REPEATS = 6 };

void cases_note_gap(Contract *contract, const char *reason) {
    if (!strings_contain(&contract->gaps, reason)) VECTOR_PUSH(contract->gaps, reason);
}

static bool is_constructor(const Contract *contract) { return contract->record->method->name[0] == '<'; }

// Drops the writes to objects that do not outlive the call.
static void drop_garbage(const Contract *contract, Path *path) {
    Effects *effects = &path->effects;
    bool *is_reached = allocate(effects->fresh.count + 1);
    effects_reach(effects, path->result, is_reached);
    if (is_constructor(contract) && !path->thrown) effects_reach(effects, effects->fresh.items[0].object, is_reached);
    VECTOR_EACH (write, effects->writes)
        if (write_is_visible(write)) effects_reach(effects, write->value, is_reached);
    size_t kept = 0;
    VECTOR_EACH (write, effects->writes)
        if (write_is_visible(write) || is_reached[effects_fresh(effects, write->at.object) - effects->fresh.items])
            effects->writes.items[kept++] = *write;
    effects->writes.count = kept;
    free(is_reached);
}

static Expr range_of(const Write *write) {
    return write->guard ? expr_and(term_within(write->bound, write->low, write->high), write->guard) : expr_bool(true);
}

static void simplify_outcome(Expr context, Path *path, bool drops_idle_writes) {
    Effects *effects = &path->effects;
    size_t kept = 0;
    if (path->result) path->result = value_simplified(context, path->result);
    VECTOR_EACH (write, effects->writes) {
        if (write->guard) {
            write->low = value_simplified(context, write->low);
            write->high = value_simplified(context, write->high);
            write->guard = condition_simplified(expr_and(context, term_within(write->bound, write->low, write->high)),
                                                write->guard);
        }
        Expr inside = expr_and(context, range_of(write));
        write->value = value_simplified(inside, write->value);
        if (write->at.observer && write->at.index) write->at.index = value_simplified(inside, write->at.index);
        bool is_idle = drops_idle_writes && write_is_visible(write) && !effects->forgotten.count &&
                       !term_mentions(write->at.index, MEANS_UNKNOWN) && !term_is_made(write->value) &&
                       prove(inside, term_same_value(write->value, location_term(write->at)));
        if (!possible(inside)) continue;
        path->has_idle_writes |= is_idle;
        if (!is_idle) effects->writes.items[kept++] = *write;
    }
    effects->writes.count = kept;
}

static bool is_same_write(const Write *first, const Write *second) {
    return first->at.field == second->at.field && first->at.observer == second->at.observer &&
           first->at.object == second->at.object && first->at.index == second->at.index &&
           first->value == second->value && first->low == second->low && first->high == second->high &&
           first->guard == second->guard;
}

static bool holds_value(const Path *path, Expr value) {
    VECTOR_EACH (write, path->effects.writes)
        if (term_core(write->value) == value) return true;
    return term_core(path->result) == value;
}

// The objects that outlive both are made alike, and the same calls are assumed.
static bool have_same_frame(const Path *first, const Path *second) {
    const Exprs *calls = &first->effects.calls;
    if (first->thrown != second->thrown || calls->count != second->effects.calls.count ||
        (calls->count && memcmp(calls->items, second->effects.calls.items, calls->count * sizeof(Expr)) != 0))
        return false;
    VECTOR_EACH (fresh, first->effects.fresh) {
        const FreshObject *other = effects_fresh(&second->effects, fresh->object);
        if (holds_value(first, fresh->object) &&
            (!other || other->length != fresh->length || other->construction != fresh->construction ||
             other->is_opaque != fresh->is_opaque))
            return false;
    }
    return true;
}

static bool have_same_effects(const Path *first, const Path *second) {
    if (!have_same_frame(first, second) || first->effects.writes.count != second->effects.writes.count) return false;
    for (size_t i = 0; i < first->effects.writes.count; i++)
        if (!is_same_write(&first->effects.writes.items[i], &second->effects.writes.items[i])) return false;
    return true;
}

static void absorb(Case *into, Case *from, bool comes_first) {
    Expr first = comes_first ? from->path.condition : into->path.condition;
    into->path.condition = expr_or(first, comes_first ? into->path.condition : from->path.condition);
    into->path.is_observed |= from->path.is_observed;
    into->path.has_idle_writes |= from->path.has_idle_writes;
    into->is_tested |= from->is_tested;
    effects_free(&from->path.effects);
}

static void remove_case(Contract *contract, size_t index) {
    Case *cases = contract->cases.items;
    memmove(cases + index, cases + index + 1, (--contract->cases.count - index) * sizeof *cases);
}

static bool is_unknown(Expr value) { return term_mentions(value, MEANS_UNKNOWN); }

void cases_add_path(Contract *contract, const Path *path, bool is_tested) {
    Expr context = expr_and(contract->invariant, path->condition);
    if (path->gap && (expr_is(path->condition, false) || possible(context))) cases_note_gap(contract, path->gap);
    if (path->gap || path->is_vague || !possible(context)) return;
    Case added = {*path, is_tested};
    effects_copy(&added.path.effects, &path->effects);
    drop_garbage(contract, &added.path);
    simplify_outcome(context, &added.path, false);
    VECTOR_EACH (known, contract->cases) {
        bool are_alike = known->path.result == added.path.result ||
                         (is_unknown(known->path.result) && is_unknown(added.path.result));
        if (!are_alike || !have_same_effects(&known->path, &added.path)) continue;
        absorb(known, &added, false);
        return;
    }
    VECTOR_PUSH(contract->cases, added);
}

// Whether each value that `claimant` writes is there after `path`.
static Expr writes_hold(const Path *claimant, Path *path) {
    Expr holds = expr_bool(true);
    VECTOR_EACH (write, claimant->effects.writes) {
        Expr found = effects_read(&path->effects, write->at, NULL);
        holds = expr_and(holds, term_implies(range_of(write), term_same_value(found, write->value)));
    }
    return holds;
}

static Expr outcome_defined(const Path *path) {
    Expr defined = term_defined(path->result);
    VECTOR_EACH (write, path->effects.writes) {
        Expr inside = expr_and(term_defined(write->value),
                               write_is_visible(write) ? term_defined(location_term(write->at)) : expr_bool(true));
        Expr ends = expr_and(term_defined(write->low), term_defined(write->high));
        if (write->guard)
            ends = expr_and(
                ends, term_implies(term_within(write->bound, write->low, write->high), term_defined(write->guard)));
        defined = expr_and(defined, expr_and(ends, term_implies(range_of(write), inside)));
    }
    VECTOR_EACH (fresh, path->effects.fresh) {
        if (!holds_value(path, fresh->object)) continue;
        defined = expr_and(defined, term_defined(fresh->construction));
        if (fresh->length)
            defined =
                expr_and(defined, expr_and(term_defined(fresh->length), term_at_most(expr_int(0), fresh->length)));
    }
    return defined;
}

static bool changes_contents(const Path *path) {
    VECTOR_EACH (write, path->effects.writes)
        if (write->at.observer) return true;
    return false;
}

// Whether the general case's outcome is also right under the special one's condition.
static bool subsumes(const Contract *contract, Path *general, Path *special) {
    if (!have_same_frame(general, special) || !have_same_frame(special, general) || general->effects.calls.count ||
        changes_contents(general) || changes_contents(special))
        return false;
    Expr claim = general->result ? term_same_value(general->result, special->result) : expr_bool(true);
    // That the result is like an object says less than that it is the object.
    if (expr_is(claim, false) || is_unknown(claim) || term_is_made(general->result) != term_is_made(special->result))
        return false;
    claim = expr_and(claim, expr_and(writes_hold(general, special), writes_hold(special, general)));
    Expr context = expr_and(contract->invariant, special->condition);
    return !is_unknown(claim) && prove(context, claim) && prove(context, outcome_defined(general));
}

// Whether the general case names the place too; a range names its whole array.
static bool is_assigned_by(const Path *general, Expr context, const Write *write) {
    VECTOR_EACH (own, general->effects.writes) {
        if (own->at.field != write->at.field || own->at.type != write->at.type || (write->guard && !own->guard))
            continue;
        Expr same = write->at.object ? term_same_object(own->at.object, write->at.object) : expr_bool(true);
        if (write->at.index && !own->guard) same = expr_and(same, term_equal(own->at.index, write->at.index));
        if (prove(context, same)) return true;
    }
    return false;
}

static void merge_subsumed(Contract *contract) {
    if (contract->cases.count > MOST_COMPARED) return;
    for (size_t i = contract->cases.count; i-- > 0;) {
        Case *cases = contract->cases.items;
        for (size_t j = 0; j < contract->cases.count; j++) {
            if (j == i || !subsumes(contract, &cases[j].path, &cases[i].path)) continue;
            Expr context = expr_and(contract->invariant, cases[i].path.condition);
            VECTOR_EACH (write, cases[i].path.effects.writes)
                cases[j].path.has_idle_writes |=
                    write_is_visible(write) && !is_assigned_by(&cases[j].path, context, write);
            absorb(&cases[j], &cases[i], i < j);
            remove_case(contract, i);
            break;
        }
    }
}

// Cases that differ only in a boolean result become one, whose result is a condition.
static void merge_booleans(Contract *contract) {
    if (*descriptor_result(contract->record->method->descriptor) != 'Z') return;
    for (size_t i = 0; i < contract->cases.count; i++) {
        Path *path = &contract->cases.items[i].path;
        if (path->thrown || is_unknown(path->result)) continue;
        Expr is_true = expr_and(path->condition, term_truth(path->result));
        Expr is_false = expr_and(path->condition, expr_not(term_truth(path->result)));
        for (size_t j = i + 1; j < contract->cases.count; j++) {
            const Path *other = &contract->cases.items[j].path;
            if (!have_same_effects(path, other) || is_unknown(other->result) || is_unknown(other->condition) ||
                is_unknown(path->condition))
                continue;
            is_true = expr_or(is_true, expr_and(other->condition, term_truth(other->result)));
            is_false = expr_or(is_false, expr_and(other->condition, expr_not(term_truth(other->result))));
            absorb(&contract->cases.items[i], &contract->cases.items[j], false);
            remove_case(contract, j--);
        }
        Expr context = expr_and(contract->invariant, path->condition);
        Expr direct = condition_simplified(context, is_true);
        Expr negated = expr_not(condition_simplified(context, is_false));
        path->result = expr_as_bits(term_size(negated) < term_size(direct) ? negated : direct);
    }
}

// The report names shared terms, but the JSON repeats them, so the whole tree must stay within bounds too.
static uint32_t reading_size(const Expr *terms, size_t count) {
    uint32_t whole = 0;
    for (size_t i = 0; i < count; i++) whole += term_size(terms[i]);
    uint32_t distinct = term_distinct_size(terms, count);
    return distinct > whole / MOST_REPEATS ? distinct : whole / MOST_REPEATS;
}

// Keeps the alternatives that Java can express inside the class.
static Expr nameable_part(Contract *contract, Expr condition) {
    Exprs alternatives = {0};
    term_split(condition, EXPR_OR, &alternatives);
    const Class *owner = contract->record->method->owner;
    if (!can_name_term(owner, condition) || reading_size(&condition, 1) > LONGEST_CONDITION) {
        condition = expr_bool(false);
        VECTOR_EACH (alternative, alternatives) {
            if (!can_name_term(owner, *alternative))
                cases_note_gap(contract, "a condition is about something that the class cannot name");
            else if (reading_size((Expr[]){condition, *alternative}, 2) > LONGEST_CONDITION)
                cases_note_gap(contract, "a condition is too long to read");
            else if (alternative == alternatives.items || prove(contract->invariant, term_defined(*alternative)))
                condition = expr_or(condition, *alternative);
        }
    }
    VECTOR_FREE(alternatives);
    return condition;
}

uint32_t case_size(const Case *item) {
    Exprs terms = {0};
    VECTOR_PUSH(terms, item->path.condition);
    if (item->path.result) VECTOR_PUSH(terms, item->path.result);
    VECTOR_EACH (write, item->path.effects.writes) VECTOR_PUSH(terms, write->value);
    uint32_t size = reading_size(terms.items, terms.count) + 2 * (uint32_t)item->path.effects.writes.count;
    VECTOR_FREE(terms);
    return size;
}

static void keep_readable(Contract *contract) {
    for (size_t i = contract->cases.count; i-- > 0;) {
        Path *path = &contract->cases.items[i].path;
        path->condition = nameable_part(contract, path->condition);
        bool is_long = case_size(&contract->cases.items[i]) > LONGEST_CONDITION + LONGEST_VALUE;
        if (is_long) cases_note_gap(contract, "a value is too long to read");
        if (!is_long && !expr_is(path->condition, false)) continue;
        effects_free(&path->effects);
        remove_case(contract, i);
    }
    while (contract->cases.count > MOST_CASES) {
        Case *longest = contract->cases.items;
        VECTOR_EACH (item, contract->cases)
            if (case_size(item) >= case_size(longest)) longest = item;
        cases_note_gap(contract, "there are too many cases to read");
        effects_free(&longest->path.effects);
        remove_case(contract, (size_t)(longest - contract->cases.items));
    }
}

// The condition, or the negation of the other cases' where that is the same and shorter.
static Expr shorter_form(Expr context, Expr condition, Expr others) {
    Expr direct = condition_simplified(context, condition);
    if (term_size(direct) < LONG_CONDITION || !prove(context, expr_or(condition, others))) return direct;
    Expr negated = condition_simplified(context, expr_not(others));
    return term_size(negated) < term_size(direct) && prove(context, term_defined(negated)) ? negated : direct;
}

// The default case of a switch is best put as none of the others.
static void shorten_by_others(Contract *contract) {
    VECTOR_EACH (item, contract->cases) {
        Expr others = expr_bool(false);
        VECTOR_EACH (other, contract->cases)
            if (other != item) others = expr_or(others, other->path.condition);
        if (term_size(item->path.condition) >= LONG_CONDITION &&
            !possible(expr_and(contract->invariant, expr_and(others, item->path.condition))))
            item->path.condition = shorter_form(contract->invariant, item->path.condition, others);
    }
}

static void conclude_cases(Contract *contract) {
    Expr returns = expr_bool(false);
    Expr throws = expr_bool(false);
    VECTOR_EACH (item, contract->cases) {
        Expr *side = item->path.thrown ? &throws : &returns;
        *side = expr_or(*side, item->path.condition);
    }
    contract->requires = shorter_form(contract->invariant, returns, throws);
    contract->uncovered = condition_simplified(contract->invariant, expr_not(expr_or(throws, contract->requires)));
    if (expr_is(contract->uncovered, false)) contract->gaps.count = 0;
}

void cases_finish(Contract *contract) {
    merge_subsumed(contract);
    merge_booleans(contract);
    VECTOR_EACH (item, contract->cases) {
        simplify_outcome(expr_and(contract->invariant, item->path.condition), &item->path, true);
        item->path.condition = condition_simplified(contract->invariant, item->path.condition);
    }
    keep_readable(contract);
    shorten_by_others(contract);
    VECTOR_EACH (item, contract->cases)
        if (!item->is_tested) item->example = example_of(contract->invariant, item->path.condition);
    conclude_cases(contract);
}

void contract_drop_cases(Contract *contract, const bool *is_dropped, const char *reason) {
    for (size_t i = contract->cases.count; i-- > 0;) {
        if (!is_dropped[i]) continue;
        effects_free(&contract->cases.items[i].path.effects);
        remove_case(contract, i);
    }
    cases_note_gap(contract, reason);
    conclude_cases(contract);
}
