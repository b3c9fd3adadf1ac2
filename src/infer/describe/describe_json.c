// A contract as JSON, in which every expression is Java over the state at method entry.
#include "infer/describe/describe.h"

#include "infer/contracts/duty.h"
#include "infer/terms/access.h"
#include "infer/terms/conditions.h"

enum { DEEPEST_OBJECT = 3, LONGEST_INITIALISER = 16 };

static json_t *taken(Printer *printer) {
    char *text = printer_take(printer);
    json_t *json = json_string(text);
    free(text);
    return json;
}

static json_t *condition_json(Printer *printer, Expr condition) {
    print_condition(printer, condition, LEVEL_ANY);
    return taken(printer);
}

static json_t *value_json(Printer *printer, Expr value, char type) {
    print_value(printer, value, type, LEVEL_ANY);
    return taken(printer);
}

static json_t *name_json(Printer *printer, Symbol name) {
    print_identifier(printer, name);
    return taken(printer);
}

static Expr element_of(const Path *path, const FreshObject *array, Expr index) {
    Effects effects = path->effects; // reading changes nothing but the count of unknowns
    char type = type_is_reference(array->class->element_type) ? 'L' : array->class->element_type;
    return effects_read(&effects, (Location){NULL, array->object, index, type}, NULL);
}

static bool print_listed_array(Printer *printer, const Path *path, const FreshObject *array) {
    if (!expr_is_constant(array->length) || expr_node(array->length)->bits > LONGEST_INITIALISER) return false;
    int32_t length = (int32_t)expr_node(array->length)->bits;
    for (int32_t i = 0; i < length; i++)
        if (!can_name_term(printer->owner, element_of(path, array, expr_int(i)))) return false;
    print_text(printer, "new ");
    print_class(printer, array->class);
    print_text(printer, " {");
    for (int32_t i = 0; i < length; i++) {
        if (i) print_text(printer, ", ");
        print_value(printer, element_of(path, array, expr_int(i)), array->class->element_type, LEVEL_ANY);
    }
    print_text(printer, "}");
    return true;
}

static bool print_array(Printer *printer, const Path *path, const FreshObject *array) {
    Expr k = term_make((Meaning){MEANS_BOUND, .type = SYMBOL("I"), .class = array->class}, NULL, 0);
    Expr element = element_of(path, array, k);
    char type = array->class->element_type;
    if (!can_name_term(printer->owner, array->length) || !can_name_class(printer->owner, array->class)) return false;
    if (expr_is(element, 0) && type != '[') {
        print_text(printer, "new ");
        print_class(printer, array->class->element);
        print_text(printer, "[");
        print_operand(printer, array->length, LEVEL_ANY);
        print_text(printer, "]");
        return true;
    }
    if (print_listed_array(printer, path, array)) return true;
    if (!strchr("IJD", type) || !can_name_term(printer->owner, element)) return false;
    print_text(printer, "java.util.stream.IntStream.range(0, ");
    print_operand(printer, array->length, LEVEL_ANY);
    print_text(printer, ").%s(", type == 'I' ? "map" : type == 'J' ? "mapToLong" : "mapToDouble");
    printer_bind(printer, k);
    print_name(printer, k, LEVEL_ANY);
    print_text(printer, " -> ");
    print_operand(printer, value_simplified(term_within(k, expr_int(0), array->length), element), LEVEL_ANY);
    printer_unbind(printer);
    print_text(printer, ").toArray()");
    return true;
}

static void set_value(Printer *printer, json_t *into, const char *key, const Path *path, Expr value, char type,
                      unsigned depth);

static json_t *write_json(Printer *printer, const Path *path, const Write *write, unsigned depth);

// For a constructor's receiver, the entries are writes. False if one of the program's fields is left out.
static bool append_fields(Printer *printer, json_t *list, const Path *path, const FreshObject *fresh,
                          const Class *class, unsigned depth) {
    bool is_whole = !class->super || append_fields(printer, list, path, fresh, class->super, depth);
    for (uint16_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        Expr value = final_field_value(printer, path, fresh, field);
        is_whole &= value || class->in_jdk || field->access & ACC_STATIC;
        if (!value) continue;
        if (!depth) print_text(printer, "this.");
        print_member(printer, field);
        json_t *entry = json_pack("{so}", depth ? "name" : "target", taken(printer));
        set_value(printer, entry, "value", path, value, field->descriptor[0], depth);
        json_array_append_new(list, entry);
    }
    return is_whole;
}

static void set_value(Printer *printer, json_t *into, const char *key, const Path *path, Expr value, char type,
                      unsigned depth) {
    const FreshObject *fresh = effects_fresh(&path->effects, value);
    if (can_name_term(printer->owner, value)) json_object_set_new(into, key, value_json(printer, value, type));
    if (json_object_get(into, key) && term_is_made(value)) json_object_set_new(into, "alike", json_true());
    if (!fresh) return;
    if (printer->method->name[0] == '<' && fresh == path->effects.fresh.items) {
        json_object_set_new(into, key, json_string("this"));
        return;
    }
    json_object_set_new(into, "fresh", name_json(printer, descriptor_source_name(class_descriptor(fresh->class))));
    if (fresh->length) {
        if (print_array(printer, path, fresh)) json_object_set_new(into, key, taken(printer));
        return;
    }
    if (fresh->construction && can_name_term(printer->owner, fresh->construction)) {
        print_call(printer, fresh->construction);
        json_object_set_new(into, key, taken(printer));
    }
    json_t *fields = json_array();
    bool is_whole = depth < DEEPEST_OBJECT && can_name_class(printer->owner, fresh->class) &&
                    append_fields(printer, fields, path, fresh, fresh->class, depth + 1);
    if (!is_whole && !json_object_get(into, key)) json_object_set_new(into, "partial", json_true());
    json_object_set_new(into, "fields", fields);
    json_t *contents = json_array();
    VECTOR_EACH (write, path->effects.writes)
        if (write->at.observer && term_core(write->at.object) == fresh->object && depth < DEEPEST_OBJECT)
            json_array_append_new(contents, write_json(printer, path, write, depth + 1));
    if (json_array_size(contents)) json_object_set(into, "contents", contents);
    json_decref(contents);
}

static json_t *write_json(Printer *printer, const Path *path, const Write *write, unsigned depth) {
    json_t *json = json_object();
    if (!can_name_target(printer->owner, write)) return json;
    if (write->guard) printer_bind(printer, write->bound);
    if (write_is_visible(write))
        print_location(printer, term_core(location_term(write->at)));
    else
        print_observation(printer, write->at);
    json_object_set_new(json, "target", taken(printer));
    set_value(printer, json, "value", path, write->value, write->at.type, depth);
    if (!write->guard) return json;
    json_t *range = json_object();
    json_object_set_new(range, "index", value_json(printer, write->bound, 'I'));
    json_object_set_new(range, "from", value_json(printer, write->low, 'I'));
    json_object_set_new(range, "to", value_json(printer, write->high, 'I'));
    json_object_set_new(range, "when", condition_json(printer, write->guard));
    json_object_set_new(json, "range", range);
    printer_unbind(printer);
    return json;
}

static json_t *case_json(Printer *printer, const Case *item) {
    const Path *path = &item->path;
    const Method *method = printer->method;
    json_t *json = json_pack("{so}", "when", condition_json(printer, path->condition));
    if (path->thrown) json_object_set_new(json, "throws", name_json(printer, class_java_name(path->thrown)));
    if (path->result) set_value(printer, json, "result", path, path->result, *descriptor_result(method->descriptor), 1);
    json_t *writes = json_array();
    if (method->name[0] == '<' && !path->thrown &&
        !append_fields(printer, writes, path, path->effects.fresh.items, method->owner, 0))
        json_object_set_new(json, "partial", json_true());
    VECTOR_EACH (write, path->effects.writes)
        if (write_is_visible(write)) json_array_append_new(writes, write_json(printer, path, write, 1));
    json_object_set_new(json, "writes", writes);
    json_t *calls = json_array();
    VECTOR_EACH (call, path->effects.calls) {
        char *text = describe_assumed_call(printer, *call);
        json_array_append_new(calls, json_string(text));
        free(text);
    }
    json_object_set_new(json, "calls", calls);
    json_object_set_new(json, "proved", json_boolean(case_is_proved(item)));
    json_object_set_new(json, "tested", json_boolean(item->is_tested));
    if (item->example) json_object_set_new(json, "example", condition_json(printer, item->example));
    return json;
}

json_t *describe_in_json(const Contract *contract) {
    const Method *method = contract->record->method;
    Printer printer = {method->owner, method};
    Expr values[EXPR_MOST_ARGUMENTS];
    term_parameters(method, values);
    json_t *json = json_pack("{so}", "class", name_json(&printer, class_java_name(method->owner)));
    json_object_set_new(json, "name", name_json(&printer, method->name));
    json_t *parameters = json_array();
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        json_t *name = name_json(&printer, term_meaning(term_core(values[json_array_size(parameters) + 1]))->name);
        json_array_append_new(
            parameters, json_pack("{soso}", "name", name, "type", name_json(&printer, descriptor_source_name(type))));
    }
    json_object_set_new(json, "parameters", parameters);
    json_object_set_new(json, "returns",
                        name_json(&printer, descriptor_source_name(descriptor_result(method->descriptor))));
    json_object_set_new(json, "static", json_boolean(method->access & ACC_STATIC));
    json_object_set_new(json, "calls", json_integer((json_int_t)contract->record->calls));
    json_object_set_new(json, "pure", json_boolean(contract->is_pure));
    json_object_set_new(json, "pure_proved", json_boolean(contract->is_pure && contract->is_purity_proved));
    json_object_set_new(json, "requires", condition_json(&printer, contract->requires));
    Duty duty;
    duty_infer(contract, &duty);
    json_object_set_new(json, "duty", condition_json(&printer, duty_condition(&duty)));
    json_object_set_new(json, "duty_proved", json_boolean(!duty.is_observed));
    duty_free(&duty);
    json_t *cases = json_array();
    VECTOR_EACH (item, contract->cases) json_array_append_new(cases, case_json(&printer, item));
    json_object_set_new(json, "cases", cases);
    json_object_set_new(json, "uncovered", condition_json(&printer, contract->uncovered));
    json_t *gaps = json_array();
    VECTOR_EACH (gap, contract->gaps) json_array_append_new(gaps, json_string(*gap));
    json_object_set_new(json, "gaps", gaps);
    return json;
}
