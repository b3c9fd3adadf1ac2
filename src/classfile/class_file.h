// A parsed class file (JVMS chapter 4). All of it lives in the arena and never changes.
#pragma once

#include "base/error.h"
#include "base/symbol.h"
#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
};

// Class-file major versions.
enum {
    JAVA_1 = 45,
    JAVA_1_4 = 48,
    JAVA_5,
    JAVA_6,
    JAVA_7,
    JAVA_8,
    JAVA_9,
    JAVA_11 = 55,
    JAVA_12,
    JAVA_16 = 60,
    JAVA_17,
    JAVA_25 = 69
};

typedef enum {
    CONSTANT_NONE = 0,
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELD = 9,
    CONSTANT_METHOD = 10,
    CONSTANT_INTERFACE_METHOD = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
} ConstantTag;

typedef enum {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
} ReferenceKind;

typedef struct {
    uint8_t tag;
    uint8_t reference_kind; // METHOD_HANDLE
    // FIELD, METHOD, INTERFACE_METHOD: the class, then the name and type. NAME_AND_TYPE: name, then descriptor.
    // DYNAMIC, INVOKE_DYNAMIC: the index into `bootstraps`, then the name and type. METHOD_HANDLE: the member.
    uint16_t first, second;
    union {
        uint64_t bits; // INTEGER and FLOAT zero-extended, LONG, DOUBLE
        Symbol text;   // UTF8, CLASS, STRING, METHOD_TYPE, MODULE, PACKAGE, in modified UTF-8
    };
} Constant;

// An attribute as the file has it, for those that few runs need (annotations, inner classes, local variables).
typedef struct {
    Symbol name;
    const uint8_t *data;
    uint32_t length;
} Attribute;

typedef struct {
    const Attribute *items;
    uint16_t count;
} Attributes;

typedef struct {
    uint16_t start, end, handler, catch_type;
} ExceptionEntry;

typedef struct {
    const uint8_t *bytes;
    const ExceptionEntry *exceptions;
    Attributes attributes;
    uint32_t length;
    uint16_t max_stack, max_locals, exception_count;
} Bytecode;

// A field or a method.
typedef struct {
    Symbol name, descriptor;
    const Bytecode *code;  // NULL for fields and for abstract and native methods
    Attributes attributes; // all but Code
    uint16_t access;
    uint16_t constant_value; // a static field's ConstantValue, or 0
} Member;

typedef struct {
    const uint16_t *arguments;
    uint16_t method_handle, argument_count;
} Bootstrap;

typedef struct {
    Symbol name, super_name; // with slashes; super_name is NULL for java/lang/Object
    Symbol source_file;      // or NULL
    const Symbol *interfaces;
    const Constant *constants;
    const Member *fields, *methods;
    const Bootstrap *bootstraps;
    Attributes attributes;
    uint64_t content_hash; // of the file's bytes
    uint16_t major_version, minor_version, access, this_index;
    uint16_t constant_count, interface_count, field_count, method_count, bootstrap_count;
} ClassFile;

// NULL, with the reason, unless the format checks of JVMS 4.8 pass. Every constant-pool index in the result, and in
// the attributes that the JVM itself reads, is in range and of the right kind. Keeps no pointer into `bytes`.
const ClassFile *class_file_parse(const uint8_t *bytes, size_t size, Error *error);

// False if the bytes begin as a class file does, but of a version that this release of Java cannot run.
bool class_file_suits_release(const uint8_t *bytes, size_t size, int release, Error *error);

// The first attribute of that name, or NULL.
const Attribute *attribute_find(Attributes attributes, Symbol name);

// Whether NestMembers or PermittedSubclasses names the class.
bool attribute_lists_class(const ClassFile *file, const Attribute *list, Symbol name);

typedef struct {
    Symbol class_name; // NULL for DYNAMIC and INVOKE_DYNAMIC
    Symbol name, descriptor;
} MemberReference;

// For a FIELD, METHOD, INTERFACE_METHOD, DYNAMIC or INVOKE_DYNAMIC constant.
MemberReference class_file_member(const ClassFile *file, uint16_t index);

// The source line of a bytecode position, or -1.
int bytecode_line(const Bytecode *code, uint32_t position);

// The name of a local variable at a bytecode position, or NULL.
Symbol bytecode_local_name(const ClassFile *file, const Bytecode *code, uint16_t slot, uint32_t position);

// Whether RuntimeVisibleAnnotations among `attributes` has one of this type, given as "Lorg/junit/Test;".
bool attributes_have_annotation(const ClassFile *file, Attributes attributes, Symbol descriptor);

typedef VECTOR(Constant) Constants;

typedef struct {
    Symbol attribute, descriptor, element;
    unsigned parameter; // from 1, for an attribute of parameters' annotations
} AnnotationQuery;

// Whether the annotation is there. Appends the element's value, or each of an array's, unless `values` is NULL.
bool attributes_read_annotation(const ClassFile *file, Attributes attributes, AnnotationQuery query, Constants *values);

static inline uint16_t read_u16(const uint8_t *at) { return (uint16_t)(at[0] << 8 | at[1]); }
static inline uint32_t read_u32(const uint8_t *at) { return (uint32_t)read_u16(at) << 16 | read_u16(at + 2); }
