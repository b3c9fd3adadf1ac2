// Writes calls, with the casts and the boxing that their overloads need.
#include "base/files.h"
#include "infer/code/instructions.h"
#include "infer/describe/jml_rules.h"
#include "infer/describe/shared_terms.h"
#include "infer/terms/access.h"
#include "infer/terms/generics.h"
#include "infer/terms/library.h"

#define BOXES                                                                                                \
    "java/lang/Integer java/lang/Long java/lang/Short java/lang/Byte java/lang/Character java/lang/Boolean " \
    "java/lang/Float java/lang/Double"

void printer_note_call(Printer *printer, const Method *method) {
    if (!printer->is_jml || printer->is_brief || !printer->method) return;
    if (!jml_may_call(printer->owner, method))
        print_text(printer, NOT_JML);
    else if (printer->callees && !method->owner->in_jdk)
        VECTOR_PUSH(*printer->callees, method);
}

// The type that the class boxes, or 0.
static char boxed_type(const Class *class) {
    const Field *value = matches_any(BOXES, class->name) ? class_declared_field(class, SYMBOL("value"), NULL) : NULL;
    return value ? value->descriptor[0] : 0;
}

// The type that Java would unbox the reference to, or 0.
static char unboxes_to(Expr value) {
    if (expr_op(value) == EXPR_ITE) {
        char then = unboxes_to(expr_operand(value, 1));
        char otherwise = unboxes_to(expr_operand(value, 2));
        return !then ? otherwise : !otherwise || then == otherwise ? then : 0;
    }
    const Class *class = type_class(generic_source_type(value));
    return class ? boxed_type(class) : 0;
}

bool choice_would_unbox(Expr choice) {
    char then = unboxes_to(expr_operand(choice, 1));
    char otherwise = unboxes_to(expr_operand(choice, 2));
    return then && otherwise && then != otherwise;
}

// The primitive that the term boxes, or 0. Sets its type.
static Expr inside_box(Expr term, char *type) {
    if (expr_op(term) == EXPR_ITE) {
        char other = 0;
        Expr then = inside_box(expr_operand(term, 1), type);
        Expr otherwise = inside_box(expr_operand(term, 2), &other);
        return then && otherwise && other == *type ? expr_ite(expr_operand(term, 0), then, otherwise) : 0;
    }
    if (!term_calls(term, "java/lang/", "valueOf")) return 0;
    const Method *method = term_meaning(term)->method;
    *type = boxed_type(method->owner);
    return *type == method->descriptor[1] ? term_argument(term, 1) : 0;
}

void print_as_object(Printer *printer, Expr value) {
    char type = 0;
    Expr primitive = printer->is_brief ? inside_box(value, &type) : 0;
    print_value(printer, primitive ? primitive : value, primitive ? type : 'L', LEVEL_ANY);
}

Expr unboxed_object(const Printer *printer, Expr value) {
    Expr call = term_core(value);
    if (!printer->is_brief || !term_calls(call, "java/lang/", "*Value")) return 0;
    const Method *method = term_meaning(call)->method;
    char type = *descriptor_result(method->descriptor);
    bool is_plain = type == boxed_type(method->owner) && value == term_widen(call, type);
    return is_plain && type_class(term_type(term_argument(call, 0))) == method->owner ? term_argument(call, 0) : 0;
}

void print_as_number(Printer *printer, Expr value, Level level) {
    Expr box = unboxed_object(printer, value);
    if (box)
        print_value(printer, box, 'L', level);
    else
        print_operand(printer, value, level);
}

static bool has_overload_in(const Class *class, const Method *method) {
    for (const Method *other = class->methods; other < class->methods + class->method_count; other++)
        if (other->name == method->name && other->descriptor != method->descriptor &&
            argument_count(other->descriptor) == argument_count(method->descriptor) && !(other->access & ACC_SYNTHETIC))
            return true;
    return false;
}

static bool is_overloaded(const Class *searched, const Method *method) {
    for (uint16_t i = 0; i < searched->all_interface_count; i++)
        if (has_overload_in(searched->all_interfaces[i], method)) return true;
    for (const Class *class = searched; class; class = class->super)
        if (has_overload_in(class, method)) return true;
    return method->access & ACC_VARARGS;
}

// The type of parameter `index`, from 1, or NULL if the method has another number of them.
static Symbol parameter_at(const Method *method, unsigned index, unsigned count) {
    Symbol found = NULL;
    unsigned seen = 0;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        if (++seen == index) found = type_at(type);
    return seen == count ? found : NULL;
}

// Whether Java converts without boxing. `from` is NULL for null; a class that is not loaded gives `if_unknown`.
static bool widens(Symbol from, Symbol to, bool if_unknown) {
    static const char order[] = "BSIJFD";
    if (from == to) return true;
    if (!from || type_is_reference(*from) != type_is_reference(*to)) return !from && type_is_reference(*to);
    if (!type_is_reference(*from)) {
        const char *start = strchr(order, *from == 'C' ? 'I' : *from);
        return start && strchr(start, *to);
    }
    Class *class = type_class(from);
    return class ? type_class(to) && class_is_subtype(class, type_class(to)) : if_unknown;
}

typedef struct {
    const Method *method;
    const Class *searched; // for its overloads
    unsigned index, count;
} Parameter;

static bool has_rival_in(const Class *class, const Parameter *parameter, Symbol given) {
    Symbol wanted = parameter_at(parameter->method, parameter->index, parameter->count);
    for (const Method *other = class->methods; other < class->methods + class->method_count; other++) {
        if (other->name != parameter->method->name || other->access & ACC_SYNTHETIC) continue;
        Symbol taken = parameter_at(other, parameter->index, parameter->count);
        if (taken && widens(given, taken, true) && !widens(wanted, taken, false)) return true;
    }
    return false;
}

// Whether an argument of the given type could choose another overload.
static bool has_rival(const Parameter *parameter, Symbol given) {
    bool has_one = parameter->method->access & ACC_VARARGS && !given;
    for (uint16_t i = 0; i < parameter->searched->all_interface_count; i++)
        has_one = has_one || has_rival_in(parameter->searched->all_interfaces[i], parameter, given);
    for (const Class *class = parameter->searched; class; class = class->super)
        has_one = has_one || has_rival_in(class, parameter, given);
    return has_one;
}

// The report leaves to Java the boxing and widening that can go only one way. False if there is none.
static bool print_converted(Printer *printer, const Parameter *parameter, Expr argument, Symbol wanted) {
    char type = 0;
    Expr plain = type_is_reference(*wanted) ? inside_box(argument, &type) : 0;
    if (plain && has_rival(parameter, term_type(argument))) return false;
    Expr core = term_core(argument);
    if (!plain && strchr("IJ", *wanted) && core != argument && expr_sort(core) != SORT_BOOL) {
        type = expr_sort(core) == SORT_INT ? 'I' : term_meaning(core)->type ? *term_meaning(core)->type : 0;
        bool keeps_value = type && (expr_op(argument) == EXPR_ZERO_EXTEND) == (type == 'C');
        plain = keeps_value ? term_widen(core, type) : 0;
    }
    if (!plain || has_rival(parameter, symbol_of_bytes(&type, 1))) return false;
    print_value(printer, plain, type, LEVEL_ANY);
    return true;
}

static void print_argument(Printer *printer, const Parameter *parameter, Expr argument) {
    Symbol wanted = parameter_at(parameter->method, parameter->index, parameter->count);
    if (printer->is_brief && print_converted(printer, parameter, argument, wanted)) return;
    Symbol given = generic_source_type(argument);
    bool needs_cast =
        type_is_reference(*wanted) && given != wanted && is_overloaded(parameter->searched, parameter->method);
    if (needs_cast && (printer->is_jml || term_type(argument) == wanted ||
                       !is_overloaded(parameter->method->owner, parameter->method)))
        needs_cast = !widens(given, wanted, false) || has_rival(parameter, given);
    if (needs_cast) {
        print_text(printer, "(");
        print_type(printer, wanted);
        print_text(printer, ") ");
    }
    print_value(printer, argument, *wanted, needs_cast ? LEVEL_UNARY : LEVEL_ANY);
}

void print_call(Printer *printer, Expr term) {
    const Method *method = term_meaning(term)->method;
    Expr arguments[EXPR_MOST_ARGUMENTS];
    unsigned count = (unsigned)term_arguments(term, arguments) - 1;
    Expr receiver = arguments[0];
    printer_note_call(printer, method);
    if (method->name[0] == '<') {
        print_text(printer, "new ");
        print_class(printer, method->owner);
    } else if (method->access & ACC_STATIC) {
        if (method->owner != printer->owner) print_class(printer, method->owner);
        if (method->owner != printer->owner) print_text(printer, ".");
    } else if (!term_means(receiver, MEANS_THIS) || (method->access & ACC_PRIVATE && method->owner != printer->owner)) {
        // The body of an enum's constant has no name, and overrides a method of a class that has.
        Class *owner = method->owner;
        while (owner->super && !can_name_class(printer->owner, owner)) owner = owner->super;
        print_receiver(printer, receiver, owner, method->access & ACC_PRIVATE);
    }
    if (method->name[0] != '<') print_identifier(printer, method->name);
    print_text(printer, "(");
    Class *class = type_class(generic_source_type(receiver));
    Parameter parameter = {method, class && class_is_subtype(class, method->owner) ? class : method->owner, 1, count};
    for (; parameter.index <= count; parameter.index++) {
        if (parameter.index > 1) print_text(printer, ", ");
        print_argument(printer, &parameter, arguments[parameter.index]);
    }
    print_text(printer, ")");
}

void print_observation(Printer *printer, Location at) {
    printer_note_call(printer, at.observer);
    print_text(printer, "%s(", at.observer->name);
    if (at.index) print_value(printer, at.index, at.observer->descriptor[1], LEVEL_ANY);
    print_text(printer, ")");
}

void print_attempt(Printer *printer, Expr outcome) {
    const Method *method = term_meaning(outcome)->method;
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(outcome, arguments);
    if (method->name[0] != '<' && *descriptor_result(method->descriptor) == 'V')
        print_call(printer, outcome);
    else
        print_name(printer, term_core(term_call(method, arguments, count)), LEVEL_ANY);
}

void print_outcome_test(Printer *printer, Expr outcome, const Class *thrown, bool is_negated, Level level) {
    const Effects *effects = printer->effects;
    bool is_old = effects && effects_disturb(effects, outcome);
    bool is_open = is_negated && print_open(printer, LEVEL_UNARY, level);
    print_text(printer, "%s%s", is_negated ? "!" : "", is_old ? "\\old(" : "");
    printer->effects = NULL;
    if (printer->is_jml) {
        print_text(printer, "%s%s", printer->is_brief ? "" : NOT_JML, thrown ? "\\throws(" : "\\returns(");
        if (thrown) print_class(printer, thrown);
        if (thrown) print_text(printer, ", ");
        print_attempt(printer, outcome);
        print_text(printer, ")");
    } else {
        print_text(printer, "((java.util.function.BooleanSupplier) () -> { try { ");
        print_call(printer, outcome);
        print_text(printer, "; return %s; } catch (Throwable $t) { return ", thrown ? "false" : "true");
        if (thrown) print_text(printer, "$t.getClass().getName().equals(");
        if (thrown) print_string(printer, class_java_name(thrown), strchr(class_java_name(thrown), 0));
        print_text(printer, "%s; } }).getAsBoolean()", thrown ? ")" : "false");
    }
    printer->effects = effects;
    print_close(printer, is_old);
    print_close(printer, is_open);
}
