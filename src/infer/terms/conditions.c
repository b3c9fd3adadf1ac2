// A condition is taken as a sum of products: each product is widened as far as the whole allows, and the products
// that the others then cover are dropped.
#include "infer/terms/conditions.h"

#include "infer/terms/linear.h"

enum { LARGEST_SIMPLIFIED = 3000, LARGEST_EXPANDED = 80, MOST_PRODUCTS = 10 };

static Expr all_of(const Exprs *parts, size_t count) { return term_join(parts->items, count, EXPR_AND); }

static Expr joined_without(const Exprs *parts, size_t left_out, ExprOp connective) {
    Exprs rest = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (i != left_out) VECTOR_PUSH(rest, parts->items[i]);
    Expr whole = term_join(rest.items, rest.count, connective);
    VECTOR_FREE(rest);
    return whole;
}

static void remove_at(Exprs *parts, size_t index) {
    memmove(parts->items + index, parts->items + index + 1, (--parts->count - index) * sizeof(Expr));
}

// Whether the literals after `index` can be evaluated without the one at it.
static bool is_no_guard(Expr context, const Exprs *literals, size_t index) {
    Expr known = expr_and(context, all_of(literals, index));
    Expr rest = term_join(literals->items + index + 1, literals->count - index - 1, EXPR_AND);
    return prove(known, term_defined(rest)) || prove(known, literals->items[index]);
}

static bool is_comparison(Expr literal, Expr *left, Expr *right) {
    Expr relation = expr_op(literal) == EXPR_NOT ? expr_not(literal) : literal;
    if (expr_op(relation) != EXPR_EQUAL && expr_op(relation) != EXPR_LESS) return false;
    *left = expr_operand(relation, 0);
    *right = expr_operand(relation, 1);
    return expr_sort(*left) <= SORT_LONG && !term_type(*left) && !term_type(*right);
}

// One comparison that says what two about the same operand say together, or 0.
static Expr fused(Expr context, Expr first, Expr second, ExprOp connective) {
    Expr left = 0, right = 0, other_left = 0, other_right = 0;
    if (!is_comparison(first, &left, &right) || !is_comparison(second, &other_left, &other_right)) return 0;
    if (!(left == other_left && right == other_right) && !(left == other_right && right == other_left)) return 0;
    Expr both = term_join((Expr[]){first, second}, 2, connective);
    Expr relations[] = {term_equal(left, right), term_less(left, right), term_less(right, left)};
    for (size_t i = 0; i < 2 * COUNT_OF(relations); i++) {
        Expr single = i % 2 ? expr_not(relations[i / 2]) : relations[i / 2];
        if (prove(context, term_equal(both, single))) return single;
    }
    return 0;
}

static void fuse_pairs(Expr context, Exprs *parts, ExprOp connective) {
    for (size_t i = 0; i < parts->count; i++) {
        for (size_t j = parts->count; --j > i;) {
            Expr single = fused(context, parts->items[i], parts->items[j], connective);
            if (!single) continue;
            parts->items[i] = single;
            remove_at(parts, j);
        }
    }
}

static Expr widened(Expr context, Expr product, Expr whole) {
    Exprs literals = {0};
    term_split(product, EXPR_AND, &literals);
    for (size_t i = literals.count; i-- > 0;) {
        Expr rest = expr_and(context, joined_without(&literals, i, EXPR_AND));
        if (prove(rest, whole) && is_no_guard(context, &literals, i)) remove_at(&literals, i);
    }
    for (size_t i = 0; i < literals.count; i++) {
        Exprs alternatives = {0};
        term_split(literals.items[i], EXPR_OR, &alternatives);
        Expr known = expr_and(context, all_of(&literals, i));
        literals.items[i] =
            (alternatives.count > 1 ? condition_simplified : value_simplified)(known, literals.items[i]);
        VECTOR_FREE(alternatives);
    }
    fuse_pairs(context, &literals, EXPR_AND);
    product = all_of(&literals, literals.count);
    VECTOR_FREE(literals);
    return product;
}

// Takes out the literal with which several products begin.
static Expr factored(const Exprs *products) {
    Exprs groups = {0};
    bool *is_taken = allocate(products->count + 1);
    for (size_t i = 0; i < products->count; i++) {
        if (is_taken[i]) continue;
        Exprs remainders = {0};
        Expr common = 0;
        for (size_t j = i; j < products->count; j++) {
            Exprs literals = {0};
            if (!is_taken[j]) term_split(products->items[j], EXPR_AND, &literals);
            if (j == i) common = literals.count ? literals.items[0] : expr_bool(true);
            if (j == i || (literals.count && literals.items[0] == common)) {
                VECTOR_PUSH(remainders, joined_without(&literals, 0, EXPR_AND));
                is_taken[j] = true;
            }
            VECTOR_FREE(literals);
        }
        if (remainders.count == 1) VECTOR_PUSH(groups, products->items[i]);
        if (remainders.count > 1) {
            fuse_pairs(expr_bool(true), &remainders, EXPR_OR);
            VECTOR_PUSH(groups, expr_and(common, factored(&remainders)));
        }
        VECTOR_FREE(remainders);
    }
    Expr whole = term_join(groups.items, groups.count, EXPR_OR);
    VECTOR_FREE(groups);
    free(is_taken);
    return whole;
}

// The alternatives that ask whether a call returns go last.
static void put_plain_first(Exprs *products) {
    for (size_t i = 0, plain = 0; i < products->count; i++) {
        Expr product = products->items[i];
        if (term_mentions(product, MEANS_OUTCOME)) continue;
        memmove(products->items + plain + 1, products->items + plain, (i - plain) * sizeof(Expr));
        products->items[plain++] = product;
    }
}

// In `a == null || (a != null && ...)`, Java's order of evaluation is guard enough.
static void drop_repeated_guards(Exprs *products) {
    for (size_t i = 1; i < products->count; i++) {
        Exprs literals = {0};
        term_split(products->items[i], EXPR_AND, &literals);
        for (size_t earlier = 0; earlier < i; earlier++)
            for (size_t j = literals.count; j-- > 0;)
                if (literals.items[j] == expr_not(products->items[earlier])) remove_at(&literals, j);
        products->items[i] = all_of(&literals, literals.count);
        VECTOR_FREE(literals);
    }
}

static Expr simplify(Expr context, Expr condition) {
    if (!possible(expr_and(context, condition))) return expr_bool(false);
    if (prove(context, condition)) return expr_bool(true);
    Exprs products = {0};
    Exprs kept = {0};
    term_split(condition, EXPR_OR, &products);
    for (size_t i = 0; i < products.count; i++) {
        Expr product = products.items[i];
        if (products.count > 1 && prove(expr_and(context, product), term_join(kept.items, kept.count, EXPR_OR)))
            continue;
        // A product may rely on the failure of those before it to be evaluated, and must then stay as it is.
        if (i && !prove(context, term_defined(product)) &&
            prove(expr_and(context, expr_not(term_join(products.items, i, EXPR_OR))), term_defined(product))) {
            VECTOR_FREE(products);
            VECTOR_FREE(kept);
            return expr_not(widened(context, expr_not(condition), expr_not(condition)));
        }
        VECTOR_PUSH(kept, widened(context, product, condition));
    }
    for (size_t i = kept.count; kept.count > 1 && i-- > 0;)
        if (prove(expr_and(context, kept.items[i]), joined_without(&kept, i, EXPR_OR))) remove_at(&kept, i);
    fuse_pairs(context, &kept, EXPR_OR);
    put_plain_first(&kept);
    drop_repeated_guards(&kept);
    Expr shorter = factored(&kept);
    VECTOR_FREE(products);
    VECTOR_FREE(kept);
    return shorter;
}

// A choice among the operands of a comparison, or 0.
static Expr find_choice(Expr term) {
    if (expr_op(term) == EXPR_ITE && expr_sort(term) != SORT_BOOL) return term;
    if (!term || expr_op(term) == EXPR_APPLY || expr_op(term) == EXPR_ITE) return 0;
    Expr found = find_choice(expr_operand(term, 0));
    return found ? found : find_choice(expr_operand(term, 1));
}

// Multiplies `prefix && condition` out into products, each of which can be evaluated by itself.
static void expand(Expr context, Expr prefix, Expr condition, Exprs *products) {
    if (products->count > MOST_PRODUCTS || expr_is(condition, false)) return;
    Exprs parts = {0};
    Exprs firsts = {0};
    term_split(condition, EXPR_AND, &parts);
    bool is_product = parts.count > 1;
    if (!is_product) parts.count = 0;
    if (!is_product) term_split(condition, EXPR_OR, &parts);
    if (is_product) {
        expand(context, prefix, parts.items[0], &firsts);
        VECTOR_EACH (first, firsts) expand(context, *first, joined_without(&parts, 0, EXPR_AND), products);
    } else if (parts.count > 1) {
        Expr rest = joined_without(&parts, 0, EXPR_OR);
        bool stands_alone = prove(expr_and(context, prefix), term_defined(rest));
        expand(context, prefix, parts.items[0], products);
        expand(context, prefix, stands_alone ? rest : expr_and(expr_not(parts.items[0]), rest), products);
    } else if (find_choice(condition)) {
        Expr choice = find_choice(condition);
        for (unsigned side = 1; side <= 2; side++) {
            Expr test = side == 1 ? expr_operand(choice, 0) : expr_not(expr_operand(choice, 0));
            expand(context, prefix, expr_and(test, term_replace(condition, choice, expr_operand(choice, side))),
                   products);
        }
    } else if (possible(expr_and(context, expr_and(prefix, condition)))) {
        VECTOR_PUSH(*products, expr_and(prefix, condition));
    }
    VECTOR_FREE(parts);
    VECTOR_FREE(firsts);
}

static bool is_nested(Expr term, bool in_product) {
    bool is_negated = expr_op(term) == EXPR_NOT;
    Expr inner = is_negated ? expr_not(term) : term;
    if (expr_op(inner) != EXPR_AND && expr_op(inner) != EXPR_OR) return find_choice(inner) != 0;
    bool is_product = (expr_op(inner) == EXPR_AND) != is_negated;
    bool is_found = in_product && !is_product;
    for (unsigned i = 0; i < 2 && !is_found; i++)
        is_found = is_nested(is_negated ? expr_not(expr_operand(inner, i)) : expr_operand(inner, i), is_product);
    return is_found;
}

// Nested alternatives and choices can hide a shorter form.
static Expr flattened(Expr context, Expr condition) {
    static bool is_flattening;
    if (is_flattening || term_size(condition) > LARGEST_EXPANDED || !is_nested(condition, false)) return condition;
    Exprs products = {0};
    is_flattening = true;
    expand(context, expr_bool(true), condition, &products);
    Expr flat = term_join(products.items, products.count, EXPR_OR);
    bool is_whole = products.count <= MOST_PRODUCTS && prove(context, term_equal(flat, condition));
    if (is_whole) flat = simplify(context, flat);
    is_flattening = false;
    VECTOR_FREE(products);
    return is_whole && term_size(flat) < term_size(condition) ? flat : condition;
}

Expr condition_simplified(Expr context, Expr condition) {
    static Map done;
    if (expr_is_constant(condition) || term_size(condition) > LARGEST_SIMPLIFIED) return condition;
    uint64_t key = (uint64_t)context << 32 | condition;
    Expr shorter = (Expr)map_get(&done, key);
    if (!shorter && allowance_is_spent()) return condition;
    if (!shorter) shorter = flattened(context, simplify(context, condition));
    if (!allowance_is_spent()) *map_slot(&done, key) = shorter;
    return shorter;
}

// One side of a choice will do for the end of a range, if the range is empty whenever they differ.
static Expr end_simplified(Expr context, Expr low, Expr high) {
    high = value_simplified(context, high);
    for (unsigned side = 1; side <= 2 && expr_op(high) == EXPR_ITE; side++) {
        Expr end = expr_operand(high, side);
        Expr are_empty = expr_and(term_at_most(end, low), term_at_most(high, low));
        if (prove(context, expr_and(term_defined(end), expr_or(term_equal(end, high), are_empty)))) return end;
    }
    return high;
}

static Expr quantifier_simplified(Expr context, Expr term) {
    if (term_rebinds(term, context) || term_rebinds(term, term)) return term;
    Expr parts[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(term, parts);
    parts[PART_LOW] = value_simplified(context, parts[PART_LOW]);
    parts[PART_HIGH] = end_simplified(context, parts[PART_LOW], parts[PART_HIGH]);
    Expr inside = expr_and(context, term_within(parts[PART_BOUND], parts[PART_LOW], parts[PART_HIGH]));
    bool is_condition = expr_sort(parts[PART_BODY]) == SORT_BOOL;
    parts[PART_BODY] = (is_condition ? condition_simplified : value_simplified)(inside, parts[PART_BODY]);
    if (term_means(term, MEANS_FOLD)) return expr_apply(expr_node(term)->detail, parts, count);
    return term_quantifier(term_meaning(term)->kind, parts[PART_BOUND], parts[PART_LOW], parts[PART_HIGH],
                           parts[PART_BODY]);
}

static Expr rewritten(Expr term) {
    Expr left = expr_operand(term, 0);
    bool tests_wrap =
        expr_op(term) == EXPR_LESS && expr_sort(left) == SORT_INT && expr_operand(term, 1) == term_plus(left, 1);
    return tests_wrap ? term_less(left, expr_int(INT32_MAX)) : linear_collected(term);
}

static Expr simplify_value(Expr term, void *context) { return value_simplified(*(const Expr *)context, term); }

Expr value_simplified(Expr context, Expr value) {
    if (!expr_operand(value, 0) || term_size(value) > LARGEST_SIMPLIFIED) return value;
    if (term_is_quantifier(value)) return quantifier_simplified(context, value);
    if (expr_op(value) != EXPR_ITE) {
        value = term_map(value, simplify_value, &context);
        Expr plainer = rewritten(value);
        return prove(expr_bool(true), term_same_value(plainer, value)) ? plainer : value;
    }
    Expr condition = condition_simplified(context, expr_operand(value, 0));
    Expr then = expr_operand(value, 1);
    Expr otherwise = expr_operand(value, 2);
    if (!expr_is(condition, false)) then = value_simplified(expr_and(context, condition), then);
    if (!expr_is(condition, true)) otherwise = value_simplified(expr_and(context, expr_not(condition)), otherwise);
    // As with the greater of a length and 0.
    Expr test = expr_op(condition) == EXPR_NOT ? expr_not(condition) : condition;
    bool is_extreme =
        expr_op(test) == EXPR_LESS && expr_sort(then) == SORT_INT && !term_type(then) && !term_type(otherwise);
    Expr varying = expr_is_constant(then) ? otherwise : then;
    Expr choice = expr_ite(condition, then, otherwise);
    return is_extreme && prove(context, term_implies(term_defined(choice),
                                                     expr_and(term_defined(varying), term_equal(choice, varying))))
               ? varying
               : choice;
}

Expr value_of_cases(Expr context, const Expr *conditions, const Expr *values, size_t count) {
    Exprs other_conditions = {0};
    Exprs other_values = {0};
    Expr first = expr_bool(false);
    for (size_t i = 0; i < count; i++) {
        if (values[i] == values[0]) {
            first = expr_or(first, conditions[i]);
            continue;
        }
        VECTOR_PUSH(other_conditions, conditions[i]);
        VECTOR_PUSH(other_values, values[i]);
    }
    Expr value = values[0];
    if (other_values.count) {
        Expr rest = value_of_cases(expr_and(context, expr_not(first)), other_conditions.items, other_values.items,
                                   other_values.count);
        value = expr_ite(condition_simplified(context, first), value, rest);
    }
    VECTOR_FREE(other_conditions);
    VECTOR_FREE(other_values);
    return value;
}
