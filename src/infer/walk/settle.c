// The end of a path: collections become writes, and values that no term can truly name become unknown.
#include "infer/terms/contents.h"
#include "infer/terms/freezing.h"
#include "infer/terms/library.h"
#include "infer/walk/walker.h"

static Expr unknown_like(Effects *effects, Expr object) {
    Symbol type = SYMBOL("Ljava/lang/Object;");
    return expr_is(term_not_null(object), true) ? effects_unknown_object(effects, type)
                                                : effects_unknown(effects, type);
}

// A read-only view of a new collection is, for a caller, a new collection with the same items.
static Expr copy_of_viewed(Effects *effects, Expr view) {
    Expr viewed = term_core(term_argument(view, 1));
    if (!effects_fresh(effects, viewed) || contents_family(viewed) != contents_family(view)) return 0;
    Expr copy = effects_allocate(effects, type_class(term_type(view)), 0);
    for (size_t i = 0, count = effects->changes.count; i < count; i++) {
        Change change = effects->changes.items[i];
        if (term_core(change.object) != viewed) continue;
        change.object = copy;
        VECTOR_PUSH(effects->changes, change);
    }
    return copy;
}

// A call that was not followed can do that, and so can a write to an object without a name.
static bool may_have_changed_made(const Effects *effects) {
    VECTOR_EACH (write, effects->writes)
        if (term_mentions(write->at.object, MEANS_UNKNOWN)) return true;
    return effects->forgotten.count != 0;
}

static Expr settled(Effects *effects, Expr value) {
    if (!value || !term_type(value) || term_means(term_core(value), MEANS_UNKNOWN)) return value;
    const FreshObject *fresh = effects_fresh(effects, value);
    if (fresh) return fresh->is_stand_in ? unknown_like(effects, value) : value;
    Expr named = term_mentions(value, MEANS_FRESH) ? term_frozen(effects, value) : value;
    if (!named && term_calls(term_core(value), "java/util/Collections", "unmodifiable*"))
        named = copy_of_viewed(effects, term_core(value));
    bool may_have_changed =
        named && term_is_made(named) && !library_is_value(term_type(named)) && may_have_changed_made(effects);
    return named && !may_have_changed ? named : unknown_like(effects, value);
}

// `new ArrayList(items)` says it better than a clause for each item.
static void drop_copies(Effects *effects) {
    size_t kept = 0;
    VECTOR_EACH (change, effects->changes) {
        const FreshObject *fresh = effects_fresh(effects, change->object);
        bool is_copy =
            fresh && fresh->construction && type_is_reference(term_meaning(fresh->construction)->method->descriptor[1]);
        if (!is_copy) effects->changes.items[kept++] = *change;
    }
    effects->changes.count = kept;
}

void path_settle(Path *path) {
    Effects *effects = &path->effects;
    path->result = settled(effects, path->result);
    for (size_t i = 0; i < effects->writes.count; i++)
        effects->writes.items[i].value = settled(effects, effects->writes.items[i].value);
    for (size_t i = 0; i < effects->changes.count; i++) {
        Expr value = settled(effects, effects->changes.items[i].value);
        effects->changes.items[i].value = value;
    }
    drop_copies(effects);
    contents_settle(effects);
}
