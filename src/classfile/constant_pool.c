// Reads a class file's constant pool and checks what its entries refer to (JVMS 4.4).
#include "base/arena.h"
#include "classfile/descriptor.h"
#include "classfile/parser.h"
#include "classfile/syntax.h"

#include <string.h>

const Constant *expect_constant(Parser *parser, uint16_t index, ConstantTag tag, const char *use) {
    const ClassFile *file = parser->file;
    if (UNLIKELY(index >= file->constant_count || file->constants[index].tag != tag)) {
        parser_fail(parser, "Invalid constant pool index %u for %s", index, use);
    }
    return &file->constants[index];
}

Symbol expect_text(Parser *parser, uint16_t index, Syntax syntax) {
    static const struct {
        bool (*is_legal)(const char *text);
        const char *name;
    } grammars[] = {
        [SYNTAX_CLASS_NAME] = {is_class_name, "class name"},
        [SYNTAX_FIELD_NAME] = {is_field_name, "field name"},
        [SYNTAX_METHOD_NAME] = {is_method_name, "method name"},
        [SYNTAX_FIELD_TYPE] = {is_field_descriptor, "field signature"},
        [SYNTAX_METHOD_TYPE] = {is_method_descriptor, "method signature"},
    };
    Symbol text = expect_constant(parser, index, CONSTANT_UTF8, grammars[syntax].name)->text;
    TextNote *note = &parser->notes[index];
    if (note->legal_as >> syntax & 1) return text;
    if (!grammars[syntax].is_legal(text)) parser_fail(parser, "Illegal %s \"%.200s\"", grammars[syntax].name, text);
    note->legal_as |= 1 << syntax;
    if (syntax == SYNTAX_METHOD_TYPE) {
        note->parameter_slots = descriptor_parameter_slots(text);
        note->returns_void = text[symbol_length(text) - 1] == 'V';
    }
    return text;
}

const TextNote *expect_method(Parser *parser, uint16_t name, uint16_t descriptor) {
    Symbol name_text = expect_text(parser, name, SYNTAX_METHOD_NAME);
    Symbol descriptor_text = expect_text(parser, descriptor, SYNTAX_METHOD_TYPE);
    const TextNote *note = &parser->notes[descriptor];
    if (name_text[0] == '<') {
        bool takes_nothing = name_text[1] == 'c' && parser->file->major_version >= JAVA_7;
        if (!note->returns_void || (takes_nothing && note->parameter_slots)) {
            parser_fail(parser, "Method \"%s\" has illegal signature \"%.200s\"", name_text, descriptor_text);
        }
    }
    return note;
}

static void require_version(Parser *parser, uint8_t tag, int version) {
    if (parser->file->major_version < version) {
        parser_fail(parser, "Class file version does not support constant tag %u", tag);
    }
}

static Symbol take_text(Parser *parser) {
    uint16_t length = take_u16(parser);
    const uint8_t *text = take_bytes(parser, length);
    if (!is_modified_utf8(text, length, parser->file->major_version < JAVA_1_4)) {
        parser_fail(parser, "Illegal UTF8 string in constant pool");
    }
    return symbol_of_bytes(text, length);
}

static void take_constant(Parser *parser, Constant *constant) {
    uint8_t tag = constant->tag = take_u8(parser);
    if (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_PACKAGE) {
        require_version(parser, tag, tag == CONSTANT_DYNAMIC ? JAVA_11 : tag >= CONSTANT_MODULE ? JAVA_9 : JAVA_7);
    }
    switch (tag) {
    case CONSTANT_UTF8: constant->text = take_text(parser); break;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: constant->bits = take_u32(parser); break;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        constant->bits = (uint64_t)take_u32(parser) << 32;
        constant->bits |= take_u32(parser);
        break;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: constant->first = take_u16(parser); break;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
    case CONSTANT_NAME_AND_TYPE:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        constant->first = take_u16(parser);
        constant->second = take_u16(parser);
        break;
    case CONSTANT_METHOD_HANDLE:
        constant->reference_kind = take_u8(parser);
        constant->first = take_u16(parser);
        break;
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE: parser_fail(parser, "A module descriptor is not a class: constant tag %u", tag);
    default: parser_fail(parser, "Unknown constant tag %u", tag);
    }
}

static void check_name_and_type(Parser *parser, const Constant *pair, bool of_method) {
    if (of_method) {
        expect_method(parser, pair->first, pair->second);
    } else {
        expect_text(parser, pair->first, SYNTAX_FIELD_NAME);
        expect_text(parser, pair->second, SYNTAX_FIELD_TYPE);
    }
}

// Gives the member's name.
static Symbol check_member(Parser *parser, const Constant *member) {
    const Constant *pair = expect_constant(parser, member->second, CONSTANT_NAME_AND_TYPE, "a name and type");
    bool is_method = member->tag != CONSTANT_FIELD && member->tag != CONSTANT_DYNAMIC;
    check_name_and_type(parser, pair, is_method);
    Symbol name = parser->file->constants[pair->first].text;
    if (is_method && name[0] == '<' && (member->tag != CONSTANT_METHOD || strcmp(name, "<init>") != 0)) {
        parser_fail(parser, "Bad method name \"%s\" at constant pool index %u", name, pair->first);
    }
    return name;
}

static void check_method_handle(Parser *parser, const Constant *handle) {
    const ClassFile *file = parser->file;
    uint8_t kind = handle->reference_kind;
    if (kind < REF_GET_FIELD || kind > REF_INVOKE_INTERFACE) parser_fail(parser, "Bad method handle kind %u", kind);
    ConstantTag tag = kind <= REF_PUT_STATIC ? CONSTANT_FIELD : CONSTANT_METHOD;
    bool takes_either = (kind == REF_INVOKE_STATIC || kind == REF_INVOKE_SPECIAL) && file->major_version >= JAVA_8;
    bool names_interface =
        handle->first < file->constant_count && file->constants[handle->first].tag == CONSTANT_INTERFACE_METHOD;
    if (kind == REF_INVOKE_INTERFACE || (takes_either && names_interface)) tag = CONSTANT_INTERFACE_METHOD;
    Symbol name = check_member(parser, expect_constant(parser, handle->first, tag, "a method handle"));
    if (tag != CONSTANT_FIELD && (name[0] == '<') != (kind == REF_NEW_INVOKE_SPECIAL)) {
        parser_fail(parser, "Bad method name \"%.200s\" for a method handle of kind %u", name, kind);
    }
}

static void link_constant(Parser *parser, Constant *constant) {
    switch (constant->tag) {
    case CONSTANT_CLASS: constant->text = expect_text(parser, constant->first, SYNTAX_CLASS_NAME); break;
    case CONSTANT_METHOD_TYPE: constant->text = expect_text(parser, constant->first, SYNTAX_METHOD_TYPE); break;
    case CONSTANT_STRING:
        constant->text = expect_constant(parser, constant->first, CONSTANT_UTF8, "a string")->text;
        break;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
        expect_constant(parser, constant->first, CONSTANT_CLASS, "a member's class");
        check_member(parser, constant);
        break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: check_member(parser, constant); break;
    case CONSTANT_NAME_AND_TYPE:
        check_name_and_type(parser, constant,
                            expect_constant(parser, constant->second, CONSTANT_UTF8, "a signature")->text[0] == '(');
        break;
    case CONSTANT_METHOD_HANDLE: check_method_handle(parser, constant); break;
    default: break;
    }
}

void parse_constant_pool(Parser *parser) {
    uint16_t count = take_count(parser, 1);
    if (!count) parser_fail(parser, "Illegal constant pool size 0");
    Constant *constants = arena_allocate(count * sizeof *constants);
    parser->file->constants = constants;
    parser->file->constant_count = count;
    parser->notes = allocate(count * sizeof *parser->notes);
    for (unsigned i = 1; i < count; i++) {
        take_constant(parser, &constants[i]);
        bool is_wide = constants[i].tag == CONSTANT_LONG || constants[i].tag == CONSTANT_DOUBLE;
        if (is_wide && ++i == count) parser_fail(parser, "Invalid constant pool entry %u", i - 1);
    }
    for (unsigned i = 1; i < count; i++) link_constant(parser, &constants[i]);
}
