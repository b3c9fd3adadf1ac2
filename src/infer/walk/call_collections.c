// The operations of lists, sets and maps that the others are built from, and what the models ask about them.
#include "infer/code/origins.h"
#include "infer/terms/contents.h"
#include "infer/terms/freezing.h"
#include "infer/terms/library.h"
#include "infer/walk/site.h"
#include "runtime/classes/loader.h"

#define OBJECT "Ljava/lang/Object;"

static bool is_from_factory(Expr collection) {
    return term_calls(collection, "java/util/", "of") || term_calls(collection, "java/util/", "copyOf") ||
           term_calls(collection, "java/util/Collections", "empty*");
}

// Whether the code shows that the collection was made of another, as `list.subList(0, 1)` is.
static bool may_be_view(Expr collection) {
    collection = term_core(collection);
    const Field *field = term_meaning(collection)->field;
    if (field) return field_may_hold_view(field);
    if (is_from_factory(collection) || term_exact_class(collection) || !term_means(collection, MEANS_CALL))
        return false;
    Expr given = term_core(term_unfolded(collection));
    return given == collection ? term_is_made(collection) : term_is_made(given) || may_be_view(given);
}

// A change to one old collection is taken to leave another alone. Only where both have their own storage is that
// certain, since either could be a view of the other. False where there is reason to think so.
static bool keep_apart(Site *site, Expr collection) {
    Walker *walker = site->walker;
    Expr holder = contents_holder(collection);
    for (size_t i = 0; object_is_old(holder) && i < site_effects(site)->changes.count; i++) {
        Expr other = site_effects(site)->changes.items[i].object;
        if (!object_is_old(other) || term_core(other) == term_core(holder)) continue;
        bool are_plain = term_exact_class(holder) && term_exact_class(other);
        Family families[] = {contents_family(holder), contents_family(other)};
        bool is_list_and_map = families[0] != families[1] && families[0] > FAMILY_COLLECTION &&
                               families[1] > FAMILY_COLLECTION &&
                               (families[0] == FAMILY_LIST || families[1] == FAMILY_LIST);
        walker->path.is_observed |= !are_plain;
        if (is_list_and_map ||
            (are_plain && term_meaning(term_core(holder))->field != term_meaning(term_core(other))->field))
            continue;
        if (may_be_view(holder) || may_be_view(other)) return false;
        walker_insist(walker, expr_not(term_same_object(holder, other)), "two collections may be the same");
    }
    return true;
}

// The program's own implementations keep their items in fields. Each purity of a change leads to its writes to those,
// and such a part leads to itself.
static Map own_parts;

static const Purity *own_part(const Purity *whole) {
    Purity *own = (Purity *)(uintptr_t)map_get(&own_parts, (uintptr_t)whole);
    if (own) return own;
    own = allocate(sizeof *own);
    *map_slot(&own_parts, (uintptr_t)whole) = (uintptr_t)own;
    *map_slot(&own_parts, (uintptr_t)own) = (uintptr_t)own;
    for (size_t i = 0; i < whole->writes.fields.capacity; i++) {
        const Field *field = handle_target((Handle)whole->writes.fields.entries[i].key);
        if (field && !field->owner->in_jdk) *map_slot(&own->writes.fields, handle_of(field)) = true;
    }
    own->changed_arguments = own->writes.fields.count != 0;
    return own;
}

// Whether a field that the observer reads has been written, other than by a change that is in the log.
static bool is_changed_from_within(const Effects *effects, const Purity *observer) {
    Effects unlogged = {.writes = {effects->writes.items, effects->writes.count}};
    VECTOR_EACH (purity, effects->forgotten)
        if (map_get(&own_parts, (uintptr_t)*purity) != (uintptr_t)*purity) VECTOR_PUSH(unlogged.forgotten, *purity);
    bool is_changed = effects_disturb_places(&unlogged, &(Places){observer->reads.fields});
    VECTOR_FREE(unlogged.forgotten);
    return is_changed;
}

static bool is_of_unknown_class(Expr holder) {
    return object_is_old(holder) && !term_exact_class(holder) && !element_letter(holder, 0) &&
           !is_from_factory(term_core(holder));
}

// The interfaces promise that observers are pure. False if one of the program's own implementations is known not to be.
static bool may_observe(Site *site, Expr collection, const Method *observer, Expr key) {
    Expr holder = contents_holder(collection);
    bool is_listed = !object_is_old(holder) && !key;
    const Purity *purity = is_listed ? NULL : purity_with(observer, (Expr[]){collection, key}, key ? 2 : 1);
    if (purity && !purity_is_function(purity)) return false;
    if (purity && object_is_old(holder) && !element_letter(holder, 0) &&
        is_changed_from_within(site_effects(site), purity))
        return false;
    // What it views may be an array.
    const Places references = {.elements = true, .element_types = 1U << ('L' - 'A')};
    if (contents_family(holder) == FAMILY_LIST && effects_disturb_places(site_effects(site), &references) &&
        may_be_view(holder))
        return false;
    // One of unknown class may be a view of anything, or evict its items.
    site->walker->path.is_observed |=
        purity && (purity->is_promised || (purity->reads.contents && is_of_unknown_class(holder)));
    return keep_apart(site, collection);
}

static Expr read_item(Site *site, Expr collection, Expr index, const Oracle *oracle) {
    Expr holder = contents_holder(collection);
    if (element_letter(holder, 0)) VECTOR_PUSH(site->walker->reads, (Location){NULL, holder, index, 'L'});
    return contents_item(site_effects(site), collection, index, oracle);
}

static Expr item_at(Site *site, Expr collection, Expr index) {
    Oracle oracle = walker_oracle(site->walker);
    return read_item(site, collection, index, &oracle);
}

static bool is_untouched(const Site *site, Expr collection) {
    return !term_mentions(collection, MEANS_FRESH) && !contents_version(site_effects(site), collection);
}

// A search of a collection that is as it was at entry: by the interface's name, so that equal searches are one term.
static bool search_by_name(Site *site, const Method *observer) {
    site->method = observer;
    library_define(observer);
    Expr key = site->arguments[1];
    if (term_mentions(key, MEANS_UNKNOWN) || term_mentions(key, MEANS_FRESH) ||
        effects_disturb_search(site_effects(site), site->arguments[0], key))
        return false;
    call_by_name(site, site_outcome(site));
    return true;
}

// Other classes may refuse a key, or any change.
static void mind_refusal(Site *site, Expr key) {
    if (!library_is_plain_collection(site->arguments[0]) || (key && !library_is_plain_key(key)))
        site_assume_return(site);
}

static void make_change(Site *site, Change change) {
    if (!term_exact_class(change.object)) effects_forget(site_effects(site), own_part(site_purity(site)));
    walker_change(site->walker, change);
}

// False if the index is out of bounds.
static bool check_index(Site *site, Expr index) {
    Expr is_inside = term_within(index, expr_int(0), contents_size(site_effects(site), site->arguments[0]));
    if (library_is_plain_collection(site->arguments[0]))
        return site_check(site, is_inside, "java/lang/IndexOutOfBoundsException");
    walker_insist(site->walker, is_inside, "a list may throw either of two exceptions");
    return walker_is_running(site->walker);
}

static bool observe(Site *site, Family family) {
    const Method *method = site->method;
    Effects *effects = site_effects(site);
    Expr collection = site->arguments[0];
    Expr key = site->arguments[1];
    Oracle oracle = walker_oracle(site->walker);
    if (method_fits(method, "size()I isEmpty()Z")) {
        if (!may_observe(site, collection, size_observer(family), 0)) return false;
        Expr size = contents_size(effects, collection);
        const Method *is_empty = class_declared_method(size_observer(family)->owner, SYMBOL("isEmpty"), NULL);
        if (method->name == SYMBOL("size"))
            site->result = size;
        else if (is_untouched(site, collection) && term_means(size, MEANS_CALL))
            site->result = library_call(is_empty, &collection, 1);
        else
            site->result = expr_as_bits(term_equal(size, expr_int(0)));
    } else if (family == FAMILY_LIST && method_fits(method, "get(I)*")) {
        const Method *observer = item_observer(family);
        if (!may_observe(site, collection, observer, key)) return false;
        bool is_opaque = is_untouched(site, collection) && !library_is_plain_collection(collection) &&
                         !element_letter(contents_holder(collection), 0);
        if (is_opaque && (site->activation->event.thrown || !site->walker->is_traced))
            return search_by_name(site, observer);
        if (check_index(site, key)) site->result = item_at(site, collection, key);
    } else if (method_fits(method, family == FAMILY_MAP ? "containsKey(*" : "contains(" OBJECT ")Z")) {
        if (element_letter(contents_holder(collection), 0) ||
            !may_observe(site, collection, search_observer(family), key))
            return false;
        if (is_untouched(site, collection)) return search_by_name(site, search_observer(family));
        mind_refusal(site, key);
        site->result = expr_as_bits(contents_have(effects, collection, key));
    } else if (family == FAMILY_MAP && method_fits(method, "get(*")) {
        const Method *observer = item_observer(family);
        if (!may_observe(site, collection, observer, key)) return false;
        if (is_untouched(site, collection)) return search_by_name(site, observer);
        mind_refusal(site, key);
        site->result = contents_value(effects, collection, key, &oracle);
    } else {
        return false;
    }
    return true;
}

// A view is a term for as long as its collection lives, whatever that holds.
static bool make_view(Site *site, Family family) {
    const Method *method = site->method;
    if (family == FAMILY_MAP && method_fits(method, "keySet()Ljava/util/Set; values()* entrySet()*")) {
        method = class_declared_method(CLASS("java/util/Map"), method->name, method->descriptor);
        if (!method || !may_observe(site, site->arguments[0], method, 0)) return false;
    } else if (method->access & ACC_STATIC &&
               ((method->owner->name == SYMBOL("java/util/Arrays") && method->name == SYMBOL("asList")) ||
                (method->owner->name == SYMBOL("java/util/Collections") &&
                 method_fits(method,
                             "unmodifiableList(* unmodifiableSet(* unmodifiableMap(* unmodifiableCollection(*")))) {
        if (!site_check(site, term_not_null(site->arguments[1]), NULL_POINTER)) return true;
    } else {
        return false;
    }
    site->result = library_call(method, site->arguments, site->count);
    return true;
}

static bool change_list(Site *site) {
    Expr list = site->arguments[0];
    Expr first = site->arguments[1];
    if (method_fits(site->method, "add(" OBJECT ")Z")) {
        mind_refusal(site, 0);
        site->result = expr_int(1);
        make_change(site, (Change){CHANGE_APPEND, list, .value = first});
        return true;
    }
    bool sets = method_fits(site->method, "set(I*");
    if (sets ? may_be_view(list) : !method_fits(site->method, "remove(I)*")) return false;
    if (!check_index(site, first)) return true;
    mind_refusal(site, 0);
    site->result = item_at(site, list, first);
    make_change(site, (Change){sets ? CHANGE_SET : CHANGE_REMOVE_AT, list, first, sets ? site->arguments[2] : 0});
    return true;
}

static bool change_keys(Site *site, Family family) {
    Effects *effects = site_effects(site);
    Expr collection = site->arguments[0];
    Expr key = site->arguments[1];
    bool puts = method_fits(site->method, family == FAMILY_MAP ? "put(" OBJECT OBJECT ")*" : "add(" OBJECT ")Z");
    if ((!puts && !method_fits(site->method, "remove(" OBJECT ")*")) ||
        !may_observe(site, collection, search_observer(family), key))
        return false;
    mind_refusal(site, key);
    // The result is seldom used, so it must not split the path.
    Expr old =
        family == FAMILY_MAP ? contents_value(effects, collection, key, NULL) : contents_have(effects, collection, key);
    if (family == FAMILY_MAP && expr_op(old) == EXPR_ITE && term_mentions(old, MEANS_FRESH)) {
        effects_share(effects, old);
        old = effects_unknown(effects, SYMBOL(OBJECT));
    }
    site->result = family == FAMILY_MAP ? old : expr_as_bits(puts ? expr_not(old) : old);
    Expr value = puts && family == FAMILY_MAP ? site->arguments[2] : 0;
    make_change(site, (Change){puts ? CHANGE_PUT : CHANGE_REMOVE, collection, key, value});
    return true;
}

static bool change(Site *site, Family family) {
    Expr collection = site->arguments[0];
    if (!method_fits(site->method, "add(* put(* set(* remove(* clear()V") || family == FAMILY_COLLECTION ||
        contents_holder(collection) != collection || term_is_made(collection) ||
        !may_observe(site, collection, size_observer(family), 0))
        return false;
    if (site->method->name != SYMBOL("clear"))
        return family == FAMILY_LIST ? change_list(site) : change_keys(site, family);
    mind_refusal(site, 0);
    make_change(site, (Change){CHANGE_CLEAR, collection});
    return true;
}

static void copy_into_list(Site *site, Expr source) {
    Expr index = walker_range_variable(site->walker);
    Expr item = read_item(site, source, index, NULL);
    Expr size = contents_size(site_effects(site), source);
    if (term_mentions(item, MEANS_FRESH)) effects_share(site_effects(site), item);
    if (term_mentions(item, MEANS_UNKNOWN) || term_mentions(item, MEANS_FRESH)) item = 0;
    walker_change(site->walker,
                  (Change){CHANGE_APPEND, site->arguments[0], 0, item, index, expr_int(0), size, expr_bool(true)});
}

static bool construct(Site *site, Family family) {
    Expr collection = site->arguments[0];
    Expr first = site->arguments[1];
    bool is_plain = library_is_plain_collection(collection);
    bool copies = is_plain && family == FAMILY_LIST && method_fits(site->method, "<init>(Ljava/util/Collection;)V") &&
                  contents_family(first) && !term_mentions(first, MEANS_UNKNOWN) &&
                  may_observe(site, first, size_observer(FAMILY_COLLECTION), 0);
    bool is_sized = is_plain && method_fits(site->method, "<init>(I)V");
    if (!effects_fresh(site_effects(site), collection) || !(copies || is_sized || site->count == 1)) return false;
    if (copies && !site_check(site, term_not_null(first), NULL_POINTER)) return true;
    if (is_sized && !site_check(site, term_at_most(expr_int(0), first), "java/lang/IllegalArgumentException"))
        return true;
    Expr name = site_name(site);
    walker_change(site->walker, (Change){CHANGE_CLEAR, collection});
    if (copies) copy_into_list(site, first);
    Expr arguments[EXPR_MOST_ARGUMENTS];
    if (name)
        effects_fresh(site_effects(site), collection)->construction =
            term_call(site->method, arguments, term_arguments(name, arguments));
    return true;
}

// `toArray` with an empty array writes nothing: it gives that array back, or a new one of its class.
static bool copy_into_array(Site *site) {
    Effects *effects = site_effects(site);
    Expr collection = site->arguments[0];
    Expr given = site->arguments[1];
    if (!method_fits(site->method, "toArray([*") || !type_class(term_type(given)) || !element_letter(given, 0) ||
        !prove(walker_condition(site->walker),
               expr_and(term_not_null(given), term_equal(effects_length(effects, given), expr_int(0)))) ||
        !may_observe(site, collection, size_observer(FAMILY_COLLECTION), 0))
        return false;
    Expr name = is_untouched(site, collection) ? site_name(site) : 0;
    if (name && !site->activation->event.thrown) {
        Expr arguments[EXPR_MOST_ARGUMENTS];
        call_definition(site->method)->is_never_null = true;
        site->result = term_call(site->method, arguments, term_arguments(name, arguments));
        effects_freeze(effects, given);
        return true;
    }
    Expr size = contents_size(effects, collection);
    if (term_mentions(size, MEANS_UNKNOWN)) return false;
    site->result = given;
    if (walker_decide(site->walker, term_equal(size, expr_int(0)))) return true;
    Expr index = walker_range_variable(site->walker);
    Expr item = read_item(site, collection, index, NULL);
    site->result = effects_allocate_like(effects, given, size);
    effects_share(effects, item);
    bool is_lost = term_mentions(item, MEANS_UNKNOWN) || term_mentions(item, MEANS_FRESH);
    walker_write(site->walker, (Write){{NULL, site->result, index, 'L'},
                                       is_lost ? effects_unknown(effects, SYMBOL(OBJECT)) : item,
                                       index,
                                       expr_int(0),
                                       size,
                                       expr_bool(true),
                                       is_lost});
    return true;
}

// The natives of cupper.infer.Items.
static void answer_model(Site *site) {
    Symbol name = site->method->name;
    Expr collection = site->arguments[1];
    if (name == SYMBOL("at")) {
        site->result = item_at(site, collection, site->arguments[2]);
    } else if (name == SYMBOL("version")) {
        site->result = expr_int((int32_t)contents_version(site_effects(site), collection));
    } else if (name == SYMBOL("mapOfEntries")) {
        Expr view = term_core(collection);
        site->result = term_calls(view, "java/util/Map", "entrySet") ? term_argument(view, 0) : expr_int(0);
    } else {
        walker_give_up(site->walker, term_meaning(site->arguments[1])->name);
    }
}

// An invariant has no mark for a promise, so it must hold even if a stale view refuses to be read between two writes.
static bool fails_midway(Site *site) {
    if (!method_fits(site->method, "size()I isEmpty()Z get(I)* toArray(* keySet()* values()* entrySet()*") ||
        !is_of_unknown_class(contents_holder(site->arguments[0])))
        return false;
    VECTOR_EACH (write, site_effects(site)->writes) {
        const Field *field = write->at.field ? write->at.field : term_meaning(term_core(write->at.object))->field;
        if (write_is_visible(write) && field && field->owner == site->walker->root->owner)
            return site_breaks_promise(site);
    }
    return false;
}

bool call_collection(Site *site) {
    if (class_is_model(site->method->owner) && site->method->access & ACC_NATIVE) {
        answer_model(site);
        return true;
    }
    if (site_passes(site, MEANS_UNKNOWN) &&
        (site->method->access & ACC_STATIC || term_mentions(site->arguments[0], MEANS_UNKNOWN)))
        return false;
    if (site->method->access & ACC_STATIC) return make_view(site, FAMILY_NONE);
    Family family = contents_family(site->arguments[0]);
    if (!family) return false;
    if (site_constructs(site)) return construct(site, family);
    return !site->is_special && (fails_midway(site) || observe(site, family) || make_view(site, family) ||
                                 change(site, family) || (family != FAMILY_MAP && copy_into_array(site)));
}
