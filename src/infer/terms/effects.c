// The symbolic heap: a list of writes over the state at method entry.
#include "infer/terms/effects.h"

#include "infer/terms/library.h"

#define EVERYWHERE \
    { .any_field = true, .elements = true, .contents = true, .element_types = UINT32_MAX }
const Purity any_behaviour = {EVERYWHERE, EVERYWHERE, .changed_arguments = UINT32_MAX, .changes_world = true};

void effects_copy(Effects *into, const Effects *from) {
    *into = (Effects){.unknown_count = from->unknown_count};
    VECTOR_EACH (write, from->writes) VECTOR_PUSH(into->writes, *write);
    VECTOR_EACH (change, from->changes) VECTOR_PUSH(into->changes, *change);
    VECTOR_EACH (fresh, from->fresh) VECTOR_PUSH(into->fresh, *fresh);
    VECTOR_EACH (call, from->calls) VECTOR_PUSH(into->calls, *call);
    VECTOR_EACH (purity, from->forgotten) VECTOR_PUSH(into->forgotten, *purity);
}

void effects_free(Effects *effects) {
    VECTOR_FREE(effects->writes);
    VECTOR_FREE(effects->changes);
    VECTOR_FREE(effects->fresh);
    VECTOR_FREE(effects->calls);
    VECTOR_FREE(effects->forgotten);
}

Expr effects_unknown(Effects *effects, Symbol type) {
    return term_widen(term_make((Meaning){MEANS_UNKNOWN, .type = type, .number = effects->unknown_count++}, NULL, 0),
                      type[0]);
}

Expr effects_unknown_object(Effects *effects, Symbol type) {
    return term_make((Meaning){MEANS_UNKNOWN, .type = type, .name = type, .number = effects->unknown_count++}, NULL, 0);
}

static Expr add_fresh(Effects *effects, Class *class, Expr length, Symbol name, bool is_exact) {
    Symbol type = class_descriptor(class);
    Meaning meaning = {MEANS_FRESH,    .type = type,
                       .name = name,   .signature = is_exact ? NULL : type,
                       .class = class, .number = effects->fresh.count};
    Expr object = term_make(meaning, NULL, 0);
    VECTOR_PUSH(effects->fresh, (FreshObject){object, class, length, .is_stand_in = class_is_model(class)});
    return object;
}

Expr effects_allocate(Effects *effects, Class *class, Expr length) {
    return add_fresh(effects, class, length, NULL, true);
}
Expr effects_allocate_receiver(Effects *effects, Class *class) {
    return add_fresh(effects, class, 0, SYMBOL("this"), false);
}

Expr effects_allocate_like(Effects *effects, Expr array, Expr length) {
    Class *class = type_class(term_type(array));
    const Class *innermost = class;
    while (innermost->element) innermost = innermost->element;
    bool is_exact = class_is_primitive(innermost) || innermost->access & ACC_FINAL || term_exact_class(array) == class;
    return add_fresh(effects, class, length, NULL, is_exact);
}

FreshObject *effects_fresh(const Effects *effects, Expr object) {
    object = term_core(object);
    VECTOR_EACH (fresh, effects->fresh)
        if (fresh->object == object) return fresh;
    return NULL;
}

static void reach_from(const Effects *effects, const FreshObject *fresh, bool *is_reached) {
    if (!fresh || is_reached[fresh - effects->fresh.items]) return;
    is_reached[fresh - effects->fresh.items] = true;
    effects_reach(effects, fresh->lambda, is_reached);
    VECTOR_EACH (write, effects->writes)
        if (term_core(write->at.object) == fresh->object) effects_reach(effects, write->value, is_reached);
    VECTOR_EACH (change, effects->changes) {
        if (term_core(change->object) != fresh->object) continue;
        effects_reach(effects, change->key, is_reached);
        effects_reach(effects, change->value, is_reached);
    }
}

void effects_reach(const Effects *effects, Expr term, bool *is_reached) {
    if (!term_mentions(term, MEANS_FRESH)) return;
    Exprs parts = {0};
    expr_collect(&term, 1, &parts);
    VECTOR_EACH (part, parts) reach_from(effects, effects_fresh(effects, *part), is_reached);
    VECTOR_FREE(parts);
}

static char letter_at(const char *descriptor) { return type_is_reference(*descriptor) ? 'L' : *descriptor; }

Location field_location(const Field *field, Expr object) {
    return (Location){field, object, 0, letter_at(field->descriptor)};
}

Location observed_location(const Method *observer, Expr object, Expr argument) {
    return (Location){NULL, object, argument, letter_at(descriptor_result(observer->descriptor)), observer};
}

Expr location_term(Location at) {
    if (at.observer) return library_call(at.observer, (Expr[]){at.object, at.index}, at.index ? 2 : 1);
    if (!at.field) return term_element(at.object, at.index, at.type);
    return at.object ? term_field(at.field, at.object) : term_static(at.field);
}

static Symbol location_type(Location at) {
    Expr term = location_term(at);
    return at.type == 'L' ? term_type(term) : symbol_of_bytes(&at.type, 1);
}

// The condition for the write to cover the location.
static Expr covers(const Write *write, Location at) {
    if (write->at.field != at.field || write->at.observer != at.observer || write->at.type != at.type)
        return expr_bool(false);
    Expr same = at.object ? term_same_object(write->at.object, at.object) : expr_bool(true);
    if (!at.index || expr_is(same, false)) return same;
    INVARIANT(!at.observer); // the items of collections are read through their changes
    if (!write->guard) return expr_and(same, term_equal(write->at.index, at.index));
    return expr_and(expr_and(same, term_within(at.index, write->low, write->high)),
                    term_replace(write->guard, write->at.index, at.index));
}

static bool places_have(const Places *places, Location at) {
    if (!at.field) return at.observer ? places->contents : places_have_elements(places, at.type);
    if (at.field->access & ACC_FINAL) return false;
    return places_have_field(places, at.field) || (at.field->owner->in_jdk && places->contents);
}

static bool is_forgotten(const Effects *effects, Location at) {
    VECTOR_EACH (purity, effects->forgotten)
        if (places_have(&(*purity)->writes, at)) return true;
    return false;
}

bool effects_forgot_contents(const Effects *effects) {
    VECTOR_EACH (purity, effects->forgotten)
        if ((*purity)->writes.contents) return true;
    return false;
}

static Expr read_before(Effects *effects, size_t count, Location at, const Oracle *oracle) {
    while (count--) {
        Write write = effects->writes.items[count];
        Expr covered = covers(&write, at);
        if (expr_is(covered, false) || (oracle && !oracle->holds(oracle->context, covered))) continue;
        Expr value = write.guard ? term_replace(write.value, write.at.index, at.index) : write.value;
        if (write.is_forgotten) value = effects_unknown(effects, location_type(at));
        if (oracle || expr_is(covered, true)) return value;
        return expr_ite(covered, value, read_before(effects, count, at, NULL));
    }
    const FreshObject *fresh = at.object ? effects_fresh(effects, at.object) : NULL;
    if (fresh && !fresh->is_opaque) return expr_constant(register_sort(at.type), 0);
    return fresh || is_forgotten(effects, at) ? effects_unknown(effects, location_type(at)) : location_term(at);
}

Expr effects_read(Effects *effects, Location at, const Oracle *oracle) {
    Expr value = read_before(effects, effects->writes.count, at, oracle);
    // A copied range can hold a choice of new objects, which would be taken for an old one.
    while (oracle && at.type == 'L' && expr_op(value) == EXPR_ITE && term_mentions(value, MEANS_FRESH))
        value = expr_operand(value, oracle->holds(oracle->context, expr_operand(value, 0)) ? 1 : 2);
    return value;
}

Expr effects_length(const Effects *effects, Expr array) {
    const FreshObject *fresh = effects_fresh(effects, array);
    return fresh ? fresh->length : term_length(array);
}

void effects_write(Effects *effects, Write write, const Oracle *oracle) {
    size_t kept = 0;
    for (size_t i = 0; i < effects->writes.count; i++) {
        Write older = effects->writes.items[i];
        Expr covered = covers(&write, older.at);
        if (older.guard)
            older.guard = expr_and(older.guard, expr_not(covered));
        else if (oracle->holds(oracle->context, covered))
            continue;
        effects->writes.items[kept++] = older;
    }
    effects->writes.count = kept;
    VECTOR_PUSH(effects->writes, write);
}

static void share_reached(Effects *effects, bool *is_reached) {
    VECTOR_EACH (fresh, effects->fresh) fresh->is_shared |= is_reached[fresh - effects->fresh.items];
    free(is_reached);
}

void effects_share(Effects *effects, Expr term) {
    bool *is_reached = allocate(effects->fresh.count + 1);
    effects_reach(effects, term, is_reached);
    share_reached(effects, is_reached);
}

static bool is_within_reach(const Effects *effects, Expr object) {
    return object_is_old(object) || effects_fresh(effects, object)->is_shared;
}

// What has been stored in an old or a shared object is shared too.
static void share_stored(Effects *effects) {
    bool *is_reached = allocate(effects->fresh.count + 1);
    VECTOR_EACH (fresh, effects->fresh)
        if (fresh->is_shared) reach_from(effects, fresh, is_reached);
    VECTOR_EACH (write, effects->writes)
        if (write_is_visible(write)) effects_reach(effects, write->value, is_reached);
    VECTOR_EACH (change, effects->changes) {
        if (!object_is_old(change->object)) continue;
        effects_reach(effects, change->key, is_reached);
        effects_reach(effects, change->value, is_reached);
    }
    share_reached(effects, is_reached);
}

static bool may_write_into(const Places *places, const Class *class) {
    if (class->element) return places_have_elements(places, letter_at(&class->element_type));
    for (; class->super; class = class->super) {
        if (class->in_jdk && places->contents) return true;
        for (uint16_t i = 0; i < class->field_count; i++)
            if (!(class->fields[i].access & ACC_STATIC) && places_have(places, field_location(&class->fields[i], 0)))
                return true;
    }
    return false;
}

static void forget_changes(Effects *effects) {
    for (size_t i = 0, count = effects->changes.count; i < count; i++) {
        Expr object = effects->changes.items[i].object;
        bool is_last = true;
        for (size_t later = i + 1; later < count; later++) is_last &= effects->changes.items[later].object != object;
        if (is_last && effects->changes.items[i].kind != CHANGE_UNKNOWN && is_within_reach(effects, object))
            VECTOR_PUSH(effects->changes, (Change){CHANGE_UNKNOWN, object});
    }
}

static bool is_made_and_mutable(Expr object) { return term_is_made(object) && !library_is_value(term_type(object)); }

// Whether a new object holds one that a call has made. Nothing tells who else can reach that one.
static bool fresh_holds_made(const Effects *effects) {
    VECTOR_EACH (write, effects->writes)
        if (!write_is_visible(write) && is_made_and_mutable(write->value)) return true;
    VECTOR_EACH (fresh, effects->fresh) {
        Expr arguments[EXPR_MOST_ARGUMENTS];
        for (size_t i = fresh->construction ? term_arguments(fresh->construction, arguments) : 0; i-- > 1;)
            if (is_made_and_mutable(arguments[i])) return true;
    }
    VECTOR_EACH (change, effects->changes)
        if (!object_is_old(change->object) && (is_made_and_mutable(change->key) || is_made_and_mutable(change->value)))
            return true;
    return false;
}

void effects_forget(Effects *effects, const Purity *purity) {
    if (purity_is_pure(purity)) return;
    VECTOR_PUSH(effects->forgotten, purity);
    bool touches_fresh = fresh_holds_made(effects);
    share_stored(effects);
    VECTOR_EACH (write, effects->writes) {
        if (write->is_forgotten || !places_have(&purity->writes, write->at) ||
            !is_within_reach(effects, write->at.object))
            continue;
        write->value = effects_unknown(effects, location_type(write->at));
        write->is_forgotten = true;
    }
    if (purity->writes.contents) forget_changes(effects);
    VECTOR_EACH (fresh, effects->fresh) {
        if (!fresh->is_shared || !may_write_into(&purity->writes, fresh->class)) continue;
        touches_fresh = fresh->is_opaque = true;
    }
    VECTOR_EACH (fresh, effects->fresh)
        if (touches_fresh) fresh->construction = 0;
}

static Expr evaluate(Expr term, void *effects) {
    if (!expr_operand(term, 0) && !term_means(term, MEANS_STATIC)) return term;
    // An operation can simplify to a read, which is of the entry state already.
    const Meaning *meaning = term_meaning(term);
    term = term_map(term, evaluate, effects);
    Location at = {meaning->field};
    if (meaning->kind == MEANS_LENGTH) return effects_length(effects, term_argument(term, 0));
    if (meaning->kind != MEANS_STATIC && meaning->kind != MEANS_FIELD && meaning->kind != MEANS_ELEMENT) return term;
    at.type = letter_at(meaning->type);
    if (meaning->kind != MEANS_STATIC) at.object = term_argument(term, 0);
    if (meaning->kind == MEANS_ELEMENT) at.index = term_argument(term, 1);
    Expr value = effects_read(effects, at, NULL);
    Sort sort = expr_sort(term);
    if (sort == SORT_BOOL) return term_truth(value);
    return sort < SORT_INT ? expr_resize(value, sort, true) : value;
}

Expr effects_evaluate(Effects *effects, Expr term) { return evaluate(term, effects); }

static bool places_meet(const Places *read, const Places *written) {
    if (read->element_types & written->element_types || (read->contents && written->contents)) return true;
    bool writes_any = written->any_field || written->library_fields || written->fields.count;
    if ((read->any_field || read->library_fields) && writes_any) return true;
    for (size_t i = 0; i < read->fields.capacity; i++) {
        const Field *field = handle_target((Handle)read->fields.entries[i].key);
        if (field && places_have(written, field_location(field, 0))) return true;
    }
    return false;
}

bool effects_disturb_places(const Effects *effects, const Places *places) {
    VECTOR_EACH (write, effects->writes)
        if (write_is_visible(write) && places_have(places, write->at)) return true;
    VECTOR_EACH (change, effects->changes)
        if (object_is_old(change->object) && places->contents) return true;
    VECTOR_EACH (purity, effects->forgotten)
        if (places_meet(places, &(*purity)->writes)) return true;
    return false;
}

bool effects_disturb_read(const Effects *effects, Expr term) {
    const Meaning *meaning = term_meaning(term);
    if (meaning->kind == MEANS_CALL || meaning->kind == MEANS_OUTCOME)
        return effects_disturb_places(effects, &term_purity(term)->reads);
    if (meaning->kind != MEANS_STATIC && meaning->kind != MEANS_FIELD && meaning->kind != MEANS_ELEMENT) return false;
    Location at = {meaning->field, .type = letter_at(meaning->type)};
    VECTOR_EACH (write, effects->writes)
        if (write_is_visible(write) && write->at.field == at.field && !write->at.observer && write->at.type == at.type)
            return true;
    return is_forgotten(effects, at);
}

bool effects_disturb(const Effects *effects, Expr term) {
    if (!term || (!effects->writes.count && !effects->changes.count && !effects->forgotten.count)) return false;
    Exprs parts = {0};
    expr_collect(&term, 1, &parts);
    bool is_disturbed = false;
    VECTOR_EACH (part, parts) is_disturbed = is_disturbed || effects_disturb_read(effects, *part);
    VECTOR_FREE(parts);
    return is_disturbed;
}
