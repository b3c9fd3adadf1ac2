// Checks the access flags of classes, fields and methods (JVMS 4.1, 4.5 and 4.6).
//
// Old compilers wrote combinations that the specification forbids, so some rules start at a later version, as in
// HotSpot.
#include "classfile/parser.h"

#include <string.h>

enum {
    VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED,
    CLASS_FLAGS =
        ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_INTERFACE | ACC_ABSTRACT | ACC_SYNTHETIC | ACC_ANNOTATION | ACC_ENUM,
    FIELD_FLAGS = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_VOLATILE | ACC_TRANSIENT | ACC_SYNTHETIC | ACC_ENUM,
    METHOD_FLAGS = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_BRIDGE | ACC_VARARGS | ACC_NATIVE |
                   ACC_ABSTRACT | ACC_STRICT | ACC_SYNTHETIC,
};

static bool has_all(unsigned access, unsigned flags) { return (access & flags) == flags; }
static bool has_several(unsigned access, unsigned flags) { return __builtin_popcount(access & flags) > 1; }

// The flags, when the file is of that version or later.
static unsigned since(const Parser *parser, int version, unsigned flags) {
    return parser->file->major_version >= version ? flags : 0;
}

uint16_t class_flags(Parser *parser, uint16_t access) {
    if (access & since(parser, JAVA_9, ACC_MODULE)) parser_fail(parser, "A module descriptor is not a class");
    access &= CLASS_FLAGS;
    bool is_interface = access & ACC_INTERFACE;
    if (is_interface && parser->file->major_version < JAVA_6) access |= ACC_ABSTRACT;
    unsigned forbidden = since(parser, JAVA_5, is_interface ? ACC_SUPER | ACC_ENUM : ACC_ANNOTATION);
    if ((access & forbidden) || has_all(access, ACC_ABSTRACT | ACC_FINAL) ||
        (is_interface && !(access & ACC_ABSTRACT))) {
        parser_fail(parser, "Illegal class modifiers 0x%X", access);
    }
    return access;
}

uint16_t field_flags(Parser *parser, uint16_t access, Symbol name) {
    access &= FIELD_FLAGS;
    bool is_legal = !has_several(access, VISIBILITY) && !has_all(access, ACC_FINAL | ACC_VOLATILE);
    if (parser->file->access & ACC_INTERFACE) {
        is_legal = is_legal && has_all(access, ACC_PUBLIC | ACC_STATIC | ACC_FINAL) &&
                   !(access & (ACC_TRANSIENT | since(parser, JAVA_5, ACC_ENUM)));
    }
    if (!is_legal) parser_fail(parser, "Field %.200s has illegal modifiers 0x%X", name, access);
    return access;
}

static bool is_legal_method(const Parser *parser, unsigned access, bool is_constructor) {
    int version = parser->file->major_version;
    unsigned forbidden = 0;
    if (is_constructor) {
        forbidden |=
            ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT | since(parser, JAVA_5, ACC_BRIDGE);
    }
    if (access & ACC_ABSTRACT) {
        forbidden |= ACC_FINAL | ACC_NATIVE | ACC_PRIVATE | ACC_STATIC;
        forbidden |= since(parser, JAVA_5, ACC_SYNCHRONIZED | (version < JAVA_17 ? ACC_STRICT : 0));
    }
    if (parser->file->access & ACC_INTERFACE) {
        if (is_constructor || !(access & (ACC_PUBLIC | ACC_PRIVATE))) return false;
        if (version < JAVA_8 && !has_all(access, ACC_PUBLIC | ACC_ABSTRACT)) return false;
        forbidden |= ACC_FINAL | ACC_NATIVE | since(parser, JAVA_5, ACC_SYNCHRONIZED);
    }
    return !(access & forbidden) && !has_several(access, VISIBILITY);
}

uint16_t method_flags(Parser *parser, uint16_t access, Symbol name) {
    if (strcmp(name, "<clinit>") == 0) {
        if (~access & since(parser, JAVA_7, ACC_STATIC)) parser_fail(parser, "Method <clinit> is not static");
        return ACC_STATIC;
    }
    access &= METHOD_FLAGS;
    if (!is_legal_method(parser, access, name[0] == '<')) {
        parser_fail(parser, "Method %.200s has illegal modifiers 0x%X", name, access);
    }
    return access;
}
