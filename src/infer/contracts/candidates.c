// Collects the constants and tests that a class applies to its fields, and combines them into candidate invariants.
#include "infer/contracts/candidates.h"

#include "infer/terms/access.h"
#include "infer/terms/prove.h"

enum { MOST_CONSTANTS = 8, MOST_ATOMS = 14, MOST_NUMBERS = 8, LONGEST_ATOM = 12 };

typedef struct {
    Expr self;
    const Fields *fields;
    Exprs constants;
    Exprs atoms; // conditions on the fields, without a negation
} Hints;

static void add_once(Exprs *terms, Expr term, size_t most) {
    VECTOR_EACH (known, *terms)
        if (*known == term) return;
    if (terms->count < most) VECTOR_PUSH(*terms, term);
}

static bool has_field(const Fields *fields, const Field *field) {
    VECTOR_EACH (known, *fields)
        if (*known == field) return true;
    return false;
}

static bool is_about_fields(const Hints *hints, Expr term) {
    Exprs parts = {0};
    expr_collect(&term, 1, &parts);
    bool holds = term_mentions(term, MEANS_FIELD) && term_size(term) <= LONGEST_ATOM &&
                 !(expr_node(term)->contents & EXPR_HAS_FLOAT) &&
                 can_name_term(type_class(term_type(hints->self)), term);
    VECTOR_EACH (part, parts) {
        const Meaning *meaning = term_meaning(*part);
        if (meaning->kind == MEANS_FIELD)
            holds &= has_field(hints->fields, meaning->field) && term_argument(*part, 0) == hints->self;
        else if (meaning->kind == MEANS_STATIC)
            holds &= (meaning->field->access & ACC_ENUM) != 0;
        else
            holds &= meaning->kind == MEANS_NOTHING || meaning->kind == MEANS_THIS;
    }
    VECTOR_FREE(parts);
    return holds;
}

static void note_atom(Hints *hints, Expr condition) {
    if (expr_op(condition) == EXPR_NOT) condition = expr_not(condition);
    if (is_about_fields(hints, condition)) add_once(&hints->atoms, condition, MOST_ATOMS);
}

static void note_constant(Hints *hints, Expr term) {
    if (!expr_is_constant(term) || expr_sort(term) > SORT_LONG) return;
    int64_t value = sort_signed(expr_sort(term), expr_node(term)->bits);
    if (value > INT32_MIN && value < INT32_MAX) add_once(&hints->constants, expr_int((int32_t)value), MOST_CONSTANTS);
}

static void note_path(Hints *hints, const Path *path) {
    Exprs parts = {0};
    expr_collect((Expr[]){term_unfolded(path->condition)}, 1, &parts);
    VECTOR_EACH (part, parts) {
        bool is_relation = expr_op(*part) == EXPR_EQUAL || expr_op(*part) == EXPR_LESS;
        if (is_relation || (term_means(*part, MEANS_FIELD) && expr_sort(*part) == SORT_BOOL)) note_atom(hints, *part);
        for (unsigned i = 0; is_relation && i < 2; i++) {
            Expr side = expr_operand(*part, i);
            note_constant(hints, side);
            // What the class compares with its arguments is often an amount that is left.
            bool is_sum = expr_op(side) == EXPR_ADD || expr_op(side) == EXPR_SUBTRACT;
            if (is_sum && !expr_is_constant(expr_operand(side, 1)) && !sort_is_float(expr_sort(side)))
                note_atom(hints, term_less(side, expr_constant(expr_sort(side), 0)));
        }
    }
    VECTOR_FREE(parts);
    VECTOR_EACH (write, path->effects.writes) {
        if (!write->at.field || !has_field(hints->fields, write->at.field) || strchr("FD", write->at.type)) continue;
        Expr field = term_field(write->at.field, hints->self);
        Expr value = term_unfolded(write->value);
        const FreshObject *array = effects_fresh(&path->effects, value);
        note_constant(hints, array && array->length ? array->length : value);
        if (write->at.type == 'Z') note_atom(hints, term_truth(field));
        if (write->at.type != 'Z' && !expr_contains(value, term_core(field)))
            note_atom(hints, term_equal(field, value));
        // A counter that is tested before it steps stops one further on.
        bool steps =
            expr_op(value) == EXPR_ADD && expr_operand(value, 0) == field && expr_is_constant(expr_operand(value, 1));
        for (size_t i = 0, count = hints->atoms.count; steps && i < count; i++) {
            Expr atom = hints->atoms.items[i];
            if (expr_op(atom) != EXPR_EQUAL || expr_operand(atom, 0) != field || !expr_contains(path->condition, atom))
                continue;
            Expr next = term_replace(value, field, expr_operand(atom, 1));
            note_constant(hints, next);
            note_atom(hints, term_equal(field, next));
        }
    }
}

// A number that the fields give, and what must hold for it to be evaluated.
typedef struct {
    Expr value, exists;
} Number;

static void propose_bounds(const Hints *hints, const Number *numbers, size_t count, Exprs *candidates) {
    for (size_t i = 0; i < count; i++) {
        Expr value = numbers[i].value;
        VECTOR_EACH (constant, hints->constants) {
            Expr bound = expr_cast(*constant, expr_sort(value));
            Expr relations[] = {term_equal(value, bound), term_at_most(bound, value),
                                term_less(bound, value),  term_at_most(value, bound),
                                term_less(value, bound),  expr_not(term_equal(value, bound))};
            for (size_t r = 0; r < COUNT_OF(relations); r++)
                VECTOR_PUSH(*candidates, term_implies(numbers[i].exists, relations[r]));
        }
    }
    for (size_t i = 0; i < count * count; i++) {
        Number first = numbers[i / count];
        Number second = numbers[i % count];
        if (first.value == second.value) continue;
        Sort sort = expr_sort(first.value) > expr_sort(second.value) ? expr_sort(first.value) : expr_sort(second.value);
        Expr left = expr_cast(first.value, sort);
        Expr right = expr_cast(second.value, sort);
        Expr relations[] = {term_equal(left, right), term_less(left, right), term_at_most(left, right)};
        for (size_t r = 0; r < COUNT_OF(relations); r++)
            VECTOR_PUSH(*candidates, term_implies(expr_and(first.exists, second.exists), relations[r]));
    }
}

// The part of an array beyond an index is empty.
static void propose_tails(const Hints *hints, const Field *field, const Number *numbers, size_t count,
                          Exprs *candidates) {
    Expr array = term_field(field, hints->self);
    char type = type_is_reference(field->descriptor[1]) ? 'L' : field->descriptor[1];
    Expr k = term_make((Meaning){MEANS_BOUND, .type = SYMBOL("I")}, NULL, 0);
    Expr is_empty = expr_same(term_element(array, k, type), expr_constant(register_sort(type), 0));
    for (size_t i = 0; i < count * 2 && !strchr("FD", type); i++) {
        if (!expr_is(numbers[i / 2].exists, true) || expr_sort(numbers[i / 2].value) != SORT_INT) continue;
        Expr low = term_plus(numbers[i / 2].value, (int32_t)(i % 2));
        VECTOR_PUSH(*candidates, term_quantifier(MEANS_FORALL, k, low, term_length(array), is_empty));
    }
}

void candidates_propose(Class *class, const Fields *fields, const Fields *arrays, const Methods *methods,
                        Exprs *candidates) {
    Hints hints = {term_this(class), fields};
    VECTOR_PUSH(hints.constants, expr_int(0));
    VECTOR_EACH (method, *methods)
        VECTOR_EACH (path, summary_of(*method)->paths) note_path(&hints, path);
    Number numbers[MOST_NUMBERS];
    size_t count = 0;
    VECTOR_EACH (field, *fields) {
        Expr value = term_field(*field, hints.self);
        char type = (*field)->descriptor[0];
        if (type_is_reference(type)) VECTOR_PUSH(*candidates, term_not_null(value));
        if (type == '[' && count < MOST_NUMBERS) numbers[count++] = (Number){term_length(value), term_not_null(value)};
        if (strchr("BSIJ", type) && count < MOST_NUMBERS) numbers[count++] = (Number){value, expr_bool(true)};
    }
    propose_bounds(&hints, numbers, count, candidates);
    VECTOR_EACH (atom, hints.atoms) {
        VECTOR_PUSH(*candidates, *atom);
        VECTOR_PUSH(*candidates, expr_not(*atom));
    }
    VECTOR_EACH (first, hints.atoms)
        VECTOR_EACH (second, hints.atoms)
            if (*first < *second) VECTOR_PUSH(*candidates, term_equal(*first, *second));
    VECTOR_EACH (first, hints.atoms) {
        VECTOR_EACH (second, hints.atoms) {
            VECTOR_PUSH(*candidates, term_implies(*first, *second));
            if (first < second) VECTOR_PUSH(*candidates, term_implies(*first, expr_not(*second)));
            if (first < second) VECTOR_PUSH(*candidates, expr_or(*first, *second));
        }
    }
    VECTOR_EACH (field, *arrays) propose_tails(&hints, *field, numbers, count, candidates);
    VECTOR_FREE(hints.constants);
    VECTOR_FREE(hints.atoms);
}
