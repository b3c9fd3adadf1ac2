// Follows a reference term back to where its object comes from.
#include "infer/terms/objects.h"

#include "infer/code/origins.h"

Class *term_exact_class(Expr object) {
    Class *declared = type_class(term_type(object));
    if (declared && declared->access & ACC_FINAL && !declared->element) return declared;
    object = term_core(object);
    const Meaning *meaning = term_meaning(object);
    switch (meaning->kind) {
    case MEANS_FRESH:
        return term_may_be_of_subclass(object) || class_is_interface(meaning->class) ? NULL : meaning->class;
    case MEANS_CALL: return meaning->method->name[0] == '<' ? meaning->method->owner : NULL;
    case MEANS_STATIC:
    case MEANS_FIELD: return term_type(object) ? field_origin(meaning->field) : NULL;
    default: return NULL;
    }
}

static ArgumentType argument_type(Expr argument) {
    Class *exact = term_exact_class(argument);
    Class *class = exact ? exact : type_class(term_type(argument));
    // A model stands for an object of some class of the JDK's.
    if (class && class_is_model(class)) return (ArgumentType){0};
    return (ArgumentType){class, exact != NULL, class ? term_meaning(term_core(argument))->field : NULL};
}

const Purity *purity_with(const Method *method, const Expr *arguments, size_t count) {
    ArgumentType types[EXPR_MOST_ARGUMENTS];
    for (size_t i = 0; i < count; i++) types[i] = argument_type(arguments[i]);
    return purity_of_call(method, types);
}

const Purity *term_purity(Expr call) {
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(call, arguments);
    return purity_with(term_meaning(call)->method, arguments, count);
}

static bool is_made_but(Expr object, Expr accumulator);

// The array that holds a collection's items is new, but they are not; nor are those of a map's keys or values.
static bool has_made_items(Expr holder, Expr accumulator) {
    holder = term_core(holder);
    bool passes_on = term_calls(holder, "java/util/", "toArray") || term_calls(holder, "java/util/", "keySet") ||
                     term_calls(holder, "java/util/", "values");
    return passes_on ? has_made_items(term_argument(holder, 0), accumulator) : is_made_but(holder, accumulator);
}

static bool is_made_call(Expr call, Expr accumulator) {
    if (term_meaning(call)->method->name[0] == '<' || term_purity(call)->makes_result) return true;
    for (Expr link = expr_operand(call, 0); link; link = expr_operand(link, 1))
        if (is_made_but(expr_operand(link, 0), accumulator)) return true;
    return false;
}

static bool is_made_but(Expr object, Expr accumulator) {
    const Class *class = type_class(term_type(object));
    object = term_core(object);
    if (!term_type(object) || object == accumulator) return false;
    if (class && (class->access & ACC_ENUM || class->name == SYMBOL("java/lang/Class"))) return false;
    if (expr_op(object) == EXPR_ITE)
        return is_made_but(expr_operand(object, 1), accumulator) || is_made_but(expr_operand(object, 2), accumulator);
    switch (term_meaning(object)->kind) {
    case MEANS_CALL: return is_made_call(object, accumulator);
    case MEANS_FIELD: return is_made_but(term_argument(object, 0), accumulator);
    case MEANS_ELEMENT: return has_made_items(term_argument(object, 0), accumulator);
    case MEANS_FOLD:
        return is_made_but(term_argument(object, PART_START), accumulator) ||
               is_made_but(term_argument(object, PART_BODY), term_argument(object, PART_ACCUMULATOR));
    case MEANS_BOUND: // a loop's variable may hold anything
    case MEANS_CONCAT:
    case MEANS_ARRAY: return true;
    default: return false;
    }
}

bool term_is_made(Expr object) { return is_made_but(object, 0); }

bool terms_share_made(Expr first, Expr second) {
    if (!term_is_made(first) || !term_is_made(second)) return false;
    Exprs parts = {0};
    expr_collect(&first, 1, &parts);
    bool shares = false;
    VECTOR_EACH (part, parts) shares = shares || (term_is_made(*part) && expr_contains(second, *part));
    VECTOR_FREE(parts);
    return shares;
}
