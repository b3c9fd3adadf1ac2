// Finds the largest set of candidates that is inductive: true after each constructor, and kept by each path of each
// method, tested or not. Whatever merely happened to hold in the tests does not survive that.
#include "infer/code/custody.h"
#include "infer/code/purity.h"
#include "infer/code/uses.h"
#include "infer/contracts/candidates.h"
#include "infer/contracts/contract.h"
#include "infer/terms/access.h"
#include "infer/terms/conditions.h"

enum { MOST_CALLERS = 24 };

typedef struct {
    Class *class;
    Expr self;
    Fields fields;   // that only the class's own code assigns
    Fields arrays;   // whose elements no other code can reach
    Methods entries; // through which other code can change an object
    Methods sources; // of candidates: those, and the readers of the arrays
    Exprs candidates;
    Exposures exposures;
    bool assumes_no_wrap;
    bool judges_callers; // of a constructor, so the objects that it has just made are in question too
} Search;

static bool is_constructor(const Method *method) { return method->name == SYMBOL("<init>"); }

static bool reads_array(const Search *search, const Method *method) {
    VECTOR_EACH (field, search->arrays) {
        const Uses *loads = field_loads(*field);
        VECTOR_EACH (load, loads->list)
            if (load->flow->method == method) return true;
    }
    return false;
}

static bool writes_guarded_state(const Search *search, const Method *method) {
    State guarded = 0;
    VECTOR_EACH (field, search->fields) guarded |= state_of_field(*field);
    VECTOR_EACH (field, search->arrays) guarded |= state_of_elements(*field);
    return writes_state_itself(method) && state_written_by(method) & guarded;
}

static void find_entries(Search *search) {
    Class *class = search->class;
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (field->access & (ACC_STATIC | ACC_SYNTHETIC) || !field->member || !is_field_guarded(field)) continue;
        VECTOR_PUSH(search->fields, field);
        if (field->descriptor[0] == '[' && is_array_guarded(field)) VECTOR_PUSH(search->arrays, field);
    }
    for (uint16_t i = 0; search->fields.count && i < class->method_count; i++) {
        const Method *method = &class->methods[i];
        if (!method->member || !method->member->code || !is_way_in(method)) continue;
        bool writes = is_constructor(method) || writes_guarded_state(search, method);
        if (writes || reads_array(search, method)) VECTOR_PUSH(search->sources, method);
        if (writes) VECTOR_PUSH(search->entries, method);
        if (writes) find_exposures(method, &search->exposures);
    }
}

static State state_in(const Search *search, Expr candidate) {
    State state = 0;
    VECTOR_EACH (field, search->fields) {
        if (!expr_contains(candidate, term_core(term_field(*field, search->self)))) continue;
        state |= state_of_field(*field);
        if (term_mentions(candidate, MEANS_ELEMENT)) state |= state_of_elements(*field);
    }
    return state;
}

// Drops the candidates that speak of some of both.
static bool drop_between(Search *search, State first, State second) {
    size_t kept = 0;
    size_t count = search->candidates.count;
    VECTOR_EACH (candidate, search->candidates) {
        State state = first && second ? state_in(search, *candidate) : 0;
        if (!(state & first && state & second)) search->candidates.items[kept++] = *candidate;
    }
    search->candidates.count = kept;
    return kept < count;
}

static Expr invariant_of(const Search *search, Expr object) {
    return term_replace(term_join(search->candidates.items, search->candidates.count, EXPR_AND), search->self, object);
}

static void add_once(Exprs *objects, Expr object) {
    VECTOR_EACH (known, *objects)
        if (*known == object) return;
    VECTOR_PUSH(*objects, object);
}

static bool is_member(const Search *search, Expr object) {
    Class *class = type_class(term_type(object));
    return class && class_is_subtype(class, search->class);
}

// At entry, the invariants hold for the receiver, for parameters of the class, and for the objects that are written.
static Expr assumed(const Search *search, const Method *method, const Path *path, const Exprs *changed) {
    Expr parameters[EXPR_MOST_ARGUMENTS];
    size_t count = term_parameters(method, parameters);
    Exprs objects = {0};
    for (size_t i = method->name[0] == '<'; i < count; i++)
        if (is_member(search, parameters[i])) add_once(&objects, parameters[i]);
    VECTOR_EACH (object, *changed)
        if (!term_means(*object, MEANS_FRESH)) add_once(&objects, *object);
    Expr known = path->condition;
    VECTOR_EACH (object, objects)
        known = expr_and(known, term_implies(term_not_null(*object), invariant_of(search, *object)));
    VECTOR_FREE(objects);
    return known;
}

// Whether a new object may be seen although the path throws.
static bool outlives_throw(const Method *method, const Path *path, const FreshObject *fresh) {
    bool is_receiver = is_constructor(method) && fresh == path->effects.fresh.items;
    if (is_receiver && may_outlive_failure(method)) return true;
    VECTOR_EACH (write, path->effects.writes) {
        Class *holder = type_class(term_type(write->at.object));
        bool is_in_exception = holder && class_is_subtype(path->thrown, holder);
        if ((!is_receiver || is_in_exception) && expr_contains(write->value, fresh->object)) return true;
    }
    VECTOR_EACH (call, path->effects.calls)
        if (!is_receiver && expr_contains(*call, fresh->object)) return true;
    return false;
}

static void find_changed(const Search *search, const Method *method, const Path *path, Exprs *objects) {
    VECTOR_EACH (write, path->effects.writes) {
        const Meaning *holder = term_meaning(term_core(write->at.object));
        if (write->at.field && write->at.field->owner == search->class && write->at.object && write_is_visible(write))
            add_once(objects, write->at.object);
        if (!write->at.field && holder->kind == MEANS_FIELD && holder->field->owner == search->class)
            add_once(objects, term_argument(term_core(write->at.object), 0));
    }
    // A new object that is as its constructor left it has been judged there.
    VECTOR_EACH (fresh, path->effects.fresh) {
        bool is_receiver = is_constructor(method) && fresh == path->effects.fresh.items;
        if (is_member(search, fresh->object) && (is_receiver || !fresh->construction || search->judges_callers) &&
            (!path->thrown || outlives_throw(method, path, fresh)))
            add_once(objects, fresh->object);
    }
}

// That no sum or difference in the term overflows.
static Expr without_wrap(Expr term) {
    Exprs parts = {0};
    expr_collect((Expr[]){term_unfolded(term)}, 1, &parts);
    Expr holds = expr_bool(true);
    VECTOR_EACH (part, parts) {
        ExprOp op = expr_op(*part);
        Sort sort = expr_sort(*part);
        if ((op != EXPR_ADD && op != EXPR_SUBTRACT) || sort_is_float(sort) || term_mentions(*part, MEANS_BOUND))
            continue;
        holds = expr_and(holds, term_is_exact(op, expr_operand(*part, 0), expr_operand(*part, 1)));
    }
    VECTOR_FREE(parts);
    return holds;
}

static void keep_candidates(Search *search, Expr known, const Exprs *after, const Assignment *model) {
    size_t kept = 0;
    for (size_t i = 0; i < after->count; i++) {
        Expr claim = after->items[i];
        // A model knows only a few instances of each quantifier, so it cannot refute one.
        bool needs_proof = !model || (!term_value(claim, model) && term_mentions(claim, MEANS_FORALL));
        if (needs_proof ? prove(known, claim) : term_value(claim, model))
            search->candidates.items[kept++] = search->candidates.items[i];
    }
    search->candidates.count = kept;
}

// Drops candidates that the path may break for this object. False if it keeps them all.
static bool refute(Search *search, Expr known, const Path *path, Expr object) {
    Effects effects;
    effects_copy(&effects, &path->effects);
    Exprs after = {0};
    size_t kept = 0;
    size_t count = search->candidates.count;
    VECTOR_EACH (candidate, search->candidates) {
        Expr before = term_replace(*candidate, search->self, object);
        Expr now = term_unfolded(effects_evaluate(&effects, before));
        if (expr_is(now, false) && possible(known)) continue;
        bool is_untouched = expr_is(now, false) || (now == before && !term_means(object, MEANS_FRESH));
        VECTOR_PUSH(after, is_untouched ? expr_bool(true) : now);
        search->candidates.items[kept++] = *candidate;
    }
    search->candidates.count = kept;
    Expr all = term_join(after.items, after.count, EXPR_AND);
    for (size_t i = 0; search->assumes_no_wrap && i < after.count; i++)
        known = expr_and(known, without_wrap(after.items[i]));
    for (size_t i = 0; search->assumes_no_wrap && i < effects.writes.count; i++)
        known = expr_and(known, without_wrap(effects.writes.items[i].value));
    Assignment model = {0};
    Answer answer = kept < count ? ANSWER_UNSAT : find_input(expr_and(known, expr_not(all)), &model);
    // A question that was folded to a constant has no model worth reading.
    if (answer == ANSWER_SAT && !expr_is(all, false)) keep_candidates(search, known, &after, &model);
    if (answer != ANSWER_UNSAT && search->candidates.count == count) keep_candidates(search, known, &after, NULL);
    map_free(&model);
    VECTOR_FREE(after);
    effects_free(&effects);
    return search->candidates.count < count;
}

// For a method that cannot be followed: only what it cannot touch stays.
static bool drop_touched(Search *search, const Method *method) {
    if (is_constructor(method) || search->judges_callers) return drop_between(search, ALL_STATE, ALL_STATE);
    return drop_between(search, ALL_STATE, state_written_by(method));
}

static bool writes_own_field(const Search *search, const Path *path) {
    VECTOR_EACH (write, path->effects.writes)
        if (write->at.field && write->at.field->owner == search->class) return true;
    return false;
}

// What the path may change without a write to show for it.
static State hidden_writes(const Search *search, const Method *method, const Path *path) {
    State hidden = path->hides_writes ? state_written_by(method) : 0;
    State elements = state_written_by(method) & ALL_ELEMENTS;
    VECTOR_EACH (call, path->effects.calls) {
        const Method *callee = term_meaning(*call)->method;
        if (!callee || purity_of_call(callee, NULL)->writes.elements) hidden |= elements;
        if (!callee || callee->owner != search->class) continue;
        // A way in keeps the invariants, provided that they hold when it is called.
        if (is_constructor(callee))
            hidden |= search->judges_callers ? ALL_STATE : 0;
        else if ((!is_way_in(callee) && writes_state_itself(callee)) || is_constructor(method) ||
                 writes_own_field(search, path))
            hidden |= state_written_by(callee);
    }
    VECTOR_EACH (write, path->effects.writes) {
        MeaningKind array = term_meaning(term_core(write->at.object))->kind;
        if (!write->at.field && (array == MEANS_UNKNOWN || array == MEANS_NOTHING)) hidden |= elements;
    }
    return hidden;
}

static bool check_method(Search *search, const Method *method) {
    const Summary *summary = summary_of(method);
    bool dropped = !summary->covers_all && drop_touched(search, method);
    VECTOR_EACH (path, summary->paths) {
        Exprs objects = {0};
        State hidden = path->gap ? 0 : hidden_writes(search, method, path);
        if ((path->gap || hidden) && possible(assumed(search, method, path, &objects)))
            dropped |= path->gap ? drop_touched(search, method) : drop_between(search, ALL_STATE, hidden);
        if (!path->gap) find_changed(search, method, path, &objects);
        VECTOR_EACH (object, objects)
            while (refute(search, assumed(search, method, path, &objects), path, *object)) dropped = true;
        VECTOR_FREE(objects);
    }
    return dropped;
}

static bool shows_new_member(const Search *search, const Method *method) {
    const Summary *summary = summary_of(method);
    VECTOR_EACH (path, summary->paths)
        VECTOR_EACH (fresh, path->effects.fresh)
            if (is_member(search, fresh->object)) return true;
    return false;
}

// The callers take the invariants of other objects for granted, which is safe if those never change and are not used
// before they are complete.
static bool can_judge_callers(const Search *search, const Method *constructor) {
    if (!is_constructor(constructor) || !(constructor->access & ACC_PRIVATE)) return false;
    VECTOR_EACH (entry, search->entries)
        if (!is_constructor(*entry) || uses_receiver_early(*entry)) return false;
    const Uses *calls = method_calls(constructor);
    VECTOR_EACH (call, calls->list)
        if (call->flow->has_cycles || !shows_new_member(search, call->flow->method)) return false;
    return !calls->is_open && calls->list.count && calls->list.count <= MOST_CALLERS;
}

static bool has_candidate(const Exprs *candidates, Expr wanted) {
    VECTOR_EACH (candidate, *candidates)
        if (*candidate == wanted) return true;
    return false;
}

// What a private constructor does not establish by itself, all its callers may.
static bool check_entry(Search *search, const Method *method) {
    Exprs before = {0};
    VECTOR_EACH (candidate, search->candidates) VECTOR_PUSH(before, *candidate);
    bool dropped = check_method(search, method);
    if (dropped && can_judge_callers(search, method)) {
        Search callers = *search;
        callers.judges_callers = true;
        callers.candidates = (Exprs){0};
        VECTOR_EACH (candidate, before) VECTOR_PUSH(callers.candidates, *candidate);
        const Uses *calls = method_calls(method);
        VECTOR_EACH (call, calls->list) check_method(&callers, call->flow->method);
        size_t kept = 0;
        VECTOR_EACH (candidate, before)
            if (has_candidate(&search->candidates, *candidate) || has_candidate(&callers.candidates, *candidate))
                before.items[kept++] = *candidate;
        dropped = kept < before.count;
        search->candidates.count = 0;
        for (size_t i = 0; i < kept; i++) VECTOR_PUSH(search->candidates, before.items[i]);
        VECTOR_FREE(callers.candidates);
    }
    VECTOR_FREE(before);
    return dropped;
}

// The first of the candidates that a state with `known` can break, or 0.
static Expr first_open(const Exprs *candidates, Expr known) {
    Assignment model = {0};
    Expr all = term_join(candidates->items, candidates->count, EXPR_AND);
    bool is_open = find_input(expr_and(known, expr_not(all)), &model) == ANSWER_SAT;
    Expr found = 0;
    VECTOR_EACH (candidate, *candidates)
        if (is_open && !found && !term_value(*candidate, &model)) found = *candidate;
    map_free(&model);
    return found;
}

// Puts a constant lower bound with the next upper bound on the same term.
static void join_bounds(Exprs *invariants) {
    size_t kept = 0;
    for (size_t i = 0; i < invariants->count; i++) {
        Expr lower = invariants->items[i];
        Expr middle = term_bounded(lower, false) ? 0 : term_bounded(lower, true);
        size_t upper = i + 1;
        while (middle && upper < invariants->count && term_bounded(invariants->items[upper], false) != middle) upper++;
        if (middle && upper < invariants->count)
            invariants->items[upper] = expr_and(lower, invariants->items[upper]);
        else
            invariants->items[kept++] = lower;
    }
    invariants->count = kept;
}

// Keeps the simplest candidates from which, with `given`, the others follow; in an order in which each can be
// evaluated.
static void minimise(const Exprs *candidates, Expr given, Exprs *invariants) {
    Exprs chosen = {0};
    Exprs ordered = {0};
    Expr next = 0;
    for (Expr known = given; chosen.count < candidates->count && (next = first_open(candidates, known));) {
        VECTOR_PUSH(chosen, next);
        known = expr_and(known, next);
    }
    VECTOR_EACH (candidate, *candidates)
        VECTOR_EACH (one, chosen)
            if (*one == *candidate) add_once(&ordered, *one);
    for (size_t i = ordered.count; i-- > 0;) {
        Expr candidate = ordered.items[i];
        ordered.items[i] = given;
        if (!prove(expr_and(given, term_join(ordered.items, ordered.count, EXPR_AND)), candidate))
            ordered.items[i] = candidate;
    }
    VECTOR_EACH (invariant, ordered) {
        Expr before = expr_and(given, term_join(invariants->items, invariants->count, EXPR_AND));
        Expr shorter = condition_simplified(before, *invariant);
        if (!expr_is(shorter, true) && prove(before, term_defined(shorter))) VECTOR_PUSH(*invariants, shorter);
    }
    join_bounds(invariants);
    VECTOR_FREE(chosen);
    VECTOR_FREE(ordered);
}

static void drop_refuted(Search *search) {
    for (bool dropped = search->candidates.count; dropped;) {
        dropped = false;
        for (unsigned is_method = 0; is_method < 2; is_method++)
            VECTOR_EACH (method, search->entries)
                if (is_constructor(*method) != is_method) dropped |= check_entry(search, *method);
    }
    // If no constructor returns, everything holds and nothing is worth saying.
    if (!possible(invariant_of(search, search->self))) search->candidates.count = 0;
}

void invariants_infer(Class *class, Exprs *invariants, Exprs *until_overflow) {
    Search search = {class, term_this(class), .assumes_no_wrap = true};
    find_entries(&search);
    if (search.fields.count)
        candidates_propose(class, &search.fields, &search.arrays, &search.sources, &search.candidates);
    VECTOR_EACH (exposure, search.exposures) drop_between(&search, exposure->before, exposure->after);
    drop_refuted(&search);
    Exprs likely = {0};
    VECTOR_EACH (candidate, search.candidates) VECTOR_PUSH(likely, *candidate);
    search.assumes_no_wrap = false;
    drop_refuted(&search);
    minimise(&search.candidates, expr_bool(true), invariants);
    if (likely.count > search.candidates.count)
        minimise(&likely, term_join(invariants->items, invariants->count, EXPR_AND), until_overflow);
    VECTOR_FREE(likely);
    VECTOR_FREE(search.fields);
    VECTOR_FREE(search.arrays);
    VECTOR_FREE(search.entries);
    VECTOR_FREE(search.sources);
    VECTOR_FREE(search.exposures);
    VECTOR_FREE(search.candidates);
}
