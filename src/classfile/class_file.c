// Parses a class file: its header, its supertypes and its members (JVMS 4.1).
#include "base/arena.h"
#include "base/hash.h"
#include "classfile/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC 0xCAFEBABE

enum { HEADER_SIZE = 8, MAX_PARAMETER_SLOTS = 255, PREVIEW_MINOR_VERSION = 0xFFFF, LEAST_MEMBER_SIZE = 8 };

void parser_fail(Parser *parser, const char *format, ...) {
    char reason[sizeof parser->error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    Symbol name = parser->file->name;
    error_set(parser->error, "%s%s%s", reason, name ? " in class file " : "", name ? name : "");
    longjmp(parser->failure, 1);
}

void parser_fail_length(Parser *parser) {
    if (parser->attribute) parser_fail(parser, "Wrong %.200s attribute length", parser->attribute);
    parser_fail(parser, "Truncated class file");
}

bool class_file_suits_release(const uint8_t *bytes, size_t size, int release, Error *error) {
    if (size < HEADER_SIZE || read_u32(bytes) != MAGIC) return true;
    int minor = read_u16(bytes + 4), major = read_u16(bytes + 6), latest = JAVA_25 - 25 + release;
    if (major < JAVA_1 || major > latest) {
        return error_set(error, "Unsupported class file version %d.%d: JDK %d reads versions %d to %d", major, minor,
                         release, JAVA_1, latest);
    }
    return major < JAVA_12 || !minor || minor == PREVIEW_MINOR_VERSION ||
           error_set(error, "Unsupported class file version %d.%d: invalid non-zero minor version", major, minor);
}

static void parse_header(Parser *parser) {
    Error reason;
    if (!class_file_suits_release(parser->at, (size_t)(parser->end - parser->at), 25, &reason)) {
        parser_fail(parser, "%s", reason.text);
    }
    uint32_t magic = take_u32(parser);
    if (magic != MAGIC) parser_fail(parser, "Incompatible magic value %u", magic);
    parser->file->minor_version = take_u16(parser);
    parser->file->major_version = take_u16(parser);
}

static Symbol expect_plain_class(Parser *parser, uint16_t index, const char *use) {
    Symbol name = expect_constant(parser, index, CONSTANT_CLASS, use)->text;
    if (name[0] == '[') parser_fail(parser, "Bad name %.200s for %s", name, use);
    return name;
}

// A field's and a method's descriptors never coincide, and an interface goes with none, so one table serves all.
static bool is_duplicate(Parser *parser, Symbol name, Symbol descriptor) {
    return (*map_slot(&parser->seen, (uint64_t)handle_of(name) << 32 | handle_of(descriptor)))++;
}

static void parse_supertypes(Parser *parser) {
    ClassFile *file = parser->file;
    uint16_t super = take_u16(parser);
    bool is_root = strcmp(file->name, "java/lang/Object") == 0;
    if (super || !is_root) file->super_name = expect_plain_class(parser, super, "the superclass");
    if ((file->access & ACC_INTERFACE) && (!super || strcmp(file->super_name, "java/lang/Object") != 0)) {
        parser_fail(parser, "Interfaces must have java.lang.Object as superclass");
    }
    file->interface_count = take_count(parser, 2);
    Symbol *interfaces = arena_allocate(file->interface_count * sizeof *interfaces);
    file->interfaces = interfaces;
    for (unsigned i = 0; i < file->interface_count; i++) {
        interfaces[i] = expect_plain_class(parser, take_u16(parser), "an interface");
        if (is_duplicate(parser, interfaces[i], NULL))
            parser_fail(parser, "Duplicate interface name \"%.200s\"", interfaces[i]);
    }
}

static void parse_field(Parser *parser, Member *field) {
    uint16_t access = take_u16(parser);
    field->name = expect_text(parser, take_u16(parser), SYNTAX_FIELD_NAME);
    field->descriptor = expect_text(parser, take_u16(parser), SYNTAX_FIELD_TYPE);
    field->access = field_flags(parser, access, field->name);
    field->attributes = parse_attributes(parser, IN_FIELD, field);
}

static void parse_method(Parser *parser, Member *method) {
    uint16_t access = take_u16(parser);
    uint16_t name = take_u16(parser);
    uint16_t descriptor = take_u16(parser);
    uint32_t slots = expect_method(parser, name, descriptor)->parameter_slots;
    method->name = parser->file->constants[name].text;
    method->descriptor = parser->file->constants[descriptor].text;
    method->access = method_flags(parser, access, method->name);
    slots += !(method->access & ACC_STATIC);
    if (slots > MAX_PARAMETER_SLOTS)
        parser_fail(parser, "Too many arguments in signature of method %.200s", method->name);
    method->attributes = parse_attributes(parser, IN_METHOD, method);
    if (method->access & (ACC_NATIVE | ACC_ABSTRACT)) {
        if (method->code) parser_fail(parser, "Code attribute in native or abstract method %.200s", method->name);
    } else if (!method->code) {
        parser_fail(parser, "Absent Code attribute in method %.200s that is not native or abstract", method->name);
    } else if (slots > method->code->max_locals) {
        parser_fail(parser, "Arguments can't fit into locals of method %.200s", method->name);
    }
}

static const Member *parse_members(Parser *parser, uint16_t *count, void (*parse)(Parser *, Member *),
                                   const char *kind) {
    *count = take_count(parser, LEAST_MEMBER_SIZE);
    Member *members = arena_allocate(*count * sizeof *members);
    for (Member *member = members; member < members + *count; member++) {
        parse(parser, member);
        if (is_duplicate(parser, member->name, member->descriptor)) {
            parser_fail(parser, "Duplicate %s name \"%.200s\" with signature \"%.200s\"", kind, member->name,
                        member->descriptor);
        }
    }
    return members;
}

static void check_bootstrap_uses(Parser *parser) {
    const ClassFile *file = parser->file;
    for (unsigned i = 1; i < file->constant_count; i++) {
        const Constant *constant = &file->constants[i];
        bool is_dynamic = constant->tag == CONSTANT_DYNAMIC || constant->tag == CONSTANT_INVOKE_DYNAMIC;
        if (is_dynamic && constant->first >= file->bootstrap_count) {
            parser_fail(parser, "Missing bootstrap method %u for constant pool index %u", constant->first, i);
        }
    }
}

static bool parse_class(Parser *parser) {
    if (setjmp(parser->failure)) return false;
    ClassFile *file = parser->file;
    if (parser->end - parser->at > MAX_CLASS_FILE_SIZE) {
        parser_fail(parser, "The class file is over the limit of %d MiB", MAX_CLASS_FILE_SIZE >> 20);
    }
    parse_header(parser);
    parse_constant_pool(parser);
    uint16_t access = take_u16(parser);
    file->this_index = take_u16(parser);
    file->name = expect_plain_class(parser, file->this_index, "this class");
    file->access = class_flags(parser, access);
    parse_supertypes(parser);
    file->fields = parse_members(parser, &file->field_count, parse_field, "field");
    file->methods = parse_members(parser, &file->method_count, parse_method, "method");
    file->attributes = parse_attributes(parser, IN_CLASS, NULL);
    if (parser->at != parser->end) parser_fail(parser, "Extra bytes at the end");
    if (attribute_find(file->attributes, symbol_of("NestHost")) &&
        attribute_find(file->attributes, symbol_of("NestMembers"))) {
        parser_fail(parser, "Conflicting NestHost and NestMembers attributes");
    }
    check_bootstrap_uses(parser);
    return true;
}

const ClassFile *class_file_parse(const uint8_t *bytes, size_t size, Error *error) {
    if (!size) bytes = (const uint8_t *)"";
    Parser parser = {.at = bytes, .end = bytes + size, .file = arena_allocate(sizeof(ClassFile)), .error = error};
    bool is_parsed = parse_class(&parser);
    free(parser.notes);
    map_free(&parser.seen);
    if (!is_parsed) return NULL;
    parser.file->content_hash = hash_bytes(bytes, size);
    return parser.file;
}
