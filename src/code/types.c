// The verifier's types, and how they join and fit.
//
// Where paths meet, different classes join to their union instead of a common superclass. A join thus asks nothing of
// the hierarchy and loses nothing, so a StackMapTable would add no knowledge, and is not read.
#include "classfile/descriptor.h"
#include "code/decoder.h"

#include <string.h>

static Type object_type(void) { return handle_of(SYMBOL("java/lang/Object")); }
static bool is_union(Type type) { return type >= TYPE_UNION && type < ARENA_BASE; }

// Takes the next class out of a class or a union; TYPE_NULL is left at the end.
static Type take_member(Decoder *decoder, Type *rest) {
    decoder_spend(decoder, 1);
    Union first = is_union(*rest) ? decoder->unions.items[*rest - TYPE_UNION] : (Union){*rest, TYPE_NULL};
    *rest = first.rest;
    return first.member;
}

// Trusted code gives every reference the type of null, which fits everywhere.
Type type_of_class(const Decoder *decoder, Symbol name) { return decoder->hierarchy ? handle_of(name) : TYPE_NULL; }

Type type_of_descriptor(const Decoder *decoder, const char *descriptor) {
    switch (*descriptor) {
    case 'L':
    case '[': return decoder->hierarchy ? handle_of(descriptor_class_name(descriptor)) : TYPE_NULL;
    case 'F': return TYPE_FLOAT;
    case 'J': return TYPE_LONG;
    case 'D': return TYPE_DOUBLE;
    default: return TYPE_INT;
    }
}

static Type with_member(Decoder *decoder, Type type, Type member) {
    for (Type rest = type; rest != TYPE_NULL;) {
        if (take_member(decoder, &rest) == member) return type;
    }
    decoder_limit(decoder, decoder->unions.count + decoder->joins.count, MAX_TABLE_ENTRIES / 8, "joined types");
    VECTOR_PUSH(decoder->unions, (Union){member, type});
    return TYPE_UNION + (Type)decoder->unions.count - 1;
}

// Gives `known` itself whenever that covers `arriving`, which is how the verifier sees that it is done.
Type type_join(Decoder *decoder, Type known, Type arriving) {
    if (known == arriving) return known;
    if (known < TYPE_NULL || arriving < TYPE_NULL) return TYPE_UNUSABLE;
    if (arriving == TYPE_NULL || known == object_type()) return known;
    if (known == TYPE_NULL || arriving == object_type()) return arriving;
    if (!is_union(arriving)) return with_member(decoder, known, arriving);

    uint64_t key = (uint64_t)known << 32 | arriving;
    Type joined = (Type)map_get(&decoder->joins, key);
    if (joined) return joined;
    // A union grows at its head, so one that grew out of `known` can be taken whole.
    Type rest = arriving;
    while (rest != TYPE_NULL && rest != known) take_member(decoder, &rest);
    joined = rest == known ? arriving : known;
    for (rest = rest == known ? TYPE_NULL : arriving; rest != TYPE_NULL;) {
        joined = with_member(decoder, joined, take_member(decoder, &rest));
    }
    decoder_limit(decoder, decoder->joins.count, MAX_TABLE_ENTRIES / 8, "joined types");
    *map_slot(&decoder->joins, key) = joined;
    return joined;
}

static bool describe(Decoder *decoder, Symbol name, Symbol *super_name, bool *is_interface) {
    decoder_spend(decoder, 16);
    if (name != decoder->file->name) {
        return decoder->hierarchy->describe(decoder->hierarchy->context, name, super_name, is_interface);
    }
    *super_name = decoder->file->super_name;
    *is_interface = decoder->file->access & ACC_INTERFACE;
    return true;
}

static bool class_is_assignable(Decoder *decoder, Symbol from, Symbol to) {
    while (from[0] == '[' && to[0] == '[' && from != to) {
        if (!type_is_reference(from[1]) || !type_is_reference(to[1])) return false;
        from = descriptor_class_name(from + 1);
        to = descriptor_class_name(to + 1);
    }
    if (from == to || handle_of(to) == object_type()) return true;
    if (to[0] == '[') return false;
    if (from == decoder->file->name && to == decoder->file->super_name) return true;
    if (from[0] == '[') return to == SYMBOL("java/lang/Cloneable") || to == SYMBOL("java/io/Serializable");
    Symbol super_name = NULL;
    bool is_interface = false;
    if (!describe(decoder, to, &super_name, &is_interface) || is_interface) return true;
    while (from && from != to) {
        if (!describe(decoder, from, &from, &is_interface)) return true;
    }
    return from == to;
}

bool type_is_assignable(Decoder *decoder, Type from, Type to) {
    if (from == to) return true;
    if (from < TYPE_NULL || to < TYPE_NULL) return false;
    while (from != TYPE_NULL) {
        if (!class_is_assignable(decoder, handle_target(take_member(decoder, &from)), handle_target(to))) return false;
    }
    return true;
}

bool type_is_array_of(Decoder *decoder, Type type, const char *letters) {
    if (type < TYPE_NULL) return false;
    while (type != TYPE_NULL) {
        Symbol name = handle_target(take_member(decoder, &type));
        if (name[0] != '[' || !strchr(letters, name[1])) return false;
    }
    return true;
}

Type type_element(Decoder *decoder, Type array) {
    Type element = TYPE_NULL;
    while (array != TYPE_NULL) {
        Symbol name = handle_target(take_member(decoder, &array));
        element = type_join(decoder, element, type_of_descriptor(decoder, name + 1));
    }
    return element;
}

const char *type_name(const Decoder *decoder, Type type) {
    static const char *const names[] = {"no usable value",         "int", "float", "long", "double",
                                        "half of a long or double"};
    if (type < COUNT_OF(names)) return names[type];
    if (type < TYPE_NEW) return "a return address";
    if (type < TYPE_NULL) return "an uninitialised object";
    if (type == TYPE_NULL) return decoder->hierarchy ? "null" : "a reference";
    return is_union(type) ? "one of several classes" : handle_target(type);
}
