// Fields, arrays, constants, allocation and type tests, on terms; and the library methods that are of their kind.
#include "infer/terms/library.h"
#include "infer/walk/walker.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/access.h"

#define NULL_POINTER "java/lang/NullPointerException"
#define NEGATIVE_SIZE "java/lang/NegativeArraySizeException"
#define OUT_OF_BOUNDS "java/lang/ArrayIndexOutOfBoundsException"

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

static Expr is_instance(Expr object, Class *class) {
    Class *declared = type_class(term_type(object));
    if (expr_is(object, 0) || (declared && class_is_subtype(declared, class))) return term_not_null(object);
    if (term_means(object, MEANS_FRESH)) return expr_bool(false);
    return term_make((Meaning){MEANS_INSTANCE, .type = SYMBOL("Z"), .class = class}, (Expr[]){term_core(object)}, 1);
}

static void cast(Walker *walker, Activation *activation, const Instruction *at, Class *class) {
    Expr object = term_as(activation->registers[at->b], SORT_INT);
    Expr fits = term_implies(term_not_null(object), is_instance(object, class));
    if (expr_is(fits, true) || !walker_check(walker, activation, fits, "java/lang/ClassCastException")) return;
    Meaning meaning = {MEANS_CAST, .type = class_descriptor(class), .class = class};
    activation->registers[at->b] = term_make(meaning, (Expr[]){term_core(object)}, 1);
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
    case OP_CHECKCAST: cast(walker, activation, at, class); break;
    case OP_INSTANCEOF: registers[at->a] = expr_as_bits(is_instance(term_as(registers[at->b], SORT_INT), class)); break;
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

// Each use has a variable of its own, since an earlier copy may be what this one reads.
static Expr range_variable(const Walker *walker) {
    return term_make((Meaning){MEANS_BOUND, .type = SYMBOL("I"), .number = walker->steps}, NULL, 0);
}

static void write_range(Walker *walker, Expr array, Expr low, Expr high, Expr value) {
    Location at = {NULL, array, range_variable(walker), element_letter(array, 0)};
    walker_write(walker, (Write){at, value, low, high, expr_bool(true)});
}

static Expr element_at(Walker *walker, Expr array, Expr index) {
    VECTOR_PUSH(walker->reads, (Location){NULL, array, index, element_letter(array, 0)});
    return effects_read(&walker->path.effects, VECTOR_LAST(walker->reads), NULL);
}

static Expr copy_of(Walker *walker, Expr array, Expr length) {
    Effects *effects = &walker->path.effects;
    Expr old_length = effects_length(effects, array);
    Expr value = element_at(walker, array, range_variable(walker));
    Expr copy = effects_allocate(effects, type_class(term_type(array)), length);
    write_range(walker, copy, expr_int(0), expr_ite(term_less(length, old_length), length, old_length), value);
    return copy;
}

static Expr fits_in(const Walker *walker, Expr array, Expr start, Expr count) {
    Expr room = expr_binary(EXPR_SUBTRACT, effects_length(&walker->path.effects, array), count);
    return expr_and(term_at_most(expr_int(0), start), term_at_most(start, room));
}

static void copy_elements(Walker *walker, const Activation *activation, const Expr *arguments) {
    Expr from = arguments[1], from_start = arguments[2], to = arguments[3], to_start = arguments[4],
         count = arguments[5];
    if (!walker_check(walker, activation, expr_and(term_not_null(from), term_not_null(to)), NULL_POINTER)) return;
    Expr fits = expr_and(expr_and(term_at_most(expr_int(0), count), fits_in(walker, from, from_start, count)),
                         fits_in(walker, to, to_start, count));
    if (!walker_check(walker, activation, fits, OUT_OF_BOUNDS)) return;
    Expr source = expr_binary(EXPR_ADD, range_variable(walker), expr_binary(EXPR_SUBTRACT, from_start, to_start));
    write_range(walker, to, to_start, expr_binary(EXPR_ADD, to_start, count), element_at(walker, from, source));
}

static bool is_method(const Method *method, const char *owner, const char *name) {
    return strcmp(method->name, name) == 0 && strcmp(method->owner->name, owner) == 0;
}

static bool model_array_method(Walker *walker, const Activation *activation, const Method *method,
                               const Expr *arguments, Expr *result) {
    Effects *effects = &walker->path.effects;
    unsigned slots = descriptor_parameter_slots(method->descriptor);
    Expr array = arguments[method->access & ACC_STATIC && slots];
    char type = element_letter(array, 0);
    if (!type || effects->elements_unknown || !type_class(term_type(array))) return false;
    if (is_method(method, "java/lang/Object", "clone")) {
        *result = copy_of(walker, array, effects_length(effects, array));
    } else if (is_method(method, "java/lang/System", "arraycopy") && term_type(array) == term_type(arguments[3])) {
        copy_elements(walker, activation, arguments);
    } else if (is_method(method, "java/util/Arrays", "fill") && slots <= 3) {
        if (check_exists(walker, activation, array))
            write_range(walker, array, expr_int(0), effects_length(effects, array), arguments[2]);
    } else if (is_method(method, "java/util/Arrays", "copyOf") && slots == 2) {
        Expr is_size = term_at_most(expr_int(0), arguments[2]);
        // With both arguments bad, the exception depends on the JDK's release.
        if (!walker_decide(walker, expr_or(term_not_null(array), is_size))) return false;
        if (check_exists(walker, activation, array) && walker_check(walker, activation, is_size, NEGATIVE_SIZE))
            *result = copy_of(walker, array, arguments[2]);
    } else {
        return false;
    }
    return true;
}

static Expr unboxed(const Method *method, Expr box) {
    const Method *maker = term_means(term_core(box), MEANS_CALL) ? term_meaning(term_core(box))->method : NULL;
    bool is_inverse = maker && maker->owner == method->owner && maker->name == SYMBOL("valueOf") &&
                      strstr(method->name, "Value") && library_is_value(class_descriptor(method->owner)) &&
                      !type_is_reference(maker->descriptor[1]) && maker->descriptor[1] == method->descriptor[2];
    return is_inverse ? term_argument(term_core(box), 1) : 0;
}

bool walk_model(Walker *walker, Activation *activation, const Method *method, const Expr *arguments, Expr *result) {
    if (!method->owner->in_jdk) return false;
    if (is_method(method, "java/util/Objects", "requireNonNull")) {
        if (check_exists(walker, activation, arguments[1]))
            *result = arguments[1];
        else if (strstr(method->descriptor, "Supplier")) // which words the message
            VECTOR_PUSH(walker->path.effects.calls, term_outcome(method, arguments, 3));
    } else if (is_method(method, "java/lang/String", "toCharArray")) {
        Expr length = library_string_length(arguments[0]);
        *result = effects_allocate(&walker->path.effects, CLASS("[C"), length);
        write_range(walker, *result, expr_int(0), length, library_char_at(arguments[0], range_variable(walker)));
    } else if (unboxed(method, arguments[0])) {
        *result = unboxed(method, arguments[0]);
    } else {
        return model_array_method(walker, activation, method, arguments, result);
    }
    return true;
}
