// The table of what the JDK's pure methods need in order to return, and of what is known about their results.
#include "infer/terms/library.h"

#include "base/files.h"
#include "base/text.h"
#include "infer/code/hierarchy.h"
#include "infer/code/instructions.h"
#include "infer/terms/objects.h"
#include "runtime/classes/loader.h"

#define BOXES "lang/Integer lang/Long lang/Short lang/Byte lang/Character lang/Boolean lang/Float lang/Double"
#define MATHS "lang/Math lang/StrictMath"
#define BIG_NUMBERS "math/BigDecimal math/BigInteger"
#define OPTIONALS "util/Optional util/OptionalInt util/OptionalLong util/OptionalDouble"
#define VALUES                                                                                                     \
    BOXES " " BIG_NUMBERS " lang/String util/UUID util/Locale time/Local* time/Instant time/Duration time/Period " \
          "time/Year time/YearMonth time/MonthDay time/ZonedDateTime time/Offset*"

typedef enum {
    NEEDS_NOTHING,
    NEEDS_OBJECT, // as its last argument
    NEEDS_INDEX,
    NEEDS_RANGE,
    NEEDS_DIVISOR,
    NEEDS_ROOM,
    NEEDS_PRESENCE,
    NEEDS_ITEM, // of a list, whose class decides what is thrown
} Need;

// Classes under `java`; then patterns for a method's name and descriptor. No result here is ever null, but for those
// that are declared as Object.
static const struct {
    const char *classes, *methods;
    Need need;
} known_methods[] = {
    {MATHS, "abs(* min(* max(* signum(* sqrt(* cbrt(* pow(* exp* log* sin* cos* tan* asin(* acos(* atan* floor(* "
            "ceil(* rint(* round(* hypot(* toRadians(* toDegrees(* copySign(* ulp(* multiplyHigh(* fma(*"},
    {MATHS, "floorDiv(* floorMod(*", NEEDS_DIVISOR},
    {MATHS, "addExact(* subtractExact(* incrementExact(* decrementExact(* multiplyExact(II)* toIntExact(*", NEEDS_ROOM},
    {BOXES, "valueOf(I)* valueOf(J)* valueOf(S)* valueOf(B)* valueOf(C)* valueOf(Z)* valueOf(F)* valueOf(D)* "
            "*Value()* compare(* compareUnsigned(* hashCode(* equals(* toString()* min(* max(* sum(* signum(* "
            "bitCount(* numberOf* highestOneBit(* lowestOneBit(* rotate* reverse(* reverseBytes(* is* toUpperCase(* "
            "toLowerCase(* digit(* getNumericValue(* *Bits(* *BitsTo* toString(C)*"},
    {"lang/Integer lang/Long lang/Float lang/Double lang/Boolean",
     "toString(* toHexString(* toBinaryString(* toOctalString(*"},
    {"lang/String", "length()* isEmpty()* isBlank()* hashCode()* equals(* equalsIgnoreCase(* trim()* strip()* "
                    "toString()* toUpperCase()* toLowerCase()* indexOf(I* lastIndexOf(I* replace(CC)* valueOf(I)* "
                    "valueOf(J)* valueOf(C)* valueOf(Z)* valueOf(F)* valueOf(D)*"},
    {"lang/String",
     "startsWith(Ljava/lang/String;)* endsWith(* concat(* indexOf(Ljava/lang/String;)* "
     "lastIndexOf(Ljava/lang/String;)* compareTo(Ljava/lang/String;)* compareToIgnoreCase(* "
     "toUpperCase(L* toLowerCase(L*",
     NEEDS_OBJECT},
    {"lang/String", "charAt(*", NEEDS_INDEX},
    {"lang/String", "substring(*", NEEDS_RANGE},
    {"lang/StringBuilder lang/StringBuffer", "toString()*"},
    {"lang/Enum", "ordinal(* name(* equals(* hashCode(*"},
    {"lang/Object", "getClass(*"},
    {"lang/Class", "getName(* getSimpleName(*"},
    {BIG_NUMBERS, "scale()* signum()* precision()* negate()* abs()* equals(* hashCode()* toString()* unscaledValue()* "
                  "doubleValue()* valueOf(J*"},
    {BIG_NUMBERS, "compareTo(Ljava/math/* min(* max(*", NEEDS_OBJECT},
    {"util/Locale", "getCountry()* getLanguage()* getVariant()* equals(* hashCode()* toString()*"},
    {"util/Currency", "getCurrencyCode()* getDefaultFractionDigits()* getNumericCode()*"},
    {"util/Collection util/Map", "size()* isEmpty()* toArray()* keySet()* values()* entrySet()*"},
    {"util/List", "get(I)*", NEEDS_ITEM},
    {"util/Arrays", "asList(*", NEEDS_OBJECT},
    {"util/Collections", "empty* singleton(* singletonList(*"},
    {"util/Collections", "unmodifiable*", NEEDS_OBJECT},
    {OPTIONALS, "empty()* ofNullable(* of(I)* of(J)* of(D)* isPresent()* isEmpty()* orElse(*"},
    {OPTIONALS, "of(L*", NEEDS_OBJECT},
    {OPTIONALS, "get()* getAs* orElseThrow()*", NEEDS_PRESENCE},
};

// The same with a range can throw.
#define CHECKED_SEARCHES "indexOf(III)*"

bool matches_any(const char *patterns, const char *text) {
    char pattern[128];
    for (const char *at = patterns; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        INVARIANT(length < sizeof pattern);
        if (*at == '*' || *at == *text) {
            memcpy(pattern, at, length);
            pattern[length] = 0;
            if (text_matches(pattern, text)) return true;
        }
        at += length;
    }
    return false;
}

bool method_fits(const Method *method, const char *patterns) {
    return matches_any(patterns, symbol_format("%s%s", method->name, method->descriptor));
}

static bool is_among(Symbol class_name, const char *names) {
    return text_starts_with(class_name, "java/") && matches_any(names, class_name + strlen("java/"));
}

bool library_is_value(Symbol type) {
    enum { UNASKED, YES, NO };
    static Map answers;
    if (!type || type[0] != 'L') return false;
    uint64_t *answer = map_slot(&answers, handle_of(type));
    if (*answer == UNASKED) *answer = is_among(descriptor_class_name(type), VALUES) && !strchr(type, '$') ? YES : NO;
    return *answer == YES;
}

bool library_is_plain_key(Expr key) {
    const Class *class = type_class(term_type(key));
    return expr_is(key, 0) || library_is_value(term_type(key)) ||
           (class && (class->access & ACC_ENUM || class->name == SYMBOL("java/lang/Class")));
}

bool library_is_plain_collection(Expr collection) {
    const Class *class = term_exact_class(collection);
    return class && is_among(class->name, "util/ArrayList util/LinkedList util/HashSet util/LinkedHashSet "
                                          "util/HashMap util/LinkedHashMap");
}

Expr library_call(const Method *method, const Expr *arguments, size_t count) {
    library_define(method);
    return term_call(method, arguments, count);
}

static Expr string_call(const char *signature, const Expr *arguments, size_t count) {
    return library_call(loader_known_method("java/lang/String", signature), arguments, count);
}

// A method of the receiver's own class that has no parameters.
static Expr own_call(const Method *sibling, const char *name, const char *descriptor, Expr receiver) {
    return library_call(class_declared_method(sibling->owner, symbol_of(name), symbol_of(descriptor)), &receiver, 1);
}

static Expr is_present(const Method *sibling, Expr optional) {
    return term_truth(own_call(sibling, "isPresent", "()Z", optional));
}

Expr library_string_length(Expr string) { return string_call("length()I", &string, 1); }
Expr library_char_at(Expr string, Expr index) { return string_call("charAt(I)C", (Expr[]){string, index}, 2); }

static Expr known_value(const Method *method, const Expr *parameters, size_t count) {
    Symbol name = method->name;
    Symbol owner = method->owner->name;
    if (name == SYMBOL("isEmpty") && is_among(owner, OPTIONALS))
        return expr_as_bits(expr_not(is_present(method, parameters[0])));
    if (name == SYMBOL("isEmpty")) {
        Expr size = own_call(method, is_among(owner, "lang/String") ? "length" : "size", "()I", parameters[0]);
        return expr_as_bits(term_equal(size, expr_int(0)));
    }
    if (name == SYMBOL("equals") && is_among(owner, "lang/Enum"))
        return expr_as_bits(term_equal(parameters[0], parameters[1]));
    if (count < 2 || !(method->access & ACC_STATIC) || !strchr("IJ", method->descriptor[1])) return 0;
    Expr first = parameters[1];
    if (name == SYMBOL("abs"))
        return expr_ite(term_less(first, expr_constant(expr_sort(first), 0)), expr_unary(EXPR_NEGATE, first), first);
    if (name == SYMBOL("addExact")) return expr_binary(EXPR_ADD, first, parameters[2]);
    if (name == SYMBOL("subtractExact")) return expr_binary(EXPR_SUBTRACT, first, parameters[2]);
    if (name == SYMBOL("incrementExact") || name == SYMBOL("decrementExact"))
        return expr_binary(EXPR_ADD, first, expr_constant(expr_sort(first), name[0] == 'i' ? 1 : UINT64_MAX));
    if (name == SYMBOL("min")) return expr_ite(term_less(first, parameters[2]), first, parameters[2]);
    if (name == SYMBOL("max")) return expr_ite(term_less(first, parameters[2]), parameters[2], first);
    return name == SYMBOL("compare") ? expr_compare(first, parameters[2], 0) : 0;
}

// The condition for one of Math's exact methods not to overflow.
static Expr has_room(const Method *method, const Expr *parameters) {
    Expr first = parameters[1];
    Sort sort = expr_sort(first);
    if (strstr(method->name, "crement"))
        return expr_not(term_equal(first, expr_constant(sort, (sort_mask(sort) >> 1) + (method->name[0] == 'd'))));
    ExprOp op = method->name[0] == 'a' ? EXPR_ADD : method->name[0] == 's' ? EXPR_SUBTRACT : EXPR_MULTIPLY;
    if (*descriptor_result(method->descriptor) == 'J') return term_is_exact(op, first, parameters[2]);
    if (sort == SORT_INT) first = expr_binary(op, expr_cast(first, SORT_LONG), expr_cast(parameters[2], SORT_LONG));
    return expr_and(term_at_most(expr_constant(SORT_LONG, (uint64_t)INT32_MIN), first),
                    term_at_most(first, expr_constant(SORT_LONG, INT32_MAX)));
}

static Expr need_condition(const Method *method, Need need, const Expr *parameters, size_t count) {
    Expr last = parameters[count - 1];
    switch (need) {
    case NEEDS_OBJECT: return term_not_null(last);
    case NEEDS_INDEX: return term_within(last, expr_int(0), library_string_length(parameters[0]));
    case NEEDS_RANGE:
        return expr_and(expr_and(term_at_most(expr_int(0), parameters[1]), term_at_most(parameters[1], last)),
                        term_at_most(last, library_string_length(parameters[0])));
    case NEEDS_DIVISOR: return expr_not(term_equal(last, expr_constant(expr_sort(last), 0)));
    case NEEDS_ROOM: return has_room(method, parameters);
    case NEEDS_PRESENCE: return is_present(method, parameters[0]);
    case NEEDS_ITEM:
        return term_within(last, expr_int(0), library_call(METHOD("java/util/Collection", "size()I"), parameters, 1));
    default: return expr_bool(true);
    }
}

static void define(const Method *method, Need need) {
    static const char *const failures[NEEDS_ITEM + 1] = {
        [NEEDS_OBJECT] = "java/lang/NullPointerException",
        [NEEDS_INDEX] = "java/lang/StringIndexOutOfBoundsException",
        [NEEDS_RANGE] = "java/lang/StringIndexOutOfBoundsException",
        [NEEDS_DIVISOR] = "java/lang/ArithmeticException",
        [NEEDS_ROOM] = "java/lang/ArithmeticException",
        [NEEDS_PRESENCE] = "java/util/NoSuchElementException",
    };
    Expr parameters[EXPR_MOST_ARGUMENTS];
    size_t count = term_parameters(method, parameters);
    CallDefinition *definition = call_definition(method);
    definition->returns = need_condition(method, need, parameters, count);
    definition->value = known_value(method, parameters, count);
    definition->is_never_null =
        need == NEEDS_PRESENCE || strcmp(descriptor_result(method->descriptor), "Ljava/lang/Object;") != 0;
    if (failures[need])
        VECTOR_PUSH(definition->failures,
                    (CallFailure){loader_known_class(failures[need]), expr_not(definition->returns)});
}

static bool cannot_throw(const Method *method) {
    const Code *code = method ? instructions_of(method) : NULL;
    for (uint32_t i = 0; code && i < code->instruction_count; i++)
        if (opcode_has(code->instructions[i].op, CAN_THROW) || code->instructions[i].op == OP_LOOP) return false;
    return code != NULL;
}

// What is known of BigDecimal's own code says nothing of a subclass. The collections' interfaces speak for all.
typedef enum { OVERRIDDEN_NOWHERE, OVERRIDDEN_HARMLESSLY, OVERRIDDEN } Overriding;

static Overriding overriding_of(const Method *method) {
    if (class_is_interface(method->owner) || is_only_target(method)) return OVERRIDDEN_NOWHERE;
    const Targets *targets = targets_of(method->owner, method, true);
    Overriding worst = targets->is_open ? OVERRIDDEN : OVERRIDDEN_NOWHERE;
    VECTOR_EACH (target, targets->list)
        if (target->method != method && worst != OVERRIDDEN)
            worst = cannot_throw(target->method) ? OVERRIDDEN_HARMLESSLY : OVERRIDDEN;
    return worst;
}

static const Need *need_of(const Method *method) {
    for (size_t i = 0; i < COUNT_OF(known_methods) && !method_fits(method, CHECKED_SEARCHES); i++)
        if (is_among(method->owner->name, known_methods[i].classes) && method_fits(method, known_methods[i].methods))
            return &known_methods[i].need;
    return NULL;
}

static bool never_gives_null(const Method *method) {
    if (is_among(method->owner->name, "util/regex/Pattern lang/String") &&
        method_fits(method, "matcher(* compile(* split(*"))
        return true;
    return library_is_value(class_descriptor(method->owner)) &&
           library_is_value(type_at(descriptor_result(method->descriptor))) &&
           !method_fits(method,
                        "get* lookup* valueOf(Ljava/lang/Object;)* *(*/TemporalAdjuster;)* *(*/TemporalAmount;)* "
                        "with(*/TemporalField;* *(*/TemporalUnit;)*");
}

void library_define(const Method *method) {
    static Map done;
    if (!method->owner->in_jdk || (*map_slot(&done, handle_of(method)))++) return;
    const Need *need = need_of(method);
    if (!need && !never_gives_null(method)) return;
    Overriding overriding = overriding_of(method);
    if (overriding == OVERRIDDEN_NOWHERE) call_definition(method)->is_never_null = never_gives_null(method);
    if (overriding == OVERRIDDEN_NOWHERE && need) define(method, *need);
    if (overriding == OVERRIDDEN_HARMLESSLY && need && *need == NEEDS_NOTHING)
        call_definition(method)->returns = expr_bool(true);
}

// Whether these calls return depends on the classes of their arguments.
static bool returns_for_plain(const Method *method, const Expr *arguments, size_t count) {
    if (count < 2 || !method->owner->in_jdk) return false;
    if (is_among(method->owner->name, "lang/String"))
        return method_fits(method, "valueOf(L*") && library_is_value(term_type(arguments[1]));
    if (is_among(method->owner->name, "util/Objects"))
        return method_fits(method, "equals(* hashCode(*") && library_is_plain_key(arguments[1]);
    return is_among(method->owner->name, "util/*") &&
           method_fits(method, "contains(* containsKey(* get(L* getOrDefault(* indexOf(*") &&
           library_is_plain_collection(arguments[0]) && library_is_plain_key(arguments[1]);
}

Expr call_returns(const Method *method, const Expr *arguments, size_t count) {
    Expr returns = call_definition(method)->returns;
    if (returns) return term_instantiate(returns, method, arguments);
    if (returns_for_plain(method, arguments, count)) return expr_bool(true);
    return term_equal(term_outcome(method, arguments, count), expr_int(0));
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

static Expr scale_of(Expr decimal) { return library_call(METHOD("java/math/BigDecimal", "scale()I"), &decimal, 1); }

static Expr is_plain_decimal(Expr decimal) {
    Meaning literal = {MEANS_CLASS, .type = SYMBOL("Ljava/lang/Class;"), .class = CLASS("java/math/BigDecimal")};
    return term_equal(library_call(METHOD("java/lang/Object", "getClass()Ljava/lang/Class;"), &decimal, 1),
                      term_make(literal, NULL, 0));
}

// The scale that BigDecimal's specification gives the result, or 0.
static Expr specified_scale(Expr call) {
    const Method *method = term_meaning(call)->method;
    Expr receiver = term_argument(call, 0);
    if (method_fits(method, "valueOf(J)*")) return expr_int(0);
    if (method_fits(method, "valueOf(JI)* divide(Ljava/math/BigDecimal;ILjava/math/RoundingMode;)*"))
        return term_argument(call, 2);
    if (method_fits(method, "setScale(*")) return term_argument(call, 1);
    if (method_fits(method, "negate()* abs()* divide(Ljava/math/BigDecimal;Ljava/math/RoundingMode;)*"))
        return scale_of(receiver);
    if (!method_fits(method, "add(Ljava/math/BigDecimal;)* subtract(Ljava/math/BigDecimal;)*")) return 0;
    Expr first = scale_of(receiver);
    Expr second = scale_of(term_argument(call, 1));
    return expr_ite(term_less(first, second), second, first);
}

static Expr decimal_fact(Expr call) {
    const Method *method = term_meaning(call)->method;
    if (term_type(call) != SYMBOL("Ljava/math/BigDecimal;") || overriding_of(method) != OVERRIDDEN_NOWHERE)
        return expr_bool(true);
    Expr fact = specified_scale(call) ? term_equal(scale_of(call), specified_scale(call)) : expr_bool(true);
    if (overriding_of(METHOD("java/math/BigDecimal", "scale()I")) != OVERRIDDEN_NOWHERE &&
        !(method->access & ACC_STATIC)) {
        fact = term_implies(is_plain_decimal(term_argument(call, 0)), fact);
        if (method_fits(method, "add(* subtract(*"))
            fact = term_implies(is_plain_decimal(term_argument(call, 1)), fact);
    }
    if (method_fits(method, "setScale(* abs()*")) // which may give the receiver back
        return expr_and(fact, term_implies(is_plain_decimal(term_argument(call, 0)), is_plain_decimal(call)));
    bool is_new = method_fits(method, "<init>* valueOf(* negate()* stripTrailingZeros()* add(*l;)* subtract(*l;)* "
                                      "multiply(*l;)* divide(*Mode;)*");
    return is_new ? expr_and(fact, is_plain_decimal(call)) : fact;
}

Expr library_constant_fact(Expr constant) {
    const Field *field = term_meaning(constant)->field;
    if (!is_among(field->owner->name, "math/BigDecimal") || !matches_any("ZERO ONE TWO TEN", field->name))
        return expr_bool(true);
    return expr_and(is_plain_decimal(constant), term_equal(scale_of(constant), expr_int(0)));
}

static Expr optional_fact(Expr call) {
    const Method *method = term_meaning(call)->method;
    if (!(method->access & ACC_STATIC)) return expr_bool(true);
    Expr has_value = method->name == SYMBOL("ofNullable") ? term_not_null(term_argument(call, 1))
                                                          : expr_bool(method->name == SYMBOL("of"));
    return term_equal(is_present(method, call), has_value);
}

Expr library_fact(Expr call) {
    const Method *method = term_meaning(call)->method;
    Symbol owner = method->owner->name;
    Expr receiver = term_argument(call, 0);
    if (is_among(owner, "math/BigDecimal")) return decimal_fact(call);
    if (is_among(owner, OPTIONALS)) return optional_fact(call);
    if (term_calls(call, "java/lang/String", "equals")) return literal_fact(call);
    if (term_calls(call, "java/lang/String", "length") || term_calls(call, "java/util/Collection", "size") ||
        term_calls(call, "java/util/Map", "size"))
        return term_at_most(expr_int(0), call);
    if (method == METHOD("java/util/Collection", "toArray()[Ljava/lang/Object;"))
        return term_equal(term_length(call), own_call(method, "size", "()I", receiver));
    if (is_among(owner, "util/Map") && method_fits(method, "get(*")) {
        const Method *search = METHOD("java/util/Map", "containsKey(Ljava/lang/Object;)Z");
        return term_implies(term_not_null(call),
                            term_truth(library_call(search, (Expr[]){receiver, term_argument(call, 1)}, 2)));
    }
    if (is_among(owner, "util/Map") && method_fits(method, "keySet()* values()* entrySet()*"))
        return term_equal(library_call(METHOD("java/util/Collection", "size()I"), &call, 1),
                          own_call(method, "size", "()I", receiver));
    return expr_bool(true);
}
