// Reads attributes, and checks those that the JVM gives a meaning (JVMS 4.7).
#include "base/arena.h"
#include "classfile/descriptor.h"
#include "classfile/parser.h"

#include <string.h>

enum { ATTRIBUTE_HEADER_SIZE = 6 };

static const Constant *take_constant(Parser *parser, ConstantTag tag) {
    return expect_constant(parser, take_u16(parser), tag, parser->attribute);
}

static uint16_t take_optional_constant(Parser *parser, ConstantTag tag) {
    uint16_t index = take_u16(parser);
    if (index) expect_constant(parser, index, tag, parser->attribute);
    return index;
}

static void read_nothing(Parser *parser, Member *member) { (void)parser, (void)member; }

static void read_anything(Parser *parser, Member *member) {
    (void)member;
    parser->at = parser->end;
}

static void read_text(Parser *parser, Member *member) {
    (void)member;
    take_constant(parser, CONSTANT_UTF8);
}

static void read_class(Parser *parser, Member *member) {
    (void)member;
    take_constant(parser, CONSTANT_CLASS);
}

static void read_classes(Parser *parser, Member *member) {
    for (unsigned left = take_u16(parser); left; left--) read_class(parser, member);
}

static void read_source_file(Parser *parser, Member *member) {
    (void)member;
    parser->file->source_file = take_constant(parser, CONSTANT_UTF8)->text;
}

static void read_constant_value(Parser *parser, Member *field) {
    uint16_t index = take_u16(parser);
    ConstantTag tag = CONSTANT_INTEGER;
    switch (field->descriptor[0]) {
    case 'J': tag = CONSTANT_LONG; break;
    case 'F': tag = CONSTANT_FLOAT; break;
    case 'D': tag = CONSTANT_DOUBLE; break;
    case 'L':
    case '[':
        if (strcmp(field->descriptor, "Ljava/lang/String;") != 0) parser_fail(parser, "Bad string initial value");
        tag = CONSTANT_STRING;
        break;
    default: break;
    }
    expect_constant(parser, index, tag, parser->attribute);
    field->constant_value = index;
}

static void read_code(Parser *parser, Member *method) {
    Bytecode *code = arena_allocate(sizeof *code);
    method->code = code;
    code->max_stack = take_u16(parser);
    code->max_locals = take_u16(parser);
    code->length = take_u32(parser);
    if (!code->length || code->length > UINT16_MAX) parser_fail(parser, "Invalid method Code length %u", code->length);
    code->bytes = arena_copy(take_bytes(parser, code->length), code->length);
    code->exception_count = take_count(parser, sizeof(ExceptionEntry));
    ExceptionEntry *entries = arena_allocate(code->exception_count * sizeof *entries);
    code->exceptions = entries;
    for (ExceptionEntry *entry = entries; entry < entries + code->exception_count; entry++) {
        entry->start = take_u16(parser);
        entry->end = take_u16(parser);
        entry->handler = take_u16(parser);
        entry->catch_type = take_optional_constant(parser, CONSTANT_CLASS);
        if (entry->start >= entry->end || entry->end > code->length)
            parser_fail(parser, "Illegal exception table range");
        if (entry->handler >= code->length) parser_fail(parser, "Illegal exception table handler");
    }
    code->attributes = parse_attributes(parser, IN_CODE, method);
}

static void read_line_numbers(Parser *parser, Member *method) {
    for (unsigned left = take_u16(parser); left; left--) {
        if (read_u16(take_bytes(parser, 4)) >= method->code->length)
            parser_fail(parser, "Invalid pc in LineNumberTable");
    }
}

static void read_locals(Parser *parser, const Bytecode *code, bool is_generic) {
    for (unsigned left = take_u16(parser); left; left--) {
        uint32_t start = take_u16(parser);
        uint32_t length = take_u16(parser);
        if (start >= code->length || start + length > code->length) {
            parser_fail(parser, "Invalid pc %u or length %u in %s", start, length, parser->attribute);
        }
        expect_text(parser, take_u16(parser), SYNTAX_FIELD_NAME);
        unsigned width = 1;
        if (is_generic) {
            take_constant(parser, CONSTANT_UTF8);
        } else {
            width = type_slots(expect_text(parser, take_u16(parser), SYNTAX_FIELD_TYPE)[0]);
        }
        unsigned slot = take_u16(parser);
        if (slot + width > code->max_locals) parser_fail(parser, "Invalid index %u in %s", slot, parser->attribute);
    }
}

static void read_local_variables(Parser *parser, Member *method) { read_locals(parser, method->code, false); }
static void read_local_types(Parser *parser, Member *method) { read_locals(parser, method->code, true); }

static void read_parameters(Parser *parser, Member *member) {
    (void)member;
    for (unsigned left = take_u8(parser); left; left--) {
        take_optional_constant(parser, CONSTANT_UTF8);
        take_u16(parser);
    }
}

static void read_inner_classes(Parser *parser, Member *member) {
    (void)member;
    for (unsigned left = take_u16(parser); left; left--) {
        const Constant *inner = take_constant(parser, CONSTANT_CLASS);
        uint16_t outer = take_optional_constant(parser, CONSTANT_CLASS);
        if (outer && parser->file->constants[outer].text == inner->text)
            parser_fail(parser, "Class is both outer and inner class");
        if (outer && parser->file->constants[outer].text[0] == '[')
            parser_fail(parser, "Outer class is an array class");
        take_optional_constant(parser, CONSTANT_UTF8);
        take_u16(parser);
    }
}

static void read_enclosing_method(Parser *parser, Member *member) {
    read_class(parser, member);
    take_optional_constant(parser, CONSTANT_NAME_AND_TYPE);
}

static bool is_loadable(uint8_t tag) {
    return (tag >= CONSTANT_INTEGER && tag <= CONSTANT_STRING) ||
           (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_DYNAMIC);
}

static void read_bootstraps(Parser *parser, Member *member) {
    (void)member;
    ClassFile *file = parser->file;
    file->bootstrap_count = take_count(parser, 4);
    Bootstrap *bootstraps = arena_allocate(file->bootstrap_count * sizeof *bootstraps);
    file->bootstraps = bootstraps;
    for (Bootstrap *bootstrap = bootstraps; bootstrap < bootstraps + file->bootstrap_count; bootstrap++) {
        bootstrap->method_handle = (uint16_t)(take_constant(parser, CONSTANT_METHOD_HANDLE) - file->constants);
        bootstrap->argument_count = take_count(parser, 2);
        uint16_t *arguments = arena_allocate(bootstrap->argument_count * sizeof *arguments);
        bootstrap->arguments = arguments;
        for (unsigned i = 0; i < bootstrap->argument_count; i++) {
            arguments[i] = take_u16(parser);
            if (arguments[i] >= file->constant_count || !is_loadable(file->constants[arguments[i]].tag)) {
                parser_fail(parser, "Invalid constant pool index %u for a bootstrap argument", arguments[i]);
            }
        }
    }
}

static void read_permitted_subclasses(Parser *parser, Member *member) {
    if (parser->file->access & ACC_FINAL) parser_fail(parser, "PermittedSubclasses attribute in final class");
    read_classes(parser, member);
}

static void read_record(Parser *parser, Member *member) {
    for (unsigned left = take_u16(parser); left; left--) {
        expect_text(parser, take_u16(parser), SYNTAX_FIELD_NAME);
        expect_text(parser, take_u16(parser), SYNTAX_FIELD_TYPE);
        parse_attributes(parser, IN_RECORD, member);
    }
}

typedef struct {
    const char *name;
    unsigned places;
    int first_version;
    enum { ONCE, MANY } repeats;
    void (*read)(Parser *parser, Member *member);
} Rule;

enum { IN_DECLARATION = IN_CLASS | IN_FIELD | IN_METHOD };

// Annotations and stack maps are checked by whatever reads them, as JVMS 4.8 allows. The last rule is for all others.
static const Rule rules[] = {
    {"Code", IN_METHOD, JAVA_1, ONCE, read_code},
    {"LineNumberTable", IN_CODE, JAVA_1, MANY, read_line_numbers},
    {"LocalVariableTable", IN_CODE, JAVA_1, MANY, read_local_variables},
    {"LocalVariableTypeTable", IN_CODE, JAVA_5, MANY, read_local_types},
    {"StackMapTable", IN_CODE, JAVA_6, ONCE, read_anything},
    {"ConstantValue", IN_FIELD, JAVA_1, ONCE, read_constant_value},
    {"Exceptions", IN_METHOD, JAVA_1, MANY, read_classes},
    {"MethodParameters", IN_METHOD, JAVA_1, ONCE, read_parameters},
    {"Signature", IN_DECLARATION | IN_RECORD, JAVA_5, ONCE, read_text},
    {"Synthetic", IN_DECLARATION, JAVA_1, MANY, read_nothing},
    {"Deprecated", IN_DECLARATION, JAVA_1, MANY, read_nothing},
    {"SourceFile", IN_CLASS, JAVA_1, ONCE, read_source_file},
    {"SourceDebugExtension", IN_CLASS, JAVA_1, ONCE, read_anything},
    {"InnerClasses", IN_CLASS, JAVA_1, ONCE, read_inner_classes},
    {"EnclosingMethod", IN_CLASS, JAVA_5, ONCE, read_enclosing_method},
    {"BootstrapMethods", IN_CLASS, JAVA_7, ONCE, read_bootstraps},
    {"NestHost", IN_CLASS, JAVA_11, ONCE, read_class},
    {"NestMembers", IN_CLASS, JAVA_11, ONCE, read_classes},
    {"Record", IN_CLASS, JAVA_16, ONCE, read_record},
    {"PermittedSubclasses", IN_CLASS, JAVA_17, ONCE, read_permitted_subclasses},
    {"RuntimeVisibleAnnotations", IN_DECLARATION | IN_RECORD, JAVA_5, ONCE, read_anything},
    {"RuntimeVisibleTypeAnnotations", IN_DECLARATION | IN_RECORD, JAVA_5, ONCE, read_anything},
    {"RuntimeVisibleParameterAnnotations", IN_METHOD, JAVA_5, ONCE, read_anything},
    {"AnnotationDefault", IN_METHOD, JAVA_5, ONCE, read_anything},
    {"", IN_DECLARATION | IN_RECORD | IN_CODE, JAVA_1, MANY, read_anything},
};

static const Rule *rule_for(Parser *parser, uint16_t name) {
    TextNote *note = &parser->notes[name];
    if (!note->attribute_rule) {
        uint8_t index = 0;
        while (index < COUNT_OF(rules) - 1 && strcmp(rules[index].name, parser->file->constants[name].text) != 0)
            index++;
        note->attribute_rule = index + 1;
    }
    return &rules[note->attribute_rule - 1];
}

// An attribute in the wrong place, or newer than its file, means nothing.
static bool applies(const Parser *parser, const Rule *rule, AttributePlace place, const Member *member) {
    if (!(rule->places & place) || parser->file->major_version < rule->first_version) return false;
    return rule->read != read_constant_value || (member->access & ACC_STATIC);
}

static void read_within(Parser *parser, const Rule *rule, const Attribute *attribute, Member *member) {
    const uint8_t *outer_end = parser->end;
    const char *outer_attribute = parser->attribute;
    parser->at = attribute->data;
    parser->end = attribute->data + attribute->length;
    parser->attribute = attribute->name;
    rule->read(parser, member);
    if (parser->at != parser->end) parser_fail_length(parser);
    parser->end = outer_end;
    parser->attribute = outer_attribute;
}

Attributes parse_attributes(Parser *parser, AttributePlace place, Member *member) {
    uint16_t count = take_count(parser, ATTRIBUTE_HEADER_SIZE);
    Attribute *items = NULL;
    uint16_t kept = 0;
    uint32_t rules_seen = 0;
    for (unsigned i = 0; i < count; i++) {
        uint16_t name = take_u16(parser);
        Attribute attribute = {.name = expect_constant(parser, name, CONSTANT_UTF8, "an attribute's name")->text};
        attribute.length = take_u32(parser);
        attribute.data = take_bytes(parser, attribute.length);
        const Rule *rule = rule_for(parser, name);
        if (!applies(parser, rule, place, member)) continue;
        uint32_t bit = 1U << (rule - rules);
        if (rule->repeats == ONCE && (rules_seen & bit)) parser_fail(parser, "Multiple '%s' attributes", rule->name);
        rules_seen |= bit;
        read_within(parser, rule, &attribute, member);
        if (rule->read == read_code) continue;
        if (!items) items = arena_allocate((count - i) * sizeof *items);
        attribute.data = arena_copy(attribute.data, attribute.length);
        items[kept++] = attribute;
    }
    return (Attributes){items, kept};
}
