// The table of the JDK's pure methods, with what they need in order to return.
#include "infer/terms/library.h"

#include "base/text.h"
#include "runtime/classes/loader.h"

#define BOXES "Integer Long Short Byte Character Boolean Float Double"

typedef enum { NEEDS_NOTHING, NEEDS_OBJECTS, NEEDS_INDEX, NEEDS_RANGE, NEEDS_DIVISOR, NEEDS_ROOM } Need;

// Classes of java.lang; then patterns for a method's name and descriptor.
static const struct {
    const char *classes, *methods;
    Need need;
} known_methods[] = {
    {"Math StrictMath",
     "abs(* min(* max(* signum(* sqrt(* cbrt(* pow(* exp* log* sin* cos* tan* asin(* acos(* atan* floor(* ceil(* "
     "rint(* round(* hypot(* toRadians(* toDegrees(* copySign(* ulp(* multiplyHigh(* fma(*"},
    {"Math StrictMath", "floorDiv(* floorMod(*", NEEDS_DIVISOR},
    {"Math StrictMath", "addExact(* subtractExact(* multiplyExact(II)* toIntExact(*", NEEDS_ROOM},
    {BOXES, "valueOf(I)* valueOf(J)* valueOf(S)* valueOf(B)* valueOf(C)* valueOf(Z)* valueOf(F)* valueOf(D)* "
            "*Value()* compare(* compareUnsigned(* hashCode(* equals(* toString()* min(* max(* sum(* signum(* "
            "bitCount(* numberOf* highestOneBit(* lowestOneBit(* rotate* reverse(* reverseBytes(* is* toUpperCase(* "
            "toLowerCase(* digit(* getNumericValue(* *Bits(* *BitsTo*"},
    {"Integer Long Float Double Boolean", "toString(* toHexString(* toBinaryString(* toOctalString(*"},
    {"String", "length()* isEmpty()* isBlank()* hashCode()* equals(* equalsIgnoreCase(* trim()* strip()* toString()* "
               "toUpperCase()* toLowerCase()* indexOf(I)* lastIndexOf(I)* replace(CC)* valueOf(I)* valueOf(J)* "
               "valueOf(C)* valueOf(Z)* valueOf(F)* valueOf(D)*"},
    {"String",
     "startsWith(Ljava/lang/String;)* endsWith(* concat(* indexOf(Ljava/lang/String;)* "
     "lastIndexOf(Ljava/lang/String;)* compareTo(Ljava/lang/String;)* compareToIgnoreCase(*",
     NEEDS_OBJECTS},
    {"String", "charAt(*", NEEDS_INDEX},
    {"String", "substring(*", NEEDS_RANGE},
    {"Enum", "ordinal(* name(* equals(*"},
    {"Object", "getClass(*"},
    {"Class", "getName(* getSimpleName(*"},
};

static bool matches_any(const char *patterns, const char *text) {
    Strings pieces = {0};
    text_split(patterns, " ", &pieces);
    bool found = false;
    VECTOR_EACH (pattern, pieces) found = found || text_matches(*pattern, text);
    strings_free(&pieces);
    return found;
}

static bool is_in_lang(Symbol class_name, const char *names) {
    static const char package[] = "java/lang/";
    return strncmp(class_name, package, strlen(package)) == 0 && matches_any(names, class_name + strlen(package));
}

bool library_is_value(Symbol type) {
    if (!type || type[0] != 'L') return false;
    Symbol name = descriptor_class_name(type);
    return is_in_lang(name, BOXES " String") || matches_any("java/math/BigInteger java/math/BigDecimal", name);
}

static Expr string_call(const char *signature, const Expr *arguments, size_t count) {
    const Method *method = loader_known_method("java/lang/String", signature);
    library_method(method);
    return term_call(method, arguments, count);
}

Expr library_string_length(Expr string) { return string_call("length()I", &string, 1); }
Expr library_char_at(Expr string, Expr index) { return string_call("charAt(I)C", (Expr[]){string, index}, 2); }

static Expr known_value(const Method *method, const Expr *parameters, size_t count) {
    Symbol name = method->name;
    if (name == SYMBOL("isEmpty")) return expr_as_bits(term_equal(library_string_length(parameters[0]), expr_int(0)));
    if (count < 2 || !(method->access & ACC_STATIC) || !strchr("IJ", method->descriptor[1])) return 0;
    Expr first = parameters[1];
    if (name == SYMBOL("abs"))
        return expr_ite(term_less(first, expr_constant(expr_sort(first), 0)), expr_unary(EXPR_NEGATE, first), first);
    if (name == SYMBOL("addExact")) return expr_binary(EXPR_ADD, first, parameters[2]);
    if (name == SYMBOL("subtractExact")) return expr_binary(EXPR_SUBTRACT, first, parameters[2]);
    if (name == SYMBOL("min")) return expr_ite(term_less(first, parameters[2]), first, parameters[2]);
    if (name == SYMBOL("max")) return expr_ite(term_less(first, parameters[2]), parameters[2], first);
    return name == SYMBOL("compare") ? expr_compare(first, parameters[2], 0) : 0;
}

// The condition for one of Math's exact methods not to overflow.
static Expr has_room(const Method *method, const Expr *parameters) {
    Expr first = parameters[1];
    ExprOp op = method->name[0] == 'a' ? EXPR_ADD : method->name[0] == 's' ? EXPR_SUBTRACT : EXPR_MULTIPLY;
    if (*descriptor_result(method->descriptor) == 'J') return term_is_exact(op, first, parameters[2]);
    if (expr_sort(first) == SORT_INT)
        first = expr_binary(op, expr_cast(first, SORT_LONG), expr_cast(parameters[2], SORT_LONG));
    return expr_and(term_at_most(expr_constant(SORT_LONG, (uint64_t)INT32_MIN), first),
                    term_at_most(first, expr_constant(SORT_LONG, INT32_MAX)));
}

static const char *define(const Method *method, Need need) {
    static const char *const failures[] = {[NEEDS_OBJECTS] = "java/lang/NullPointerException",
                                           [NEEDS_INDEX] = "java/lang/StringIndexOutOfBoundsException",
                                           [NEEDS_RANGE] = "java/lang/StringIndexOutOfBoundsException",
                                           [NEEDS_DIVISOR] = "java/lang/ArithmeticException",
                                           [NEEDS_ROOM] = "java/lang/ArithmeticException"};
    Expr parameters[EXPR_MOST_ARGUMENTS];
    size_t count = term_parameters(method, parameters);
    Expr last = parameters[count - 1];
    Expr returns = expr_bool(true);
    if (need == NEEDS_OBJECTS) returns = term_not_null(last);
    if (need == NEEDS_INDEX) returns = term_within(last, expr_int(0), library_string_length(parameters[0]));
    if (need == NEEDS_RANGE)
        returns = expr_and(expr_and(term_at_most(expr_int(0), parameters[1]), term_at_most(parameters[1], last)),
                           term_at_most(last, library_string_length(parameters[0])));
    if (need == NEEDS_ROOM) returns = has_room(method, parameters);
    if (need == NEEDS_DIVISOR) returns = expr_not(term_equal(last, expr_constant(expr_sort(last), 0)));
    *call_definition(method) = (CallDefinition){known_value(method, parameters, count), returns};
    return failures[need];
}

static bool takes_only_values(const Method *method) {
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        if (type_is_reference(*type) && !library_is_value(type_at(type))) return false;
    return true;
}

// What the collections' interfaces promise about returning. Whether such a call is pure is left to be observed.
static void define_observer(const Method *method, Symbol signature) {
    const Method *size = class_find_method(method->owner, SYMBOL("size"), SYMBOL("()I"));
    if (!size || !matches_any("java/util/*List java/util/*Set java/util/*Map java/util/*Deque java/util/Collection "
                              "java/util/*Queue java/util/Vector",
                              method->owner->name))
        return;
    Expr parameters[EXPR_MOST_ARGUMENTS];
    term_parameters(method, parameters);
    if (matches_any("size()I isEmpty()Z", signature)) call_definition(method)->returns = expr_bool(true);
    if (!matches_any("get(I)*", signature)) return;
    library_method(size);
    call_definition(method)->returns = term_within(parameters[1], expr_int(0), term_call(size, parameters, 1));
}

static LibraryMethod classify(const Method *method) {
    Symbol owner = method->owner->name;
    Symbol signature = symbol_format("%s%s", method->name, method->descriptor);
    for (size_t i = 0; i < COUNT_OF(known_methods); i++)
        if (is_in_lang(owner, known_methods[i].classes) && matches_any(known_methods[i].methods, signature))
            return (LibraryMethod){true, true, .failure = define(method, known_methods[i].need)};
    define_observer(method, signature);
    bool is_constructor = method->name == SYMBOL("<init>");
    if (is_constructor && (is_in_lang(owner, "Object Number Record Enum") ||
                           class_is_subtype(method->owner, CLASS("java/lang/Throwable"))))
        return (LibraryMethod){.is_inert = true};
    if (is_in_lang(owner, "StringBuilder StringBuffer")) {
        static const char inert[] = "<init>()V append(Ljava/lang/String;)* append(I)* append(J)* append(C)* append(Z)* "
                                    "append(F)* append(D)* toString(* length(* reverse(*";
        return (LibraryMethod){.is_inert = matches_any(inert, signature),
                               .is_chained = matches_any("append(* insert(* reverse(* delete*", signature)};
    }
    if (is_in_lang(owner, "System Runtime Thread") || matches_any("random(* now(* get*(Ljava/lang/String;*", signature))
        return (LibraryMethod){.varies = true};
    bool is_value = library_is_value(class_descriptor(method->owner)) || is_in_lang(owner, "Math StrictMath");
    bool is_pure = is_value && !is_constructor && takes_only_values(method);
    return (LibraryMethod){is_pure, is_pure};
}

LibraryMethod library_method(const Method *method) {
    static Map numbers;
    static VECTOR(LibraryMethod) classified;
    if (!method->owner->in_jdk) return (LibraryMethod){0};
    if (!map_get(&numbers, handle_of(method))) {
        LibraryMethod found = classify(method);
        VECTOR_PUSH(classified, found);
        *map_slot(&numbers, handle_of(method)) = classified.count;
    }
    return classified.items[map_get(&numbers, handle_of(method)) - 1];
}

static Map literals;

Expr library_literal(Symbol text) {
    *map_slot(&literals, handle_of(text)) = handle_of(text);
    return term_make((Meaning){MEANS_STRING, .type = SYMBOL("Ljava/lang/String;"), .name = text}, NULL, 0);
}

// What follows from equality with a literal, whose term the solver sees as the handle of its text.
static Expr literal_fact(Expr equals) {
    Expr string = term_argument(equals, 0);
    Expr other = term_argument(equals, 1);
    if (!expr_is_constant(other) || expr_is(other, 0)) return term_implies(equals, term_not_null(other));
    Symbol text = handle_target((Handle)map_get(&literals, expr_node(other)->bits));
    uint32_t hash = 0;
    for (const char *at = text; at && *at; at++) {
        if (*at & 0x80) return expr_bool(true);
        hash = hash * 31 + (uint32_t)*at;
    }
    if (!text) return expr_bool(true);
    return term_implies(equals, expr_and(term_equal(string_call("hashCode()I", &string, 1), expr_int((int32_t)hash)),
                                         term_equal(library_string_length(string), expr_int((int32_t)strlen(text)))));
}

Expr library_fact(Expr call) {
    const Method *method = term_meaning(call)->method;
    if (method->owner->in_jdk && method->name == SYMBOL("size") && call_definition(method)->returns)
        return term_at_most(expr_int(0), call);
    if (!library_method(method).is_pure) return expr_bool(true);
    if (method->owner->name == SYMBOL("java/lang/String") && method->name == SYMBOL("equals"))
        return literal_fact(call);
    if (method->name == SYMBOL("length")) return term_at_most(expr_int(0), call);
    return term_type(call) && call_definition(method)->returns ? term_not_null(call) : expr_bool(true);
}
