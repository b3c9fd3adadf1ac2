// Fields, arrays, constants, allocation and type tests, on terms.
#include "base/files.h"
#include "infer/terms/generics.h"
#include "infer/terms/library.h"
#include "infer/walk/walker.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/access.h"

static bool check_exists(Walker *walker, const Activation *activation, Expr object) {
    return walker_check(walker, activation, term_not_null(object), NULL_POINTER);
}

char element_letter(Expr array, char otherwise) {
    Symbol type = term_type(array);
    if (!type || type[0] != '[') return otherwise;
    return type_is_reference(type[1]) ? 'L' : type[1];
}

static void transfer(Walker *walker, Location at, Expr *value, bool is_write) {
    Oracle oracle = walker_oracle(walker);
    if (!is_write && !at.field) VECTOR_PUSH(walker->reads, at);
    if (is_write)
        walker_write(walker, (Write){at, term_as(*value, register_sort(at.type))});
    else
        *value = effects_read(&walker->path.effects, at, &oracle);
}

static bool is_switch_table(Expr array) {
    const Field *field = term_means(array, MEANS_STATIC) ? term_meaning(array)->field : NULL;
    return field && field->access & ACC_SYNTHETIC && strstr(field->name, "$SwitchMap$");
}

static void access_element(Walker *walker, Activation *activation, const Instruction *at) {
    Expr array = term_as(activation->registers[at->b], SORT_INT);
    Expr index = term_as(activation->registers[at->c], SORT_INT);
    if (is_switch_table(array) && at->op == OP_IALOAD) {
        activation->registers[at->a] = term_element(array, index, 'I');
        return;
    }
    if (!check_exists(walker, activation, array)) return;
    Expr is_inside = term_within(index, expr_int(0), effects_length(&walker->path.effects, array));
    if (!walker_check(walker, activation, is_inside, OUT_OF_BOUNDS)) return;
    char type = element_letter(array, 0);
    if (!type)
        walker_give_up(walker, "an array's type is unknown");
    else
        transfer(walker, (Location){NULL, array, index, type}, &activation->registers[at->a],
                 opcode_has(at->op, STORES_A));
}

static void access_field(Walker *walker, Activation *activation, const Instruction *at) {
    const Field *field = field_named_by(activation->method, at);
    Expr *value = &activation->registers[at->a];
    if (!field) {
        walker_give_up(walker, "a class is missing");
    } else if (at->op == OP_GETSTATIC && field->name == SYMBOL("$assertionsDisabled")) {
        *value = expr_int(0);
    } else if (opcode_has(at->op, USES_STATIC)) {
        transfer(walker, field_location(field, 0), value, at->op == OP_PUTSTATIC);
    } else {
        Expr object = term_as(activation->registers[at->b], SORT_INT);
        if (check_exists(walker, activation, object))
            transfer(walker, field_location(field, object), value, at->op == OP_PUTFIELD);
    }
}

// The real class of a lambda, an iterator or a stream is not known, except to the models.
static Expr is_instance(Walker *walker, const Activation *activation, Expr object, Class *class) {
    const FreshObject *fresh = effects_fresh(&walker->path.effects, object);
    bool is_stand_in = fresh && (fresh->lambda || class_is_model(fresh->class));
    if (!is_stand_in || class_is_model(class) || class_is_subtype(fresh->class, class))
        return term_instance(object, class);
    if (!text_starts_with(class->name, "java/util/stream/") || !class_is_model(activation->method->owner))
        walker_give_up(walker, "it tests the class of a lambda, an iterator or a stream");
    return expr_bool(true);
}

Expr walker_cast(Walker *walker, const Activation *activation, Expr object, Class *class) {
    Class *declared = type_class(term_type(object));
    if (expr_is(object, 0) || (declared && class_is_subtype(declared, class))) return object;
    CastKind kind = generic_cast_kind(object, class);
    Expr fits = kind == CAST_CHECKED
                    ? term_implies(term_not_null(object), is_instance(walker, activation, object, class))
                    : expr_bool(true);
    if (!walker_check(walker, activation, fits, "java/lang/ClassCastException")) return object;
    return effects_fresh(&walker->path.effects, object) && !term_may_be_of_subclass(term_core(object))
               ? object
               : term_cast(object, class, kind);
}

static void make_array(Walker *walker, Activation *activation, const Instruction *at, Class *element) {
    Expr length = term_as(activation->registers[at->b], SORT_INT);
    if (walker_check(walker, activation, term_at_most(expr_int(0), length), NEGATIVE_SIZE))
        activation->registers[at->a] = effects_allocate(&walker->path.effects, loader_array_of(element), length);
}

static Class *named_class(const Method *method, uint16_t index) {
    Symbol name = method->owner->file->constants[index].text;
    return name[0] == '[' ? type_class(name) : loader_peek(method->owner, name);
}

static void use_class(Walker *walker, Activation *activation, const Instruction *at) {
    Expr *registers = activation->registers;
    Class *class = named_class(activation->method, at->c);
    if (!class) {
        walker_give_up(walker, "a class is missing");
        return;
    }
    switch (at->op) {
    case OP_LDC:
        registers[at->a] =
            term_make((Meaning){MEANS_CLASS, .type = SYMBOL("Ljava/lang/Class;"), .class = class}, NULL, 0);
        break;
    case OP_NEW: registers[at->a] = effects_allocate(&walker->path.effects, class, 0); break;
    case OP_ANEWARRAY: make_array(walker, activation, at, class); break;
    case OP_CHECKCAST:
        registers[at->b] = walker_cast(walker, activation, term_as(registers[at->b], SORT_INT), class);
        break;
    case OP_INSTANCEOF:
        registers[at->a] = expr_as_bits(is_instance(walker, activation, term_as(registers[at->b], SORT_INT), class));
        break;
    default: walker_give_up(walker, "it makes an array of several dimensions");
    }
}

void walk_memory(Walker *walker, Activation *activation, const Instruction *at) {
    Expr *registers = activation->registers;
    const Constant *constants = activation->method->owner->file->constants;
    if (opcode_has(at->op, USES_ELEMENT)) {
        access_element(walker, activation, at);
    } else if (at->op == OP_ARRAY_LENGTH || at->op == OP_MONITOR_ENTER || at->op == OP_MONITOR_EXIT) {
        Expr object = term_as(registers[at->b], SORT_INT);
        if (check_exists(walker, activation, object) && at->op == OP_ARRAY_LENGTH)
            registers[at->a] = effects_length(&walker->path.effects, object);
    } else if (opcode_has(at->op, USES_FIELD | USES_STATIC)) {
        access_field(walker, activation, at);
    } else if (at->op == OP_NEWARRAY) {
        make_array(walker, activation, at, loader_primitive((char)at->c));
    } else if (at->op == OP_LDC && constants[at->c].tag == CONSTANT_STRING) {
        registers[at->a] = library_literal(constants[at->c].text);
    } else if (at->op == OP_LDC && constants[at->c].tag != CONSTANT_CLASS) {
        walker_give_up(walker, "it loads a dynamic constant");
    } else {
        use_class(walker, activation, at);
    }
}
