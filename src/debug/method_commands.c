// The commands about a method's code: its lines, its variables and its bytes.
#include "debug/commands.h"
#include "debug/type_ids.h"

enum { LINE_ENTRY_SIZE = 4, VARIABLE_ENTRY_SIZE = 10 };

// A method may have several tables of one name.
#define FOR_EACH_ENTRY(entry, code, table_name, size)                           \
    for (const Attribute *table = (code)->attributes.items;                     \
         table != (code)->attributes.items + (code)->attributes.count; table++) \
        for (const uint8_t *(entry) = table->data + 2;                          \
             table->name == SYMBOL(table_name) && (entry) + (size) <= table->data + table->length; (entry) += (size))

static void line_table(Query *query, Bytes *out) {
    const Method *method = take_method(query);
    const Bytecode *code = method->member->code;
    if (method->access & ACC_NATIVE) query_refuse(query, JDWP_NATIVE_METHOD);
    give_number(out, code ? 0 : UINT64_MAX, sizeof(int64_t));
    give_number(out, code ? code->length - 1 : UINT64_MAX, sizeof(int64_t));
    size_t list = give_list(out);
    if (!code) return;
    FOR_EACH_ENTRY(entry, code, "LineNumberTable", LINE_ENTRY_SIZE) {
        list_grow(out, list);
        give_number(out, read_u16(entry), sizeof(int64_t));
        give_int(out, read_u16(entry + 2));
    }
}

static const char *text_at(const Method *method, const uint8_t *index) {
    const ClassFile *file = method->owner->file;
    bool is_text = read_u16(index) < file->constant_count && file->constants[read_u16(index)].tag == CONSTANT_UTF8;
    return is_text ? file->constants[read_u16(index)].text : "";
}

static const char *generic_type(const Method *method, const uint8_t *variable) {
    FOR_EACH_ENTRY(entry, method->member->code, "LocalVariableTypeTable", VARIABLE_ENTRY_SIZE) {
        if (read_u16(entry) == read_u16(variable) && read_u16(entry + 8) == read_u16(variable + 8))
            return text_at(method, entry + 6);
    }
    return "";
}

static void give_variables(Query *query, Bytes *out, bool with_generics) {
    const Method *method = take_method(query);
    const Bytecode *code = method->member->code;
    if (method->access & ACC_NATIVE) query_refuse(query, JDWP_NATIVE_METHOD);
    if (!code || (code->max_locals && !attribute_find(code->attributes, SYMBOL("LocalVariableTable"))))
        query_refuse(query, JDWP_ABSENT_INFORMATION);
    give_int(out, method->argument_slots);
    size_t list = give_list(out);
    FOR_EACH_ENTRY(entry, code, "LocalVariableTable", VARIABLE_ENTRY_SIZE) {
        list_grow(out, list);
        give_number(out, read_u16(entry), sizeof(int64_t));
        give_text(out, text_at(method, entry + 4));
        give_text(out, text_at(method, entry + 6));
        if (with_generics) give_text(out, generic_type(method, entry));
        give_int(out, read_u16(entry + 2));
        give_int(out, read_u16(entry + 8));
    }
}

static void variable_table(Query *query, Bytes *out) { give_variables(query, out, false); }
static void variable_table_with_generics(Query *query, Bytes *out) { give_variables(query, out, true); }

static void bytecodes(Query *query, Bytes *out) {
    const Bytecode *code = take_method(query)->member->code;
    give_bytes(out, code ? code->bytes : NULL, code ? code->length : 0);
}

static void is_obsolete(Query *query, Bytes *out) {
    take_method(query);
    give_byte(out, false);
}

const DebugCommand method_commands[] = {
    {SET_METHOD, 1, line_table},
    {SET_METHOD, 2, variable_table},
    {SET_METHOD, 3, bytecodes},
    {SET_METHOD, 4, is_obsolete},
    {SET_METHOD, 5, variable_table_with_generics},
    {0},
};
