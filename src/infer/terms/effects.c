// The symbolic heap: a list of writes over the state at method entry.
#include "infer/terms/effects.h"

#include "infer/terms/library.h"

void effects_copy(Effects *into, const Effects *from) {
    *into = (Effects){.fields_unknown = from->fields_unknown,
                      .elements_unknown = from->elements_unknown,
                      .unknown_count = from->unknown_count};
    VECTOR_EACH (write, from->writes) VECTOR_PUSH(into->writes, *write);
    VECTOR_EACH (fresh, from->fresh) VECTOR_PUSH(into->fresh, *fresh);
    VECTOR_EACH (call, from->calls) VECTOR_PUSH(into->calls, *call);
}

void effects_free(Effects *effects) {
    VECTOR_FREE(effects->writes);
    VECTOR_FREE(effects->fresh);
    VECTOR_FREE(effects->calls);
}

Expr effects_unknown(Effects *effects, Symbol type) {
    return term_widen(term_make((Meaning){MEANS_UNKNOWN, .type = type, .number = effects->unknown_count++}, NULL, 0),
                      type[0]);
}

Expr effects_allocate(Effects *effects, Class *class, Expr length) {
    Meaning meaning = {MEANS_FRESH, .type = class_descriptor(class), .class = class, .number = effects->fresh.count};
    Expr object = term_make(meaning, NULL, 0);
    VECTOR_PUSH(effects->fresh, (FreshObject){object, class, length});
    return object;
}

FreshObject *effects_fresh(const Effects *effects, Expr object) {
    object = term_core(object);
    VECTOR_EACH (fresh, effects->fresh)
        if (fresh->object == object) return fresh;
    return NULL;
}

Location field_location(const Field *field, Expr object) {
    return (Location){field, object, 0, type_is_reference(field->descriptor[0]) ? 'L' : field->descriptor[0]};
}

Expr location_term(Location at) {
    if (!at.field) return term_element(at.object, at.index, at.type);
    return at.object ? term_field(at.field, at.object) : term_static(at.field);
}

static Symbol location_type(Location at) {
    Expr term = location_term(at);
    return at.type == 'L' ? term_type(term) : symbol_of_bytes(&at.type, 1);
}

// The condition for the write to cover the location.
static Expr covers(const Write *write, Location at) {
    if (write->at.field != at.field || write->at.type != at.type) return expr_bool(false);
    Expr same = at.object ? term_same_object(write->at.object, at.object) : expr_bool(true);
    if (at.field || expr_is(same, false)) return same;
    if (!write->guard) return expr_and(same, term_equal(write->at.index, at.index));
    return expr_and(expr_and(same, term_within(at.index, write->low, write->high)),
                    term_replace(write->guard, write->at.index, at.index));
}

static Expr read_before(Effects *effects, size_t count, Location at, const Oracle *oracle) {
    while (count--) {
        Write write = effects->writes.items[count];
        Expr covered = covers(&write, at);
        if (expr_is(covered, false) || (oracle && !oracle->holds(oracle->context, covered))) continue;
        Expr value = write.guard ? term_replace(write.value, write.at.index, at.index) : write.value;
        if (oracle || expr_is(covered, true)) return value;
        return expr_ite(covered, value, read_before(effects, count, at, NULL));
    }
    const FreshObject *fresh = at.object ? effects_fresh(effects, at.object) : NULL;
    bool is_unknown = at.field ? effects->fields_unknown && !(at.field->access & ACC_FINAL) : effects->elements_unknown;
    if (fresh && !fresh->is_opaque && !is_unknown) return expr_constant(register_sort(at.type), 0);
    return fresh || is_unknown ? effects_unknown(effects, location_type(at)) : location_term(at);
}

Expr effects_read(Effects *effects, Location at, const Oracle *oracle) {
    return read_before(effects, effects->writes.count, at, oracle);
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

void effects_forget(Effects *effects, bool fields, bool elements) {
    effects->fields_unknown |= fields;
    effects->elements_unknown |= elements;
    VECTOR_EACH (write, effects->writes) {
        const Field *field = write->at.field;
        if (field ? fields && !(field->access & ACC_FINAL) : elements)
            write->value = effects_unknown(effects, location_type(write->at));
        // One unknown cannot stand for the elements of a range.
        if (!field && elements && write->guard)
            write->guard = expr_and(write->guard, term_truth(effects_unknown(effects, SYMBOL("Z"))));
    }
}

static char letter_of(Expr read) {
    char type = term_meaning(read)->type[0];
    return type_is_reference(type) ? 'L' : type;
}

static Expr evaluate(Expr term, void *effects) {
    if (!expr_operand(term, 0) && !term_means(term, MEANS_STATIC)) return term;
    // An operation can simplify to a read, which is of the entry state already.
    const Meaning *meaning = term_meaning(term);
    term = term_map(term, evaluate, effects);
    Location at = {meaning->field};
    if (meaning->kind == MEANS_LENGTH) return effects_length(effects, term_argument(term, 0));
    if (meaning->kind != MEANS_STATIC && meaning->kind != MEANS_FIELD && meaning->kind != MEANS_ELEMENT) return term;
    at.type = letter_of(term);
    if (meaning->kind != MEANS_STATIC) at.object = term_argument(term, 0);
    if (meaning->kind == MEANS_ELEMENT) at.index = term_argument(term, 1);
    Expr value = effects_read(effects, at, NULL);
    Sort sort = expr_sort(term);
    if (sort == SORT_BOOL) return term_truth(value);
    return sort < SORT_INT ? expr_resize(value, sort, true) : value;
}

Expr effects_evaluate(Effects *effects, Expr term) { return evaluate(term, effects); }

static bool disturbs_call(const Effects *effects, Expr call) {
    const Method *method = term_meaning(call)->method;
    const CallDefinition *definition = call_definition(method);
    if (library_method(method).ignores_heap) return false;
    bool is_void = *descriptor_result(method->descriptor) == 'V';
    if (definition->returns && (definition->value || is_void))
        return effects_disturb(effects, definition->returns) || effects_disturb(effects, definition->value);
    // The JDK's code sees the program's fields only by calling back, on the objects that it is given.
    const char *type = method->descriptor + 1;
    while (*type != ')' && (!type_is_reference(*type) || library_is_value(type_at(type)))) type = descriptor_skip(type);
    bool has_plain_receiver = method->access & ACC_STATIC || method->owner->access & ACC_FINAL || definition->returns;
    bool sees_fields = !method->owner->in_jdk || *type != ')' || !has_plain_receiver;
    VECTOR_EACH (write, effects->writes)
        if (write_is_visible(write) && (sees_fields || !write->at.field)) return true;
    return effects->calls.count != 0;
}

bool effects_disturb_read(const Effects *effects, Expr term) {
    const Meaning *meaning = term_meaning(term);
    if (meaning->kind == MEANS_CALL || meaning->kind == MEANS_OUTCOME) return disturbs_call(effects, term);
    if (meaning->kind != MEANS_STATIC && meaning->kind != MEANS_FIELD && meaning->kind != MEANS_ELEMENT) return false;
    if (meaning->field ? effects->fields_unknown && !(meaning->field->access & ACC_FINAL) : effects->elements_unknown)
        return true;
    VECTOR_EACH (write, effects->writes)
        if (write_is_visible(write) && write->at.field == meaning->field && write->at.type == letter_of(term))
            return true;
    return false;
}

bool effects_disturb(const Effects *effects, Expr term) {
    if (!term || (!effects->writes.count && !effects->calls.count)) return false;
    Exprs parts = {0};
    expr_collect(&term, 1, &parts);
    bool is_disturbed = false;
    VECTOR_EACH (part, parts) is_disturbed = is_disturbed || effects_disturb_read(effects, *part);
    VECTOR_FREE(parts);
    return is_disturbed;
}
