// What the parts of the class-file parser share. Private to this folder.
#pragma once

#include "base/fatal.h"
#include "base/map.h"
#include "classfile/class_file.h"
#include "classfile/lookup.h"

#include <setjmp.h>

typedef enum { SYNTAX_CLASS_NAME, SYNTAX_FIELD_NAME, SYNTAX_METHOD_NAME, SYNTAX_FIELD_TYPE, SYNTAX_METHOD_TYPE } Syntax;

// What has been worked out about a UTF8 constant, so that many uses of a long one cost no more than one.
typedef struct {
    uint8_t legal_as;       // a bit for each Syntax
    uint8_t attribute_rule; // one more than its index among the attribute rules
    bool returns_void;
    uint32_t parameter_slots;
} TextNote;

typedef struct {
    const uint8_t *at, *end; // `end` closes in on the attribute being read
    const char *attribute;   // its name, or NULL
    ClassFile *file;
    TextNote *notes; // by constant index
    Map seen;        // for finding duplicates
    Error *error;
    jmp_buf failure;
} Parser;

// Abandons the parse.
_Noreturn void parser_fail(Parser *parser, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void parser_fail_length(Parser *parser);

static inline const uint8_t *take_bytes(Parser *parser, size_t count) {
    if (UNLIKELY(count > (size_t)(parser->end - parser->at))) parser_fail_length(parser);
    parser->at += count;
    return parser->at - count;
}

static inline uint8_t take_u8(Parser *parser) { return *take_bytes(parser, 1); }
static inline uint16_t take_u16(Parser *parser) { return read_u16(take_bytes(parser, 2)); }
static inline uint32_t take_u32(Parser *parser) { return read_u32(take_bytes(parser, 4)); }

// The length of a table, refused before anything is allocated for it unless the input has room for its items.
static inline uint16_t take_count(Parser *parser, size_t least_item_size) {
    uint16_t count = take_u16(parser);
    if (count * least_item_size > (size_t)(parser->end - parser->at)) parser_fail_length(parser);
    return count;
}

void parse_constant_pool(Parser *parser);

// These fail unless `index` is a constant of the kind. `use` says in the message what wanted it.
const Constant *expect_constant(Parser *parser, uint16_t index, ConstantTag tag, const char *use);
Symbol expect_text(Parser *parser, uint16_t index, Syntax syntax);

// The TextNote for a method's descriptor, having checked that it suits the name.
const TextNote *expect_method(Parser *parser, uint16_t name, uint16_t descriptor);

// Each gives the access flags that count, having checked that they go together.
uint16_t class_flags(Parser *parser, uint16_t access);
uint16_t field_flags(Parser *parser, uint16_t access, Symbol name);
uint16_t method_flags(Parser *parser, uint16_t access, Symbol name);

typedef enum { IN_CLASS = 1, IN_FIELD = 2, IN_METHOD = 4, IN_CODE = 8, IN_RECORD = 16 } AttributePlace;

// Reads a table of attributes. `member` is the field or method that they belong to, if any.
Attributes parse_attributes(Parser *parser, AttributePlace place, Member *member);
