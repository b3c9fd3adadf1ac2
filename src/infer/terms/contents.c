// Answers a question about a collection by going back through its changes.
#include "infer/terms/contents.h"

#include "infer/terms/freezing.h"
#include "infer/terms/library.h"
#include "infer/terms/linear.h"
#include "runtime/classes/loader.h"

#define OBJECT SYMBOL("Ljava/lang/Object;")

// A collection as it is after the first `count` changes of the path.
typedef struct {
    Effects *effects;
    Expr object;
    size_t count;
} State;

Family family_of_class(Class *class) {
    if (!class || !class->in_jdk) return FAMILY_NONE;
    // These do not keep to Map's specification.
    if (matches_any("java/util/IdentityHashMap java/util/WeakHashMap", class->name)) return FAMILY_NONE;
    if (class_is_subtype(class, CLASS("java/util/Map"))) return FAMILY_MAP;
    if (class_is_subtype(class, CLASS("java/util/List"))) return FAMILY_LIST;
    if (class_is_subtype(class, CLASS("java/util/Set"))) return FAMILY_SET;
    return class_is_subtype(class, CLASS("java/util/Collection")) ? FAMILY_COLLECTION : FAMILY_NONE;
}

Family contents_family(Expr object) {
    if (term_exact_class(object)) return family_of_class(term_exact_class(object));
    Class *declared = type_class(term_type(term_core(object)));
    Expr holder = contents_holder(object);
    bool views_other = holder != object && term_type(holder) && term_type(holder)[0] != '[' && !contents_family(holder);
    if (views_other || (declared && !declared->in_jdk)) return FAMILY_NONE;
    Family family = family_of_class(declared);
    Family cast = family_of_class(type_class(term_type(object)));
    return family > cast ? family : cast;
}

const Method *size_observer(Family family) {
    return family == FAMILY_MAP ? METHOD("java/util/Map", "size()I") : METHOD("java/util/Collection", "size()I");
}

const Method *search_observer(Family family) {
    return family == FAMILY_MAP ? METHOD("java/util/Map", "containsKey(Ljava/lang/Object;)Z")
                                : METHOD("java/util/Collection", "contains(Ljava/lang/Object;)Z");
}

const Method *item_observer(Family family) {
    return family == FAMILY_MAP ? METHOD("java/util/Map", "get(Ljava/lang/Object;)Ljava/lang/Object;")
                                : METHOD("java/util/List", "get(I)Ljava/lang/Object;");
}

// Whether the key is or holds a collection or a builder that has changed, other than the one that is searched.
static bool has_changed_contents(const Effects *effects, Expr collection, Expr key) {
    bool is_any_changed = effects_forgot_contents(effects);
    VECTOR_EACH (write, effects->writes) is_any_changed |= write->at.observer && write_is_visible(write);
    VECTOR_EACH (change, effects->changes) {
        Expr changed = term_core(change->object);
        if (changed == term_core(contents_holder(key))) return true;
        is_any_changed |= object_is_old(changed) && changed != term_core(contents_holder(collection));
    }
    const Method *equals = METHOD("java/lang/Object", "equals(Ljava/lang/Object;)Z");
    return is_any_changed && term_type(key) != OBJECT && purity_with(equals, (Expr[]){key, key}, 2)->reads.contents;
}

bool effects_disturb_search(const Effects *effects, Expr collection, Expr key) {
    if (!term_type(key) || library_is_plain_key(key)) return false;
    Places by_key = purity_with(search_observer(contents_family(collection)), (Expr[]){collection, key}, 2)->reads;
    by_key.contents = false;
    return effects_disturb_places(effects, &by_key) || has_changed_contents(effects, collection, key);
}

static bool is_map_view(Expr object) {
    return term_calls(object, "java/util/Map", "keySet") || term_calls(object, "java/util/Map", "values") ||
           term_calls(object, "java/util/Map", "entrySet");
}

static bool is_array_view(Expr object) { return term_calls(object, "java/util/Arrays", "asList"); }

static Expr unwrapped(Expr object) {
    while (term_calls(term_core(object), "java/util/Collections", "unmodifiable*"))
        object = term_argument(term_core(object), 1);
    return object;
}

Expr contents_holder(Expr object) {
    Expr core = term_core(unwrapped(object));
    if (is_map_view(core)) return contents_holder(term_argument(core, 0));
    return is_array_view(core) ? term_argument(core, 1) : unwrapped(object);
}

// The number of items of a list that a factory made from its arguments, or -1.
static int listed_count(Expr object) {
    bool lists = term_calls(object, "java/util/List", "of") ||
                 term_calls(object, "java/util/Collections", "emptyList") ||
                 term_calls(object, "java/util/Collections", "singletonList");
    if (!lists || strchr(term_meaning(object)->method->descriptor, '[')) return -1;
    return (int)descriptor_parameter_slots(term_meaning(object)->method->descriptor);
}

uint32_t contents_version(const Effects *effects, Expr object) {
    object = term_core(contents_holder(object));
    uint32_t version = 0;
    VECTOR_EACH (purity, effects->forgotten) version += object_is_old(object) && (*purity)->writes.contents;
    VECTOR_EACH (change, effects->changes) version += term_core(change->object) == object;
    return version;
}

static State final_state(Effects *effects, Expr object) { return (State){effects, object, effects->changes.count}; }

// Steps back over the latest change, and gives it; NULL if there is none.
static const Change *step_back(State *state) {
    while (state->count) {
        const Change *change = &state->effects->changes.items[--state->count];
        if (term_core(change->object) == term_core(state->object)) return change;
    }
    return NULL;
}

static Expr unknown(State state, Symbol type) { return effects_unknown(state.effects, type); }

// What the observer gave at entry. A new collection begins with a change, so only an old one gets here.
static Expr observed(State state, const Method *observer, Expr argument) {
    Symbol type = type_at(descriptor_result(observer->descriptor));
    if (argument) argument = term_frozen(state.effects, argument);
    bool lacks_argument = !argument && observer->descriptor[1] != ')';
    if (lacks_argument || !term_frozen(state.effects, state.object) || effects_forgot_contents(state.effects))
        return unknown(state, type);
    if (argument && effects_disturb_search(state.effects, state.object, argument)) return unknown(state, type);
    return location_term(observed_location(observer, term_frozen(state.effects, state.object), argument));
}

static Expr unboxed(Expr box) {
    box = term_core(box);
    return term_calls(box, "java/lang/", "valueOf") && strchr("IJCSB", term_meaning(box)->method->descriptor[1]) &&
                   !term_calls(box, "java/lang/String", "*")
               ? term_argument(box, 1)
               : 0;
}

// A key is found again only if its `equals` and `hashCode` still give what they gave.
static bool is_steady(const Effects *effects, Expr object, Expr key) {
    const FreshObject *fresh = effects_fresh(effects, key);
    if (fresh && !fresh->construction) return false;
    return library_is_plain_key(key) || (!term_is_made(key) && !effects_disturb_search(effects, object, key));
}

static Expr are_same_key(State state, Expr key, Expr other) {
    bool is_plain = library_is_plain_key(key);
    bool is_found_again =
        term_core(key) == term_core(other) && (is_steady(state.effects, state.object, key) ||
                                               (contents_family(state.object) == FAMILY_LIST && !term_is_made(key)));
    if (is_found_again) return expr_bool(true);
    bool uses_equals = contents_family(state.object) == FAMILY_LIST || library_is_plain_collection(state.object);
    if (!is_plain || !uses_equals) return term_truth(unknown(state, SYMBOL("Z")));
    if (unboxed(key) && unboxed(other) && term_type(term_core(key)) == term_type(term_core(other)))
        return term_equal(unboxed(key), unboxed(other));
    if (!library_is_value(term_type(key))) return term_same_object(key, other);
    if (term_means(key, MEANS_STRING) && term_means(other, MEANS_STRING)) return expr_bool(false);
    const Method *equals = METHOD("java/util/Objects", "equals(Ljava/lang/Object;Ljava/lang/Object;)Z");
    return term_truth(library_call(equals, (Expr[]){expr_int(0), key, other}, 3));
}

// Whether the change, or any in its range, is about this key.
static Expr concerns(State state, const Change *change, Expr key, Expr changed) {
    Expr is_same = changed ? are_same_key(state, key, changed) : term_truth(unknown(state, SYMBOL("Z")));
    if (!change->guard || term_mentions(is_same, MEANS_UNKNOWN)) return is_same;
    if (expr_contains(key, change->bound)) return term_truth(unknown(state, SYMBOL("Z")));
    return expr_not(term_quantifier(MEANS_FORALL, change->bound, change->low, change->high,
                                    expr_not(expr_and(change->guard, is_same))));
}

static Expr has_key(State state, Expr key) {
    const Change *change = step_back(&state);
    if (!change) return term_truth(observed(state, search_observer(contents_family(state.object)), key));
    Expr is_same = 0;
    switch (change->kind) {
    case CHANGE_CLEAR: return expr_bool(false);
    case CHANGE_APPEND:
    case CHANGE_PUT:
        is_same = concerns(state, change, key, change->kind == CHANGE_PUT ? change->key : change->value);
        return expr_is(is_same, true) ? is_same : expr_or(is_same, has_key(state, key));
    case CHANGE_REMOVE:
        is_same = concerns(state, change, key, change->key);
        return expr_is(is_same, true) ? expr_bool(false) : expr_and(expr_not(is_same), has_key(state, key));
    default: return term_truth(unknown(state, SYMBOL("Z")));
    }
}

// How many items a range appends before its variable reaches `end`.
static Expr appended_before(const Change *change, Expr bound, Expr end) {
    if (!expr_is(change->guard, true))
        return term_quantifier(MEANS_SUM, bound, change->low, end,
                               expr_as_bits(term_replace(change->guard, change->bound, bound)));
    Expr count = linear_collected(expr_binary(EXPR_SUBTRACT, end, change->low));
    return end == change->bound ? count : expr_ite(term_less(change->low, end), count, expr_int(0));
}

static Expr size_of(State state) {
    const Change *change = step_back(&state);
    if (!change) return observed(state, size_observer(contents_family(state.object)), 0);
    bool has_keys = change->kind == CHANGE_PUT || change->kind == CHANGE_REMOVE;
    if (change->kind == CHANGE_UNKNOWN || (has_keys && change->guard)) return unknown(state, SYMBOL("I"));
    if (change->kind == CHANGE_CLEAR) return expr_int(0);
    Expr size = size_of(state);
    if (change->guard) return expr_binary(EXPR_ADD, size, appended_before(change, change->bound, change->high));
    Expr more = term_plus(size, 1);
    Expr fewer = term_plus(size, -1);
    if (!has_keys) return change->kind == CHANGE_APPEND ? more : change->kind == CHANGE_SET ? size : fewer;
    Expr was_there = has_key(state, change->key);
    return change->kind == CHANGE_PUT ? expr_ite(was_there, size, more) : expr_ite(was_there, fewer, size);
}

// 1 or 0 if the condition is settled, else -1.
static int ask(const Oracle *oracle, Expr condition) {
    if (expr_is_constant(condition)) return expr_is(condition, true);
    return oracle && !term_mentions(condition, MEANS_UNKNOWN) ? oracle->holds(oracle->context, condition) : -1;
}

static Expr item_of(State state, Expr index, const Oracle *oracle) {
    const Change *change = step_back(&state);
    if (!change) return observed(state, item_observer(FAMILY_LIST), index);
    Expr is_new = 0;
    Expr item = 0;
    if (change->kind == CHANGE_APPEND) {
        Expr start = size_of(state);
        is_new = expr_is(start, 0) ? expr_bool(true) : term_at_most(start, index);
        item = change->value;
        if (item && change->guard) {
            Expr turn = linear_collected(expr_binary(EXPR_ADD, change->low, expr_binary(EXPR_SUBTRACT, index, start)));
            item = expr_is(change->guard, true) ? term_replace(item, change->bound, turn) : 0;
        }
    } else if (change->kind == CHANGE_SET) {
        is_new = term_equal(index, change->key);
        item = change->value;
    } else if (change->kind == CHANGE_REMOVE_AT) {
        Expr is_before = term_less(index, change->key);
        int answer = ask(oracle, is_before);
        if (answer >= 0) is_before = expr_bool(answer);
        return item_of(state, expr_ite(is_before, index, term_plus(index, 1)), oracle);
    } else {
        return unknown(state, OBJECT);
    }
    int answer = ask(oracle, is_new);
    if (answer && !item) item = unknown(state, OBJECT);
    return answer > 0
               ? item
               : expr_ite(answer ? is_new : expr_bool(false), item ? item : expr_int(0), item_of(state, index, oracle));
}

static Expr value_of(State state, Expr key, const Oracle *oracle) {
    const Change *change = step_back(&state);
    if (!change) return observed(state, item_observer(FAMILY_MAP), key);
    if (change->kind == CHANGE_CLEAR) return expr_int(0);
    if (change->kind == CHANGE_UNKNOWN || change->guard) return unknown(state, OBJECT);
    Expr is_same = are_same_key(state, key, change->key);
    Expr value = change->kind == CHANGE_PUT ? change->value : expr_int(0);
    int answer = ask(oracle, is_same);
    if (answer >= 0) return answer ? value : value_of(state, key, oracle);
    return expr_ite(is_same, value, value_of(state, key, oracle));
}

// An unknown item may be any of those that were put in.
static Expr checked(Effects *effects, Expr object, Expr item) {
    if (!term_mentions(item, MEANS_UNKNOWN)) return item;
    VECTOR_EACH (change, effects->changes) {
        if (term_core(change->object) != term_core(contents_holder(object))) continue;
        effects_share(effects, change->key);
        effects_share(effects, change->value);
    }
    return expr_op(item) == EXPR_ITE ? effects_unknown(effects, OBJECT) : item;
}

Expr contents_size(Effects *effects, Expr object) {
    Expr holder = contents_holder(object);
    if (listed_count(term_core(holder)) >= 0) return expr_int(listed_count(term_core(holder)));
    return is_array_view(term_core(unwrapped(object))) ? effects_length(effects, holder)
                                                       : size_of(final_state(effects, holder));
}

static Expr listed_item(Expr list, Expr index, const Oracle *oracle) {
    int position = listed_count(list) - 1;
    while (position > 0 && ask(oracle, term_equal(index, expr_int(position))) != 1) position--;
    return term_argument(list, (unsigned)position + 1);
}

Expr contents_item(Effects *effects, Expr object, Expr index, const Oracle *oracle) {
    object = unwrapped(object);
    Expr core = term_core(object);
    if (is_array_view(core)) return effects_read(effects, (Location){NULL, term_argument(core, 1), index, 'L'}, oracle);
    if (listed_count(core) > 0 && oracle && !term_mentions(index, MEANS_UNKNOWN))
        return listed_item(core, index, oracle);
    State state = final_state(effects, object);
    if (contents_family(object) == FAMILY_LIST) return checked(effects, object, item_of(state, index, oracle));
    Expr items = contents_version(effects, object)
                     ? 0
                     : observed(state, METHOD("java/util/Collection", "toArray()[Ljava/lang/Object;"), 0);
    bool is_known = items && !term_mentions(items, MEANS_UNKNOWN);
    return checked(effects, object, is_known ? term_element(items, index, 'L') : unknown(state, OBJECT));
}

Expr contents_have(Effects *effects, Expr object, Expr key) {
    object = unwrapped(object);
    if (term_calls(term_core(object), "java/util/Map", "keySet")) object = contents_holder(object);
    if (contents_holder(object) != object) return term_truth(effects_unknown(effects, SYMBOL("Z")));
    return has_key(final_state(effects, object), key);
}

Expr contents_value(Effects *effects, Expr map, Expr key, const Oracle *oracle) {
    return checked(effects, map, value_of(final_state(effects, unwrapped(map)), key, oracle));
}

typedef VECTOR(Write) Facts;

static void state_fact(Facts *facts, const Change *range, Location at, Expr value) {
    Write fact = {at, value};
    if (range && range->guard) fact = (Write){at, value, range->bound, range->low, range->high, range->guard};
    VECTOR_PUSH(*facts, fact);
}

// That the collection holds something which the other facts do not tell.
static void state_rest(Facts *facts, State state) {
    state_fact(facts, NULL,
               observed_location(search_observer(contents_family(state.object)), state.object, unknown(state, OBJECT)),
               unknown(state, SYMBOL("Z")));
}

static void state_appended(Facts *facts, State before, const Change *change) {
    Expr index = size_of(before);
    if (change->guard) {
        Expr inner = term_make((Meaning){MEANS_BOUND, change->bound, SYMBOL("I")}, NULL, 0);
        index = linear_collected(expr_binary(EXPR_ADD, index, appended_before(change, inner, change->bound)));
    }
    state_fact(facts, change, observed_location(item_observer(FAMILY_LIST), before.object, index),
               change->value ? change->value : unknown(before, OBJECT));
}

static void state_items(Facts *facts, State end) {
    State state = end;
    const Change *change = NULL;
    size_t first = facts->count;
    while ((change = step_back(&state)) && change->kind == CHANGE_APPEND) state_appended(facts, state, change);
    for (size_t low = first, high = facts->count; low + 1 < high; low++, high--) {
        Write later = facts->items[low];
        facts->items[low] = facts->items[high - 1];
        facts->items[high - 1] = later;
    }
    if (!change || change->kind == CHANGE_CLEAR) return;
    State earlier = state;
    bool is_only = !step_back(&earlier);
    if (change->kind == CHANGE_SET && is_only) {
        state_fact(facts, NULL, observed_location(item_observer(FAMILY_LIST), end.object, change->key), change->value);
        return;
    }
    Change moved = {.bound =
                        term_make((Meaning){MEANS_BOUND, term_core(end.object), SYMBOL("I"), .number = 1}, NULL, 0),
                    .low = is_only && change->kind == CHANGE_REMOVE_AT ? change->key : expr_int(0),
                    .guard = expr_bool(true)};
    state.count++;
    moved.high = size_of(state);
    Expr item = item_of(state, moved.bound, NULL);
    if (term_mentions(item, MEANS_UNKNOWN) || term_mentions(item, MEANS_FRESH))
        state_rest(facts, end);
    else
        state_fact(facts, &moved, observed_location(item_observer(FAMILY_LIST), end.object, moved.bound), item);
}

static void state_key(Facts *facts, State end, const Change *change, bool is_undone) {
    Expr key = change->key;
    Location there = observed_location(search_observer(contents_family(end.object)), end.object, key);
    VECTOR_EACH (fact, *facts)
        if (fact->at.observer == there.observer && fact->at.object == there.object && fact->at.index == key) return;
    bool is_put = change->kind == CHANGE_PUT;
    Expr is_there = expr_bool(is_put);
    if (is_undone) is_there = change->guard ? term_truth(unknown(end, SYMBOL("Z"))) : has_key(end, key);
    Expr value = is_put && contents_family(end.object) == FAMILY_MAP
                     ? change->guard ? unknown(end, OBJECT) : value_of(end, key, NULL)
                     : 0;
    if (value && expr_op(value) == EXPR_ITE && term_mentions(value, MEANS_FRESH)) value = unknown(end, OBJECT);
    state_fact(facts, change, there, expr_as_bits(is_there));
    if (value) state_fact(facts, change, observed_location(item_observer(FAMILY_MAP), end.object, key), value);
}

static void state_keys(Facts *facts, State end) {
    State state = end;
    bool is_later[CHANGE_UNKNOWN + 1] = {0};
    for (const Change *change = NULL; (change = step_back(&state)) && change->kind != CHANGE_CLEAR;) {
        bool is_known = change->kind != CHANGE_UNKNOWN;
        if (is_known && change->key && !term_mentions(change->key, MEANS_FRESH) &&
            is_steady(end.effects, end.object, change->key))
            state_key(facts, end, change, is_later[change->kind == CHANGE_PUT ? CHANGE_REMOVE : CHANGE_PUT]);
        else
            state_rest(facts, end);
        if (!is_known) return;
        is_later[change->kind] = true;
    }
}

void contents_settle(Effects *effects) {
    Facts facts = {0};
    for (size_t i = 0; i < effects->changes.count; i++) {
        Expr object = effects->changes.items[i].object;
        if (step_back(&(State){effects, object, i})) continue;
        State end = final_state(effects, object);
        state_fact(&facts, NULL, observed_location(size_observer(contents_family(object)), object, 0), size_of(end));
        (contents_family(object) == FAMILY_LIST ? state_items : state_keys)(&facts, end);
    }
    effects->changes.count = 0;
    VECTOR_EACH (fact, facts) VECTOR_PUSH(effects->writes, *fact);
    VECTOR_FREE(facts);
}
