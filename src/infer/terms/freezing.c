// A fresh object is named by the constructor's call that made it, and a short array by its elements.
#include "infer/terms/freezing.h"

#include "infer/terms/library.h"

enum { LONGEST_ARRAY = 8, DEEPEST_ARRAY = 3 };

typedef struct {
    Effects *effects;
    unsigned depth;
} Freezing;

static Expr frozen(Expr term, void *context);

static Expr frozen_array(Freezing *freezing, FreshObject array) {
    if (!expr_is_constant(array.length) || expr_node(array.length)->bits > LONGEST_ARRAY ||
        freezing->depth == DEEPEST_ARRAY || array.is_in_flux || term_may_be_of_subclass(array.object))
        return array.object;
    int32_t length = (int32_t)expr_node(array.length)->bits;
    char type = type_is_reference(array.class->element_type) ? 'L' : array.class->element_type;
    Expr arguments[LONGEST_ARRAY + 1] = {expr_int(0)};
    Freezing inside = {freezing->effects, freezing->depth + 1};
    for (int32_t i = 0; i < length; i++) {
        Expr element = effects_read(freezing->effects, (Location){NULL, array.object, expr_int(i), type}, NULL);
        arguments[i + 1] = frozen(element, &inside);
        // The term would not tell one object that is there twice from two like it.
        for (int32_t j = 0; j < i && !library_is_value(term_type(element)); j++)
            if (terms_share_made(arguments[j + 1], arguments[i + 1])) return array.object;
    }
    Meaning meaning = {MEANS_ARRAY, .type = class_descriptor(array.class), .class = array.class,
                       .number = (uint64_t)length};
    return term_make(meaning, arguments, (size_t)length + 1);
}

static Expr frozen(Expr term, void *context) {
    if (!term_mentions(term, MEANS_FRESH)) return term;
    if (!term_means(term, MEANS_FRESH)) return term_map(term, frozen, context);
    const FreshObject *fresh = effects_fresh(((Freezing *)context)->effects, term);
    if (fresh && fresh->length) return frozen_array(context, *fresh);
    return fresh && fresh->construction ? fresh->construction : term;
}

Expr term_frozen(Effects *effects, Expr term) {
    term = frozen(term, &(Freezing){effects});
    return term_mentions(term, MEANS_FRESH) || term_mentions(term, MEANS_UNKNOWN) ? 0 : term;
}

void effects_freeze(Effects *effects, Expr term) {
    bool *is_reached = allocate(effects->fresh.count + 1);
    effects_reach(effects, term, is_reached);
    VECTOR_EACH (fresh, effects->fresh) fresh->is_frozen |= is_reached[fresh - effects->fresh.items];
    free(is_reached);
}

// An unknown may be any of the new objects.
static bool thaw_all(Effects *effects) {
    bool may_change = true;
    VECTOR_EACH (fresh, effects->fresh) {
        fresh->construction = 0;
        may_change &= !fresh->is_frozen;
    }
    return may_change;
}

bool effects_thaw(Effects *effects, Expr object) {
    const FreshObject *changed = effects_fresh(effects, object);
    if (!changed && term_mentions(object, MEANS_UNKNOWN) && !thaw_all(effects)) return false;
    if (!changed) return !term_is_made(object);
    VECTOR_EACH (holder, effects->fresh) {
        if (!holder->construction) continue;
        bool *is_reached = allocate(effects->fresh.count);
        effects_reach(effects, holder->object, is_reached);
        // A shared object may be held where only an unknown stands for it.
        if (changed->is_shared || is_reached[changed - effects->fresh.items]) holder->construction = 0;
        free(is_reached);
    }
    return !changed->is_frozen;
}
