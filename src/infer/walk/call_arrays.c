// The JDK's methods that copy and fill arrays, as writes to ranges.
#include "infer/terms/library.h"
#include "infer/walk/site.h"
#include "runtime/classes/loader.h"

static void write_range(Walker *walker, Expr array, Expr low, Expr high, Expr value) {
    Location at = {NULL, array, walker_range_variable(walker), element_letter(array, 0)};
    // One unknown cannot stand for all the elements.
    walker_write(walker, (Write){at, value, at.index, low, high, expr_bool(true), term_mentions(value, MEANS_UNKNOWN)});
}

static Expr element_at(Walker *walker, Expr array, Expr index) {
    VECTOR_PUSH(walker->reads, (Location){NULL, array, index, element_letter(array, 0)});
    return effects_read(&walker->path.effects, VECTOR_LAST(walker->reads), NULL);
}

static Expr copy_of(Walker *walker, Expr array, Expr length) {
    Effects *effects = &walker->path.effects;
    Expr old_length = effects_length(effects, array);
    Expr value = element_at(walker, array, walker_range_variable(walker));
    Expr copy = effects_allocate_like(effects, array, length);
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
    Expr source =
        expr_binary(EXPR_ADD, walker_range_variable(walker), expr_binary(EXPR_SUBTRACT, from_start, to_start));
    write_range(walker, to, to_start, expr_binary(EXPR_ADD, to_start, count), element_at(walker, from, source));
}

static bool is_method(const Method *method, const char *owner, const char *name) {
    return strcmp(method->name, name) == 0 && strcmp(method->owner->name, owner) == 0;
}

bool call_arrays(Site *site) {
    Walker *walker = site->walker;
    const Activation *activation = site->activation;
    const Method *method = site->method;
    const Expr *arguments = site->arguments;
    Effects *effects = &walker->path.effects;
    unsigned slots = descriptor_parameter_slots(method->descriptor);
    if (is_method(method, "java/lang/String", "toCharArray")) {
        Expr length = library_string_length(arguments[0]);
        site->result = effects_allocate(effects, CLASS("[C"), length);
        write_range(walker, site->result, expr_int(0), length,
                    library_char_at(arguments[0], walker_range_variable(walker)));
        return true;
    }
    Expr array = arguments[method->access & ACC_STATIC && slots];
    char type = element_letter(array, 0);
    if (!type || !type_class(term_type(array))) return false;
    if (is_method(method, "java/lang/Object", "clone")) {
        site->result = copy_of(walker, array, effects_length(effects, array));
    } else if (is_method(method, "java/lang/System", "arraycopy") && term_type(array) == term_type(arguments[3])) {
        copy_elements(walker, activation, arguments);
    } else if (is_method(method, "java/util/Arrays", "fill") && slots <= 3) {
        if (site_check(site, term_not_null(array), NULL_POINTER))
            write_range(walker, array, expr_int(0), effects_length(effects, array), arguments[2]);
    } else if (is_method(method, "java/util/Arrays", "copyOf") && slots == 2) {
        Expr is_size = term_at_most(expr_int(0), arguments[2]);
        // With both arguments bad, the exception depends on the JDK's release.
        if (!walker_decide(walker, expr_or(term_not_null(array), is_size))) return false;
        if (site_check(site, term_not_null(array), NULL_POINTER) &&
            walker_check(walker, activation, is_size, NEGATIVE_SIZE))
            site->result = copy_of(walker, array, arguments[2]);
    } else {
        return false;
    }
    return true;
}
