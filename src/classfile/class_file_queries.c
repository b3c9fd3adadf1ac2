// Answers questions about a parsed class file.
#include "classfile/class_file.h"

enum { LINE_ENTRY_SIZE = 4, LOCAL_ENTRY_SIZE = 10, MAX_ANNOTATION_DEPTH = 255 };

const Attribute *attribute_find(Attributes attributes, Symbol name) {
    for (unsigned i = 0; i < attributes.count; i++) {
        if (attributes.items[i].name == name) return &attributes.items[i];
    }
    return NULL;
}

bool attribute_lists_class(const ClassFile *file, const Attribute *list, Symbol name) {
    for (size_t i = 0; i < read_u16(list->data); i++) {
        if (file->constants[read_u16(list->data + 2 + 2 * i)].text == name) return true;
    }
    return false;
}

MemberReference class_file_member(const ClassFile *file, uint16_t index) {
    const Constant *member = &file->constants[index];
    const Constant *pair = &file->constants[member->second];
    bool is_dynamic = member->tag == CONSTANT_DYNAMIC || member->tag == CONSTANT_INVOKE_DYNAMIC;
    return (MemberReference){is_dynamic ? NULL : file->constants[member->first].text, file->constants[pair->first].text,
                             file->constants[pair->second].text};
}

// The entries may come in any order and in several tables. Ties go as in HotSpot, so that stack traces agree.
int bytecode_line(const Bytecode *code, uint32_t position) {
    int line = -1;
    uint32_t nearest = 0;
    for (unsigned i = 0; i < code->attributes.count; i++) {
        const Attribute *table = &code->attributes.items[i];
        if (table->name != SYMBOL("LineNumberTable")) continue;
        for (const uint8_t *entry = table->data + 2; entry < table->data + table->length; entry += LINE_ENTRY_SIZE) {
            uint32_t start = read_u16(entry);
            if (start == position) return read_u16(entry + 2);
            if (start > position || start < nearest) continue;
            nearest = start;
            line = read_u16(entry + 2);
        }
    }
    return line;
}

Symbol bytecode_local_name(const ClassFile *file, const Bytecode *code, uint16_t slot, uint32_t position) {
    for (unsigned i = 0; i < code->attributes.count; i++) {
        const Attribute *table = &code->attributes.items[i];
        if (table->name != SYMBOL("LocalVariableTable")) continue;
        for (const uint8_t *entry = table->data + 2; entry < table->data + table->length; entry += LOCAL_ENTRY_SIZE) {
            uint32_t start = read_u16(entry);
            if (read_u16(entry + 8) == slot && position >= start && position - start < read_u16(entry + 2)) {
                return file->constants[read_u16(entry + 4)].text;
            }
        }
    }
    return NULL;
}

// Annotations are not checked at parse time, so a malformed one stops the cursor, which then gives zeroes.
typedef struct {
    const uint8_t *at;
    size_t left;
} Cursor;

static unsigned next_number(Cursor *cursor, size_t size) {
    if (cursor->left < size) {
        cursor->left = 0;
        return 0;
    }
    unsigned number = size == 1 ? *cursor->at : read_u16(cursor->at);
    cursor->at += size;
    cursor->left -= size;
    return number;
}

static const Constant *next_constant(Cursor *cursor, const ClassFile *file) {
    static const Constant none;
    unsigned index = next_number(cursor, 2);
    return index && index < file->constant_count ? &file->constants[index] : &none;
}

static bool next_is(Cursor *cursor, const ClassFile *file, Symbol text) {
    const Constant *constant = next_constant(cursor, file);
    return constant->tag == CONSTANT_UTF8 && constant->text == text;
}

// Adds the numbers and strings in it to `constants`, unless that is NULL.
static void read_value(Cursor *cursor, const ClassFile *file, unsigned depth, Constants *constants) {
    if (depth > MAX_ANNOTATION_DEPTH) cursor->left = 0;
    unsigned tag = next_number(cursor, 1);
    const Constant *constant = tag == '[' ? NULL : next_constant(cursor, file);
    if (tag == 'e') next_number(cursor, 2);
    if (tag != '[' && tag != '@') {
        if (constants) VECTOR_PUSH(*constants, *constant);
        return;
    }
    for (unsigned count = next_number(cursor, 2); count && cursor->left; count--) {
        if (tag == '@') next_number(cursor, 2);
        read_value(cursor, file, depth + 1, constants);
    }
}

// Reads a whole list of annotations.
static bool find_annotation(Cursor *cursor, const ClassFile *file, AnnotationQuery query, Constants *values) {
    bool is_found = false;
    for (unsigned count = next_number(cursor, 2); count && cursor->left; count--) {
        bool is_wanted = next_is(cursor, file, query.descriptor);
        is_found |= is_wanted;
        for (unsigned elements = next_number(cursor, 2); elements && cursor->left; elements--)
            read_value(cursor, file, 0, next_is(cursor, file, query.element) && is_wanted ? values : NULL);
    }
    return is_found;
}

bool attributes_read_annotation(const ClassFile *file, Attributes attributes, AnnotationQuery query,
                                Constants *values) {
    const Attribute *attribute = attribute_find(attributes, query.attribute);
    if (!attribute) return false;
    Cursor cursor = {attribute->data, attribute->length};
    if (query.parameter && next_number(&cursor, 1) < query.parameter) return false;
    for (unsigned i = 1; i < query.parameter; i++) find_annotation(&cursor, file, query, NULL);
    return find_annotation(&cursor, file, query, values);
}

bool attributes_have_annotation(const ClassFile *file, Attributes attributes, Symbol descriptor) {
    AnnotationQuery query = {SYMBOL("RuntimeVisibleAnnotations"), descriptor};
    return attributes_read_annotation(file, attributes, query, NULL);
}
