// Models of boxing and of floating-point functions.
#include "shadow/models.h"

#include "runtime/classes/initialise.h"

#include <math.h>

static NativeStatus return_value(Call *call, Expr *result, Value value) {
    *result = value.term;
    return return_long(call, (int64_t)value.bits);
}

static NativeStatus same_bits(Call *call, Expr *result) { return return_value(call, result, argument_value(call, 0)); }

static double double_at(const uint64_t *arguments, unsigned index) {
    return number_of_bits(SORT_DOUBLE, arguments[index]);
}

// Java's pow differs from C's only where C's gives 1 for a base of 1 or -1.
static double java_pow(double base, double exponent) {
    return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
}

#define ONE_ARGUMENT(X) \
    X(sin)              \
    X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(exp) X(expm1) X(log) X(log10) X(log1p) X(cbrt)
#define DEFINE_ONE(name)                                                   \
    static uint64_t host_##name(const uint64_t *arguments) {               \
        return bits_of_number(SORT_DOUBLE, name(double_at(arguments, 0))); \
    }
#define DEFINE_TWO(name)                                                                            \
    static uint64_t host_##name(const uint64_t *arguments) {                                        \
        return bits_of_number(SORT_DOUBLE, name(double_at(arguments, 0), double_at(arguments, 1))); \
    }
ONE_ARGUMENT(DEFINE_ONE)
DEFINE_TWO(java_pow)
DEFINE_TWO(atan2)
DEFINE_TWO(hypot)
DEFINE_TWO(remainder)

#define FUNCTION_ROW(name) {#name, host_##name},
static const struct {
    const char *name;
    ExprFunction function;
} functions[] = {{"pow", host_java_pow},
                 {"atan2", host_atan2},
                 {"hypot", host_hypot},
                 {"IEEEremainder", host_remainder},
                 ONE_ARGUMENT(FUNCTION_ROW)};

static const struct {
    const char *name;
    ExprOp op;
    double (*function)(double);
} exact_functions[] = {{"sqrt", EXPR_SQUARE_ROOT, sqrt},
                       {"floor", EXPR_FLOOR, floor},
                       {"ceil", EXPR_CEILING, ceil},
                       {"rint", EXPR_RINT, rint}};

// No solver knows the transcendental functions, but local search can climb them. They are the host's, which may
// differ from Java's in the last bit.
static NativeStatus strict_math(Call *call, Expr *result) {
    size_t count = call->method->argument_slots == 4 ? 2 : 1;
    if (!argument_term(call, 0) && (count == 1 || !argument_term(call, 2))) return NATIVE_DECLINED;
    Expr terms[2] = {0};
    uint64_t values[2] = {0};
    for (unsigned i = 0; i < count; i++) {
        terms[i] = expr_as_float(value_term(argument_value(call, 2 * i), SORT_DOUBLE));
        values[i] = call->arguments[2 * i];
    }
    for (size_t i = 0; i < COUNT_OF(exact_functions); i++) {
        if (strcmp(call->method->name, exact_functions[i].name) != 0) continue;
        Slot bits = bits_of_number(SORT_DOUBLE, exact_functions[i].function(double_at(values, 0)));
        return return_value(call, result, (Value){bits, expr_unary(exact_functions[i].op, terms[0])});
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(call->method->name, functions[i].name) != 0) continue;
        uint32_t declared = expr_declare(symbol_format("StrictMath.%s", functions[i].name), SORT_DOUBLE);
        expr_declaration(declared)->function = functions[i].function;
        return return_value(call, result, (Value){functions[i].function(values), expr_apply(declared, terms, count)});
    }
    return NATIVE_DECLINED;
}

static Field *box_field(const Class *class) { return class_declared_field(class, SYMBOL("value"), NULL); }

// valueOf would branch to a cache of shared objects, which must not get terms. So the box is always a new one, with a
// note that it stands for the cached one whenever its value has one.
static NativeStatus box(Call *call, Expr *result) {
    Class *class = call->method->owner;
    Value value = argument_value(call, 0);
    if (!shadow_of(value.term) || !class_is_ready(class)) return NATIVE_DECLINED;
    const Field *field = box_field(class);
    Ref object = object_new(class);
    access_store(object, field->offset, field->descriptor[0], value.bits);
    shadow_store(object + field->offset, field->descriptor[0], value.term);
    shadow_set_note(object, value.term);
    return return_value(call, result, (Value){object, 0});
}

bool shadow_stands_for_cached_box(Ref object) {
    if (shadow_note(object) && class_of(object) == CLASS("java/lang/String")) return stands_for_interned(object);
    return shadow_note(object) && !object_is_instance(object, CLASS("java/lang/Throwable"));
}

void doubt_identity(Thread *thread, Ref first, Ref second) {
    if (first && second && first != second && class_of(first) == class_of(second) &&
        (shadow_stands_for_cached_box(first) || shadow_stands_for_cached_box(second)))
        shadow_inexact(thread, "the identity of a symbolic box or of interned text was asked for");
}

static bool is_in_cache(Ref object) {
    const char *name = class_of(object)->name;
    const Class *cache = loader_known_class(symbol_format("%s$%sCache", name, strrchr(name, '/') + 1));
    Ref boxes = get_reference(cache->statics, class_declared_field(cache, SYMBOL("cache"), NULL)->offset);
    for (int32_t i = 0; boxes && i < array_length(boxes); i++)
        if (array_reference(boxes, i) == object) return true;
    return false;
}

static bool boxes_are_same(Thread *thread, Ref first, Ref second) {
    if (!shadow_stands_for_cached_box(first) || !second || class_of(first) != class_of(second)) return false;
    if (!shadow_note(second) && !is_in_cache(second)) return false;
    const Field *field = box_field(class_of(first));
    Sort sort = field->descriptor[0] == 'J' ? SORT_LONG : SORT_INT;
    Value one = shadow_value_at(first + field->offset, field->descriptor[0]);
    Value other = shadow_value_at(second + field->offset, field->descriptor[0]);
    Expr is_cached = expr_relation(EXPR_BELOW, expr_binary(EXPR_ADD, value_term(one, sort), expr_constant(sort, 128)),
                                   expr_constant(sort, 256));
    return shadow_branch(thread, expr_and(expr_same(value_term(one, sort), value_term(other, sort)), is_cached),
                         one.bits == other.bits && ((one.bits + 128) & sort_mask(sort)) < 256, BRANCH_JUMP);
}

bool shadow_same_object(Thread *thread, Value first, Value second) {
    if (first.term || second.term)
        shadow_branch(thread, expr_same(value_term(first, SORT_INT), value_term(second, SORT_INT)),
                      first.bits == second.bits, BRANCH_JUMP);
    if (first.bits == second.bits) return true;
    if (object_is_instance((Ref)first.bits, CLASS("java/lang/String")))
        return (shadow_note((Ref)first.bits) || shadow_note((Ref)second.bits)) &&
               strings_are_same(thread, (Ref)first.bits, (Ref)second.bits);
    return shadow_note((Ref)first.bits) ? boxes_are_same(thread, (Ref)first.bits, (Ref)second.bits)
                                        : boxes_are_same(thread, (Ref)second.bits, (Ref)first.bits);
}

const Model number_models[] = {
    {"java/lang/Float", "floatToRawIntBits", same_bits},
    {"java/lang/Float", "intBitsToFloat", same_bits},
    {"java/lang/Double", "doubleToRawLongBits", same_bits},
    {"java/lang/Double", "longBitsToDouble", same_bits},
    {"java/lang/StrictMath", "*(D", strict_math},
    {"java/lang/Math", "*(D", strict_math},
    {"java/lang/Byte", "valueOf(B)", box},
    {"java/lang/Short", "valueOf(S)", box},
    {"java/lang/Character", "valueOf(C)", box},
    {"java/lang/Integer", "valueOf(I)", box},
    {"java/lang/Long", "valueOf(J)", box},
    {0},
};
