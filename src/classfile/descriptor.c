// Walks descriptors and spells the names in them.
#include "classfile/descriptor.h"

#include "base/vector.h"

#include <string.h>

const char *descriptor_skip(const char *type) {
    while (*type == '[') type++;
    return (*type == 'L' ? strchr(type, ';') : type) + 1;
}

// A class name may itself hold a parenthesis, so the parameters are stepped over, not searched.
const char *descriptor_result(const char *method_descriptor) {
    const char *type = method_descriptor + 1;
    while (*type != ')') type = descriptor_skip(type);
    return type + 1;
}

unsigned descriptor_parameter_slots(const char *method_descriptor) {
    unsigned slots = 0;
    for (const char *type = method_descriptor + 1; *type != ')'; type = descriptor_skip(type))
        slots += type_slots(*type);
    return slots;
}

Symbol descriptor_class_name(const char *type) {
    size_t length = (size_t)(descriptor_skip(type) - type);
    return *type == 'L' ? symbol_of_bytes(type + 1, length - 2) : symbol_of_bytes(type, length);
}

static const char *primitive_name(char type) {
    switch (type) {
    case 'B': return "byte";
    case 'C': return "char";
    case 'D': return "double";
    case 'F': return "float";
    case 'I': return "int";
    case 'J': return "long";
    case 'S': return "short";
    case 'Z': return "boolean";
    default: return "void";
    }
}

static Symbol dotted(const char *name, size_t length, size_t dimensions) {
    Bytes text = {0};
    for (size_t i = 0; i < length; i++) VECTOR_PUSH(text, name[i] == '/' ? '.' : (uint8_t)name[i]);
    for (size_t i = 0; i < dimensions; i++) bytes_append(&text, "[]", 2);
    Symbol symbol = symbol_of_bytes(text.items, text.count);
    VECTOR_FREE(text);
    return symbol;
}

Symbol descriptor_source_name(const char *type) {
    size_t dimensions = strspn(type, "[");
    type += dimensions;
    if (*type == 'L') return dotted(type + 1, strcspn(type + 1, ";"), dimensions);
    return dotted(primitive_name(*type), strlen(primitive_name(*type)), dimensions);
}

Symbol class_name_dotted(Symbol name) { return dotted(name, strlen(name), 0); }
