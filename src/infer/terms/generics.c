// Reads Signature attributes (JVMS 4.7.9.1). They are not verified, so a malformed one gives no type.
#include "infer/terms/generics.h"

#include "runtime/classes/loader.h"

Symbol signature_attribute(const Class *owner, Attributes attributes) {
    const Attribute *attribute = attribute_find(attributes, SYMBOL("Signature"));
    uint16_t index = attribute && attribute->length == 2 ? read_u16(attribute->data) : 0;
    const ClassFile *file = owner->file;
    return index && index < file->constant_count && file->constants[index].tag == CONSTANT_UTF8
               ? file->constants[index].text
               : NULL;
}

// Steps over a type or a wildcard, or stops at the end of the text.
static const char *skip_type(const char *at) {
    at += strspn(at, "+-[");
    if (*at != 'L' && *at != 'T') return at + (*at != 0);
    for (int depth = 0; *at && (depth || *at != ';'); at++) depth += (*at == '<') - (*at == '>');
    return at + (*at != 0);
}

static Symbol type_from(const char *at) { return symbol_of_bytes(at, (size_t)(skip_type(at) - at)); }

static Class *erased(Symbol type) {
    size_t dimensions = type ? strspn(type, "[") : 0;
    if (!type || type[dimensions] != 'L' || strchr(type, '.')) return NULL;
    return type_class(symbol_format("%.*s;", (int)strcspn(type, "<;"), type));
}

// What can be read through the type's argument at this position.
static Symbol type_argument(Symbol type, int position) {
    const char *at = type && position >= 0 && erased(type) ? strchr(type, '<') : NULL;
    if (!at) return NULL;
    for (at++; *at && *at != '>' && position--;) at = skip_type(at);
    return *at && strchr("+LT[", *at) ? type_from(at + (*at == '+')) : NULL;
}

static Symbol class_signature(const Class *class) {
    return class->file ? signature_attribute(class, class->file->attributes) : NULL;
}

// Steps over one bound of a type variable, with its colon.
static const char *skip_bound(const char *at) { return at[1] == ':' ? at + 1 : skip_type(at + 1); }

static const char *skip_declaration(const char *at) {
    for (at += strcspn(at, ":"); *at == ':';) at = skip_bound(at);
    return at;
}

// The bounds with which the signature declares the type variable that begins at `variable`, or NULL.
static const char *find_variable(const char *at, const char *variable, int *position) {
    if (!at || *at++ != '<') return NULL;
    size_t length = strcspn(variable + 1, ";");
    for (*position = 0; *at && *at != '>'; at = skip_declaration(at), ++*position)
        if (strncmp(at, variable + 1, length) == 0 && at[length] == ':') return at + length;
    return NULL;
}

static int variable_position(const Class *class, const char *variable) {
    int position = 0;
    return find_variable(class_signature(class), variable, &position) ? position : -1;
}

// The variable as `T`, the class of each bound after a colon, and `;`. So it needs its scope no longer.
static Symbol as_bounds(const char *variable, Symbol method_signature, const Class *class) {
    int position = 0;
    const char *at = find_variable(method_signature, variable, &position);
    if (!at) at = find_variable(class_signature(class), variable, &position);
    Symbol bounds = "T";
    for (; at && *at == ':'; at = skip_bound(at)) {
        const Class *bound = at[1] == 'L' ? erased(type_from(at + 1)) : NULL;
        if (bound) bounds = symbol_format("%s:%s", bounds, bound->name);
    }
    return symbol_format("%s;", bounds);
}

static Symbol with_bounds(Symbol type, Symbol method_signature, const Class *class) {
    Symbol filled = "";
    for (const char *at = type; *at;) {
        int length = *at == 'T' ? (int)(skip_type(at) - at) : strchr("L.", *at) ? (int)strcspn(at, "<;") : 1;
        filled = *at == 'T' ? symbol_format("%s%s", filled, as_bounds(at, method_signature, class))
                            : symbol_format("%s%.*s", filled, length, at);
        at += length;
    }
    return filled;
}

static Symbol receiver_type(const Class *class) {
    const char *at = class ? class_signature(class) : NULL;
    if (!at || *at++ != '<') return NULL;
    Symbol type = symbol_format("L%s<", class->name);
    for (; *at && *at != '>'; at = skip_declaration(at))
        type = symbol_format("%sT%.*s;", type, (int)strcspn(at, ":"), at);
    return with_bounds(symbol_format("%s>;", type), NULL, class);
}

// The JDK's collections pass their type variables on to their supertypes under the same names.
static Symbol variable_value(const char *variable, const Class *owner, Symbol receiver) {
    const Class *class = erased(receiver);
    if (!class || (class != owner && !class->in_jdk) || variable_position(owner, variable) < 0) return NULL;
    return type_argument(receiver, variable_position(class, variable));
}

// A member's type for this receiver. Only a variable that is the whole type, or one of its arguments, is filled in.
static Symbol member_type(Symbol type, const Class *owner, Symbol receiver) {
    if (!type || type[0] == 'T') return type ? variable_value(type, owner, receiver) : NULL;
    const char *at = erased(type) ? strchr(type, '<') : NULL;
    if (!at) return type;
    Symbol filled = symbol_of_bytes(type, (size_t)(++at - type));
    for (; *at && *at != '>'; at = skip_type(at)) {
        Symbol argument = *at == '-' ? NULL : member_type(type_from(at + (*at == '+')), owner, receiver);
        filled = symbol_format("%s%s", filled, argument ? argument : "*");
    }
    return symbol_format("%s>;", filled);
}

static Symbol parameter_type(const Method *method, uint64_t number) {
    Symbol signature = signature_attribute(method->owner, method->member->attributes);
    const char *at = signature ? strchr(signature, '(') : NULL;
    if (!at++) return NULL;
    Symbol found = NULL;
    const char *plain = method->descriptor + 1;
    for (; *at && *at != ')' && *plain != ')'; at = skip_type(at), plain = descriptor_skip(plain))
        if (--number == 0) found = type_from(at);
    // A constructor's signature leaves out the parameters that javac adds.
    return found && *at == ')' && *plain == ')' ? with_bounds(found, signature, method->owner) : NULL;
}

static Symbol generic_type(Expr term);

static Symbol result_type(Expr call) {
    const Method *method = term_meaning(call)->method;
    Symbol signature = method->member ? signature_attribute(method->owner, method->member->attributes) : NULL;
    const char *result = signature ? strchr(signature, ')') : NULL;
    // A method's own variables could hide those of its class.
    Symbol receiver = result && signature[0] != '<' ? generic_type(term_argument(call, 0)) : NULL;
    return result ? member_type(type_from(result + 1), method->owner, receiver) : NULL;
}

static Symbol generic_type(Expr term) {
    term = term_core(term);
    const Meaning *meaning = term_meaning(term);
    const Field *field = meaning->field;
    if (field && field->member) {
        Symbol holder = meaning->kind == MEANS_FIELD ? generic_type(term_argument(term, 0)) : NULL;
        return member_type(signature_attribute(field->owner, field->member->attributes), field->owner, holder);
    }
    if (meaning->kind == MEANS_PARAMETER) return parameter_type(meaning->method, meaning->number);
    if (meaning->kind == MEANS_THIS) return receiver_type(type_class(meaning->type));
    if (meaning->kind == MEANS_CALL) return result_type(term);
    if (meaning->kind != MEANS_ELEMENT) return NULL;
    Expr array = term_core(term_argument(term, 0));
    if (term_calls(array, "java/util/Collection", "toArray")) {
        Symbol collection = generic_type(term_argument(array, 0));
        return erased(collection) && erased(collection)->in_jdk ? type_argument(collection, 0) : NULL;
    }
    Symbol type = generic_type(array);
    return type && type[0] == '[' ? symbol_of(type + 1) : NULL;
}

// Source code sees no further than a cast to a raw type, or an array of Object.
static bool keeps_generic_type(Expr term) {
    if (term_means(term, MEANS_CAST))
        return term_meaning(term)->number == CAST_IMPLIED && keeps_generic_type(term_argument(term, 0));
    if (term_calls(term, "java/util/Collection", "toArray")) return false;
    return expr_op(term) != EXPR_APPLY || keeps_generic_type(term_argument(term, 0));
}

// The class of the type; for a variable, that of its first bound that is a `wanted`.
static Class *class_within(Symbol type, const Class *wanted) {
    if (!type || type[0] != 'T') return erased(type);
    for (const char *at = type; (at = strchr(at, ':'));) {
        at++;
        Class *bound = type_class(symbol_format("L%.*s;", (int)strcspn(at, ":;"), at));
        if (bound && bound->super && class_is_subtype(bound, wanted)) return bound;
    }
    return NULL;
}

// The type that source code infers for a call of a generic method is not worked out.
Symbol generic_source_type(Expr term) {
    Class *declared = type_class(term_type(term));
    bool is_spelled = term_means(term, MEANS_CAST) && term_meaning(term)->number != CAST_IMPLIED;
    Class *promised =
        declared && !is_spelled && keeps_generic_type(term) ? class_within(generic_type(term), declared) : NULL;
    return promised && class_is_subtype(promised, declared) ? class_descriptor(promised) : term_type(term);
}

CastKind generic_cast_kind(Expr object, const Class *class) {
    Class *promised = class_within(generic_type(object), class);
    if (!promised || !class_is_subtype(promised, class)) return CAST_CHECKED;
    return promised == class && keeps_generic_type(term_core(object)) ? CAST_IMPLIED : CAST_CERTAIN;
}
