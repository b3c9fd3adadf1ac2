// Follows the result and the writes into the objects that the path made.
#include "infer/describe/outcome.h"

#include "base/files.h"
#include "base/text.h"
#include "infer/describe/describe.h"
#include "infer/terms/access.h"
#include "infer/terms/generics.h"
#include "infer/terms/library.h"
#include "infer/terms/prove.h"

enum { DEEPEST_OBJECT = 3, MOST_LISTED_CALLS = 3, FEWEST_GROUPED = 3, MANY_FIELDS = 4, SIZE_OF_TARGET = 3 };

typedef struct {
    Printer printer;
    const Path *path;
    Outcome *outcome;
    Expr context; // what holds where the next fact applies
    Map names;    // of the new objects that have been described
} Stating;

typedef struct {
    const char *text;
    Symbol type; // its declared descriptor
    unsigned depth;
} Target;

typedef struct {
    const Field *field;
    Expr value;
} FieldValue;

typedef struct {
    VECTOR(FieldValue) list;
    bool has_hidden; // which the class cannot name, or only by a getter
} FieldValues;

bool can_name_target(const Class *from, const Write *write) {
    Expr extent = write->guard ? expr_and(write->guard, term_less(write->low, write->high)) : expr_bool(true);
    Expr location = location_term(write->at);
    if (!write_is_visible(write)) location = write->at.index ? write->at.index : expr_int(0);
    return can_name_term(from, extent) && can_name_term(from, location);
}

Expr final_field_value(const Printer *printer, const Path *path, const FreshObject *fresh, const Field *field) {
    if (field->access & (ACC_STATIC | ACC_SYNTHETIC) || field->owner->in_jdk ||
        !can_name_field(printer->owner, field) || field_is_hidden_in(fresh->class, field))
        return 0;
    Effects effects = path->effects; // reading changes nothing but the count of unknowns
    return effects_read(&effects, field_location(field, fresh->object), NULL);
}

// Takes the printer's text as a fact. False if it is not JML where it must be.
static bool add_fact(Stating *stating) {
    char *fact = printer_take(&stating->printer);
    if (text_is_jml(fact)) {
        VECTOR_PUSH(stating->outcome->facts, fact);
        return true;
    }
    stating->outcome->is_weakened = true;
    free(fact);
    return false;
}

// The target in front of a member of the class.
static void print_holder(Printer *printer, Target target, const Class *class) {
    Class *declared = type_class(target.type);
    if (declared && class_is_subtype(declared, class)) {
        print_text(printer, "%s", target.text);
        return;
    }
    print_text(printer, "((");
    print_class(printer, class);
    print_text(printer, ") %s)", target.text);
}

static void state_value(Stating *stating, Target target, Expr value);

// Puts the facts from `first` on under one quantifier.
static void quantify(Stating *stating, const Write *write, size_t first) {
    Printer *printer = &stating->printer;
    Strings *facts = &stating->outcome->facts;
    print_text(printer, "(\\forall int ");
    print_name(printer, write->bound, LEVEL_ANY);
    print_text(printer, "; ");
    print_range(printer, write->bound, write->low, write->high);
    if (!expr_is(write->guard, true)) print_text(printer, " && ");
    if (!expr_is(write->guard, true)) print_condition(printer, write->guard, LEVEL_AND);
    for (size_t i = first; i < facts->count; i++) {
        print_text(printer, "%s%s", i == first ? "; " : " && ", facts->items[i]);
        free((char *)facts->items[i]);
    }
    print_text(printer, ")");
    facts->count = first;
    add_fact(stating);
}

// What may be assigned is said of the state at entry.
static void add_target(Stating *stating, const Write *write, bool is_vague) {
    Outcome *outcome = stating->outcome;
    Printer at_entry = stating->printer;
    at_entry.effects = NULL;
    at_entry.shared = NULL;
    bool is_whole = write->guard || write->at.observer;
    print_name(&at_entry, term_core(is_whole ? write->at.object : location_term(write->at)), LEVEL_PRIMARY);
    if (is_whole) print_text(&at_entry, write->at.observer ? ".*" : "[*]");
    char *target = printer_take(&at_entry);
    outcome->has_unlisted |= write->at.observer || text_ends_with(target, ")") || !text_is_jml(target);
    if (strings_contain(&outcome->targets, target) && !is_vague) {
        free(target);
        return;
    }
    VECTOR_PUSH(outcome->targets, target);
    if (is_vague && !strings_contain(&outcome->vague, target)) VECTOR_PUSH(outcome->vague, target);
}

static Symbol declared_type(Location at) {
    if (at.field) return at.field->descriptor;
    if (at.observer) return type_at(descriptor_result(at.observer->descriptor));
    Symbol array = term_type(at.object);
    return array && array[0] == '[' ? type_at(array + 1)
           : at.type == 'L'         ? SYMBOL("Ljava/lang/Object;")
                                    : symbol_of_bytes(&at.type, 1);
}

// `holder` names the new object that is written to, and is NULL for an old one.
static void state_write(Stating *stating, const Write *write, const Target *holder) {
    Printer *printer = &stating->printer;
    Outcome *outcome = stating->outcome;
    if (!can_name_target(printer->owner, write)) {
        outcome->has_hidden_writes |= !holder;
        return;
    }
    Expr context = stating->context;
    if (write->guard) {
        printer_bind(printer, write->bound);
        stating->context =
            expr_and(context, expr_and(term_within(write->bound, write->low, write->high), write->guard));
    }
    if (holder && write->at.observer) {
        print_holder(printer, *holder, write->at.observer->owner);
        print_text(printer, ".");
        print_observation(printer, write->at);
    } else if (holder) {
        print_holder(printer, *holder, term_meaning(term_core(write->at.object))->class);
        print_text(printer, "[");
        print_operand(printer, write->at.index, LEVEL_ANY);
        print_text(printer, "]");
    } else {
        print_location(printer, term_core(location_term(write->at)));
    }
    char *text = printer_take(printer);
    size_t first = outcome->facts.count;
    state_value(stating, (Target){text, declared_type(write->at), holder ? holder->depth + 1 : 0}, write->value);
    if (write->guard && outcome->facts.count > first) quantify(stating, write, first);
    if (write->guard) printer_unbind(printer);
    stating->context = context;
    free(text);
    if (!holder) add_target(stating, write, outcome->facts.count == first);
}

static void gather_fields(const Stating *stating, const FreshObject *fresh, const Class *class, FieldValues *values) {
    const Printer *printer = &stating->printer;
    if (class->super) gather_fields(stating, fresh, class->super, values);
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (field->access & ACC_STATIC) continue;
        Expr value = final_field_value(printer, stating->path, fresh, field);
        // A transient field that is still empty is a cache.
        bool is_told = value && !(field->access & ACC_TRANSIENT && expr_is(value, 0));
        if (is_told) VECTOR_PUSH(values->list, (FieldValue){field, value});
        values->has_hidden |= !is_told || !can_name_term(printer->owner, value) ||
                              !can_name_member(printer->owner, field->owner, field->access, field->name);
    }
}

// `holder` is NULL for a constructor's receiver.
static void state_field(Stating *stating, const Target *holder, const Class *class, FieldValue item) {
    Printer *printer = &stating->printer;
    if (holder) {
        bool is_hidden_below = item.field->access & ACC_PRIVATE && type_class(holder->type) != item.field->owner;
        print_holder(printer, is_hidden_below ? (Target){holder->text} : *holder,
                     is_hidden_below ? item.field->owner : class);
        print_text(printer, ".");
        print_member(printer, item.field);
    } else {
        print_field_name(printer, item.field);
    }
    char *text = printer_take(printer);
    state_value(stating, (Target){text, item.field->descriptor, holder ? holder->depth + 1 : 0}, item.value);
    free(text);
}

// The old object from whose same field the value comes, or 0.
static Expr copied_from(const Stating *stating, FieldValue item) {
    Expr read = term_core(item.value);
    if (!term_means(read, MEANS_FIELD) || effects_disturb(&stating->path->effects, read)) return 0;
    Expr source = term_argument(read, 0);
    return item.value == term_field(item.field, source) && !term_is_made(source) ? source : 0;
}

static Expr original_of(const Stating *stating, const FreshObject *fresh, const FieldValues *values) {
    if (!stating->printer.is_brief || values->has_hidden) return 0;
    VECTOR_EACH (item, values->list) {
        Expr source = copied_from(stating, *item);
        size_t count = 0;
        VECTOR_EACH (other, values->list) count += source && copied_from(stating, *other) == source;
        if (count >= FEWEST_GROUPED && type_class(term_type(source)) == fresh->class) return source;
    }
    return 0;
}

static bool is_told_by_construction(const Stating *stating, const FreshObject *fresh, const FieldValues *values) {
    const Printer *printer = &stating->printer;
    if (!fresh->construction || !can_name_term(printer->owner, fresh->construction)) return false;
    bool is_hidden = fresh->class->in_jdk;
    VECTOR_EACH (write, stating->path->effects.writes) {
        if (term_core(write->at.object) != fresh->object) continue;
        if (write->at.observer) return false;
        is_hidden |= !write->at.field || !can_name_field(printer->owner, write->at.field);
    }
    // JML cannot call a constructor, so the fields that it can name say more.
    if (!printer->is_brief) return !values->list.count;
    uint32_t size = 0;
    VECTOR_EACH (item, values->list) size += term_size(item->value) + SIZE_OF_TARGET;
    return is_hidden || (values->list.count >= MANY_FIELDS && term_size(fresh->construction) < size);
}

static void state_contents(Stating *stating, const Target *target, const FreshObject *fresh) {
    VECTOR_EACH (write, stating->path->effects.writes)
        if (term_core(write->at.object) == fresh->object && !write->at.field) state_write(stating, write, target);
}

static void state_instance(Stating *stating, Target target, const FreshObject *fresh) {
    Printer *printer = &stating->printer;
    FieldValues values = {0};
    gather_fields(stating, fresh, fresh->class, &values);
    Expr original = type_class(target.type) == fresh->class ? original_of(stating, fresh, &values) : 0;
    print_text(printer, original ? "\\copy(%s, " : "\\fresh(%s", target.text);
    if (original) print_value(printer, original, 'L', LEVEL_ANY);
    print_text(printer, ")");
    add_fact(stating);
    if (!original && is_told_by_construction(stating, fresh, &values)) {
        state_value(stating, target, fresh->construction);
    } else {
        VECTOR_EACH (item, values.list)
            if (!original || copied_from(stating, *item) != original)
                state_field(stating, &target, fresh->class, *item);
        state_contents(stating, &target, fresh);
    }
    VECTOR_FREE(values.list);
}

static void state_object(Stating *stating, Target target, const FreshObject *fresh) {
    Printer *printer = &stating->printer;
    uint64_t *name = map_slot(&stating->names, fresh->object);
    if (*name) {
        print_text(printer, "%s == %s", target.text, (Symbol)handle_target((Handle)*name));
        add_fact(stating);
        return;
    }
    // A name with a quantifier's variable in it would mean nothing outside.
    if (!printer->bound_count) *name = handle_of(symbol_of(target.text));
    bool is_told = target.depth < DEEPEST_OBJECT && can_name_class(printer->owner, fresh->class);
    if (is_told && !fresh->length) {
        state_instance(stating, target, fresh);
        return;
    }
    print_text(printer, "\\fresh(%s)", target.text);
    add_fact(stating);
    if (!is_told) return;
    print_holder(printer, target, fresh->class);
    print_text(printer, ".length");
    char *length = printer_take(printer);
    state_value(stating, (Target){length, SYMBOL("I")}, fresh->length);
    free(length);
    state_contents(stating, &target, fresh);
}

// A made term stands for any object like it.
static void print_likeness(Stating *stating, const char *target, Expr value) {
    Printer *printer = &stating->printer;
    if (!library_is_value(term_type(value))) {
        print_text(printer, "%s\\alike(%s, ", printer->is_brief ? "" : NOT_JML, target);
    } else if (prove(stating->context, term_not_null(value))) {
        print_text(printer, "%s.equals(", target);
    } else {
        print_type(printer, SYMBOL("Ljava/util/Objects;"));
        print_text(printer, ".equals(%s, ", target);
    }
    print_as_object(printer, value);
    print_text(printer, ")");
}

// Beside ==, Java takes `Optional.empty()` for an Optional<Object>, which it will not compare with an Optional<String>.
static bool has_inferred_type(Expr value) {
    const Method *method = term_means(value, MEANS_CALL) ? term_meaning(value)->method : NULL;
    Symbol signature = method && method->member ? signature_attribute(method->owner, method->member->attributes) : NULL;
    return signature && *signature == '<' && strchr(signature, ')') && strchr(strchr(signature, ')'), '<');
}

static void state_value(Stating *stating, Target target, Expr value) {
    Printer *printer = &stating->printer;
    char type = type_is_reference(*target.type) ? 'L' : *target.type;
    const FreshObject *fresh = effects_fresh(&stating->path->effects, value);
    if (fresh) state_object(stating, target, fresh);
    if (!can_name_term(printer->owner, value)) return;
    if (type == 'Z' && expr_is_constant(value)) {
        print_text(printer, "%s%s", expr_is(value, 0) ? "!" : "", target.text);
    } else if (term_is_made(value) || (type == 'L' && text_ends_with(target.text, "toString()"))) {
        print_likeness(stating, target.text, value);
    } else if (strchr("FD", type) && !printer->is_brief) {
        print_text(printer, "Double.compare(%s, ", target.text); // NaN is not == itself
        print_value(printer, value, type, LEVEL_ANY);
        print_text(printer, ") == 0");
    } else {
        print_text(printer, "%s == %s", target.text, has_inferred_type(value) ? "(Object) " : "");
        if (strchr("BSI", type))
            print_as_number(printer, value, LEVEL_SHIFT);
        else
            print_value(printer, value, type, type == 'Z' ? LEVEL_UNARY : LEVEL_SHIFT);
    }
    if (add_fact(stating)) {
        if (!printer->bound_count)
            stating->outcome->evaluated = expr_and(stating->outcome->evaluated, term_defined(value));
    } else if (type == 'L' && prove(stating->context, term_not_null(value))) {
        print_text(printer, "%s != null", target.text);
        add_fact(stating);
    }
}

static bool is_stored(const Printer *printer, FieldValue item) {
    const Meaning *meaning = term_meaning(term_core(item.value));
    return printer->is_brief && meaning->kind == MEANS_PARAMETER && meaning->name == item.field->name &&
           meaning->type == item.field->descriptor && item.field->owner == printer->owner &&
           item.value == term_widen(term_core(item.value), *meaning->type);
}

static void state_receiver(Stating *stating) {
    Printer *printer = &stating->printer;
    const FreshObject *receiver = stating->path->effects.fresh.items;
    *map_slot(&stating->names, receiver->object) = handle_of(SYMBOL("this"));
    FieldValues values = {0};
    gather_fields(stating, receiver, printer->owner, &values);
    size_t stored = 0;
    VECTOR_EACH (item, values.list) stored += is_stored(printer, *item);
    bool groups = stored >= FEWEST_GROUPED;
    VECTOR_EACH (item, values.list) {
        if (!groups || !is_stored(printer, *item)) continue;
        print_text(printer, printer->text.count ? ", " : "\\stored(");
        print_identifier(printer, item->field->name);
    }
    if (groups) print_text(printer, ")");
    if (groups) add_fact(stating);
    VECTOR_EACH (item, values.list)
        if (!groups || !is_stored(printer, *item)) state_field(stating, NULL, printer->owner, *item);
    VECTOR_FREE(values.list);
}

void outcome_state(const Printer *style, const Contract *contract, const Path *path, Outcome *outcome) {
    const Method *method = contract->record->method;
    *outcome = (Outcome){.evaluated = expr_bool(true)};
    Stating stating = {*style, path, outcome, expr_and(contract->invariant, path->condition)};
    stating.printer.text = (Bytes){0};
    stating.printer.effects = &path->effects;
    if (method->name[0] == '<' && !path->thrown) state_receiver(&stating);
    if (path->result)
        state_value(&stating, (Target){"\\result", type_at(descriptor_result(method->descriptor))}, path->result);
    VECTOR_EACH (write, path->effects.writes)
        if (write_is_visible(write)) state_write(&stating, write, NULL);
    map_free(&stating.names);
}

void outcome_free(Outcome *outcome) {
    strings_free(&outcome->facts);
    strings_free(&outcome->targets);
    VECTOR_FREE(outcome->vague);
}

char *describe_assumed_call(Printer *printer, Expr call) {
    const Method *method = term_meaning(call)->method;
    if (method->name[0] != '<' && can_name_term(printer->owner, call)) {
        print_call(printer, call);
    } else {
        if (method->name[0] == '<') print_text(printer, "new ");
        print_class(printer, method->owner);
        if (method->name[0] != '<') print_text(printer, ".");
        if (method->name[0] != '<') print_identifier(printer, method->name);
        print_text(printer, "(...)");
    }
    return printer_take(printer);
}

void print_provisos(Printer *printer, const Path *path, const char *opening) {
    Printer other = {printer->owner, printer->method, true, true, .shared = printer->is_brief ? printer->shared : NULL};
    Strings calls = {0};
    VECTOR_EACH (call, path->effects.calls) {
        char *text = calls.count < MOST_LISTED_CALLS ? describe_assumed_call(&other, *call) : format_text("others");
        if (strings_contain(&calls, text))
            free(text);
        else
            VECTOR_PUSH(calls, text);
    }
    if (calls.count) print_text(printer, "%s", opening);
    print_list(printer, "if these return: ", &calls, ", ");
    strings_free(&calls);
}

void print_premise(Printer *printer, const Contract *contract, Expr condition) {
    const Purity *forgotten = &any_behaviour;
    const Effects anything = {.forgotten = {&forgotten, 1}};
    if (expr_is(condition, true)) return;
    bool is_old = !contract->is_pure && effects_disturb(&anything, condition);
    if (is_old) print_text(printer, "\\old(");
    print_condition(printer, condition, is_old ? LEVEL_ANY : LEVEL_OR);
    print_text(printer, "%s ==> ", is_old ? ")" : "");
}
