// Writes class files (JVMS chapter 4).
#include "code/assembler.h"

#include "classfile/descriptor.h"

#include <string.h>

static void put_u16(Bytes *bytes, uint32_t value) {
    bytes_append(bytes, (uint8_t[]){(uint8_t)(value >> 8), (uint8_t)value}, 2);
}

static void put_u32(Bytes *bytes, uint32_t value) {
    put_u16(bytes, value >> 16);
    put_u16(bytes, value);
}

static void put_count(Assembler *assembler, Bytes *bytes, size_t count) {
    assembler->overflowed |= count > UINT16_MAX;
    put_u16(bytes, (uint32_t)count);
}

// True if the constant is new, in which case its tag has been written and the caller writes the rest.
static bool enter_constant(Assembler *assembler, ConstantTag tag, uint32_t content, uint16_t *index) {
    uint64_t *known = map_slot(&assembler->constant_indices, (uint64_t)tag << 32 | content);
    bool is_new = !*known;
    if (is_new) {
        *known = assembler->constants.count++;
        VECTOR_PUSH(assembler->constants.bytes, (uint8_t)tag);
    }
    *index = (uint16_t)*known;
    return is_new;
}

static uint16_t text_constant(Assembler *assembler, const char *text) {
    Symbol symbol = symbol_of(text);
    uint16_t index;
    if (enter_constant(assembler, CONSTANT_UTF8, (uint32_t)(uintptr_t)symbol, &index)) {
        put_count(assembler, &assembler->constants.bytes, symbol_length(symbol));
        bytes_append(&assembler->constants.bytes, symbol, symbol_length(symbol));
    }
    return index;
}

static uint16_t named_constant(Assembler *assembler, ConstantTag tag, const char *text) {
    uint16_t name = text_constant(assembler, text), index;
    if (enter_constant(assembler, tag, name, &index)) put_u16(&assembler->constants.bytes, name);
    return index;
}

static uint16_t word_constant(Assembler *assembler, ConstantTag tag, uint32_t word) {
    uint16_t index;
    if (enter_constant(assembler, tag, word, &index)) put_u32(&assembler->constants.bytes, word);
    return index;
}

void assembler_begin(Assembler *assembler, uint16_t access, const char *name, const char *super_name) {
    *assembler = (Assembler){.constants.count = 1, .major_version = 55, .access = access};
    assembler->this_index = named_constant(assembler, CONSTANT_CLASS, name);
    assembler->super_index = named_constant(assembler, CONSTANT_CLASS, super_name);
}

static void put_section(Assembler *assembler, Bytes *bytes, const Section *section) {
    put_count(assembler, bytes, section->count);
    if (section->bytes.count) bytes_append(bytes, section->bytes.items, section->bytes.count);
}

bool assembler_finish(Assembler *assembler, Bytes *class_bytes) {
    size_t start = class_bytes->count;
    put_u32(class_bytes, 0xcafebabe);
    put_u32(class_bytes, assembler->major_version);
    put_section(assembler, class_bytes, &assembler->constants);
    put_u16(class_bytes, assembler->access);
    put_u16(class_bytes, assembler->this_index);
    put_u16(class_bytes, assembler->super_index);
    put_section(assembler, class_bytes, &assembler->interfaces);
    put_section(assembler, class_bytes, &assembler->fields);
    put_section(assembler, class_bytes, &assembler->methods);
    put_u16(class_bytes, 0); // attributes
    bool fits = !assembler->overflowed;
    if (!fits) class_bytes->count = start;
    assembler_discard(assembler);
    return fits;
}

void assembler_discard(Assembler *assembler) {
    VECTOR_FREE(assembler->constants.bytes);
    VECTOR_FREE(assembler->interfaces.bytes);
    VECTOR_FREE(assembler->fields.bytes);
    VECTOR_FREE(assembler->methods.bytes);
    VECTOR_FREE(assembler->code);
    VECTOR_FREE(assembler->labels);
    VECTOR_FREE(assembler->label_uses);
    VECTOR_FREE(assembler->handlers);
    map_free(&assembler->constant_indices);
}

void assembler_interface(Assembler *assembler, const char *name) {
    assembler->interfaces.count++;
    put_u16(&assembler->interfaces.bytes, named_constant(assembler, CONSTANT_CLASS, name));
}

static void put_member(Assembler *assembler, Section *section, uint16_t access, const char *name,
                       const char *descriptor) {
    section->count++;
    put_u16(&section->bytes, access);
    put_u16(&section->bytes, text_constant(assembler, name));
    put_u16(&section->bytes, text_constant(assembler, descriptor));
}

void assembler_field(Assembler *assembler, uint16_t access, const char *name, const char *descriptor) {
    put_member(assembler, &assembler->fields, access, name, descriptor);
    put_u16(&assembler->fields.bytes, 0); // attributes
}

void assembler_begin_method(Assembler *assembler, uint16_t access, const char *name, const char *descriptor) {
    put_member(assembler, &assembler->methods, access, name, descriptor);
    assembler->code.count = assembler->labels.count = assembler->label_uses.count = assembler->handlers.count = 0;
    assembler->max_locals = descriptor_parameter_slots(descriptor) + !(access & ACC_STATIC);
    assembler->overflowed |= assembler->max_locals > 255;
}

static void patch_jumps(Assembler *assembler) {
    VECTOR_EACH (use, assembler->label_uses) {
        uint32_t offset = assembler->labels.items[use->label] - use->from, size = use->is_wide ? 4 : 2;
        assembler->overflowed |= !use->is_wide && (int32_t)offset != (int16_t)offset;
        for (uint32_t i = 0; i < size; i++)
            assembler->code.items[use->at + i] = (uint8_t)(offset >> 8 * (size - 1 - i));
    }
}

void assembler_end_method(Assembler *assembler, unsigned max_stack) {
    Bytes *bytes = &assembler->methods.bytes;
    patch_jumps(assembler);
    assembler->overflowed |= assembler->code.count > UINT16_MAX;
    put_u16(bytes, 1); // attributes
    put_u16(bytes, text_constant(assembler, "Code"));
    put_u32(bytes, (uint32_t)(12 + assembler->code.count + 8 * assembler->handlers.count));
    put_count(assembler, bytes, max_stack);
    put_count(assembler, bytes, assembler->max_locals);
    put_u32(bytes, (uint32_t)assembler->code.count);
    bytes_append(bytes, assembler->code.items, assembler->code.count);
    put_count(assembler, bytes, assembler->handlers.count);
    VECTOR_EACH (entry, assembler->handlers) {
        put_u16(bytes, assembler->labels.items[entry->start]);
        put_u16(bytes, assembler->labels.items[entry->end]);
        put_u16(bytes, assembler->labels.items[entry->handler]);
        put_u16(bytes, entry->catch_type);
    }
    put_u16(bytes, 0); // the code's attributes
}

void assemble(Assembler *assembler, uint8_t opcode) { VECTOR_PUSH(assembler->code, opcode); }

static void assemble_indexed(Assembler *assembler, uint8_t opcode, uint32_t index) {
    assemble(assembler, opcode);
    put_u16(&assembler->code, index);
}

void assemble_int(Assembler *assembler, int32_t value) {
    if (value == (int16_t)value) {
        assemble_indexed(assembler, BC_SIPUSH, (uint32_t)value);
    } else {
        assemble_indexed(assembler, BC_LDC_W, word_constant(assembler, CONSTANT_INTEGER, (uint32_t)value));
    }
}

void assemble_string(Assembler *assembler, const char *text) {
    assemble_indexed(assembler, BC_LDC_W, named_constant(assembler, CONSTANT_STRING, text));
}

// Loads, stores and returns each come in the order int, long, float, double, reference; returns end with void.
static uint8_t typed(uint8_t int_opcode, char type) {
    static const char order[] = "IJFDLV";
    const char *found = strchr(order, type == '[' ? 'L' : type);
    return (uint8_t)(int_opcode + (found ? found - order : 0));
}

static void assemble_local(Assembler *assembler, uint8_t int_opcode, char type, unsigned local) {
    if (assembler->max_locals < local + type_slots(type)) assembler->max_locals = local + type_slots(type);
    if (local > UINT8_MAX) {
        assemble(assembler, BC_WIDE);
        assemble_indexed(assembler, typed(int_opcode, type), local);
    } else {
        assemble(assembler, typed(int_opcode, type));
        assemble(assembler, (uint8_t)local);
    }
}

void assemble_load(Assembler *assembler, const char *type, unsigned local) {
    assemble_local(assembler, BC_ILOAD, *type, local);
}

void assemble_store(Assembler *assembler, const char *type, unsigned local) {
    assemble_local(assembler, BC_ISTORE, *type, local);
}

void assemble_return(Assembler *assembler, const char *type) { assemble(assembler, typed(BC_IRETURN, *type)); }

void assemble_class(Assembler *assembler, uint8_t opcode, const char *class_name) {
    assemble_indexed(assembler, opcode, named_constant(assembler, CONSTANT_CLASS, class_name));
}

void assemble_reference(Assembler *assembler, uint8_t opcode, ConstantTag tag, MemberReference member) {
    uint32_t owner = named_constant(assembler, CONSTANT_CLASS, member.class_name);
    uint32_t name = text_constant(assembler, member.name), descriptor = text_constant(assembler, member.descriptor);
    uint32_t name_and_type = word_constant(assembler, CONSTANT_NAME_AND_TYPE, name << 16 | descriptor);
    assemble_indexed(assembler, opcode, word_constant(assembler, tag, owner << 16 | name_and_type));
    if (opcode == BC_INVOKEINTERFACE)
        put_u16(&assembler->code, (descriptor_parameter_slots(member.descriptor) + 1) << 8);
}

void assemble_member(Assembler *assembler, uint8_t opcode, const char *class_name, const char *name,
                     const char *descriptor) {
    ConstantTag tag = opcode == BC_INVOKEINTERFACE ? CONSTANT_INTERFACE_METHOD : CONSTANT_METHOD;
    if (opcode <= BC_PUTFIELD) tag = CONSTANT_FIELD;
    assemble_reference(assembler, opcode, tag, (MemberReference){class_name, name, descriptor});
}

const char *wrapper_class(char primitive) {
    switch (primitive) {
    case 'Z': return "java/lang/Boolean";
    case 'B': return "java/lang/Byte";
    case 'C': return "java/lang/Character";
    case 'S': return "java/lang/Short";
    case 'I': return "java/lang/Integer";
    case 'J': return "java/lang/Long";
    case 'F': return "java/lang/Float";
    case 'D': return "java/lang/Double";
    default: fatal("'%c' is no primitive type", primitive);
    }
}

void assemble_box(Assembler *assembler, const char *type) {
    if (type_is_reference(*type)) return;
    const char *wrapper = wrapper_class(*type);
    assemble_member(assembler, BC_INVOKESTATIC, wrapper, "valueOf", symbol_format("(%c)L%s;", *type, wrapper));
}

Label assembler_label(Assembler *assembler) {
    VECTOR_PUSH(assembler->labels, 0);
    return (Label)assembler->labels.count - 1;
}

void assembler_bind(Assembler *assembler, Label label) {
    assembler->labels.items[label] = (uint32_t)assembler->code.count;
}

static void put_offset(Assembler *assembler, size_t from, Label target, bool is_wide) {
    VECTOR_PUSH(assembler->label_uses, (LabelUse){(uint32_t)from, (uint32_t)assembler->code.count, target, is_wide});
    (is_wide ? put_u32 : put_u16)(&assembler->code, 0);
}

void assemble_jump(Assembler *assembler, uint8_t opcode, Label target) {
    assemble(assembler, opcode);
    put_offset(assembler, assembler->code.count - 1, target, opcode == BC_GOTO_W || opcode == BC_JSR_W);
}

void assemble_table_switch(Assembler *assembler, const Label *targets, uint32_t count, Label otherwise) {
    size_t from = assembler->code.count;
    assemble(assembler, BC_TABLESWITCH);
    while (assembler->code.count % 4) assemble(assembler, 0);
    put_offset(assembler, from, otherwise, true);
    put_u32(&assembler->code, 0);
    put_u32(&assembler->code, count - 1);
    for (uint32_t i = 0; i < count; i++) put_offset(assembler, from, targets[i], true);
}

void assembler_catch(Assembler *assembler, Label start, Label end, Label handler, const char *class_name) {
    uint16_t catch_type = class_name ? named_constant(assembler, CONSTANT_CLASS, class_name) : 0;
    VECTOR_PUSH(assembler->handlers, (LabelledHandler){start, end, handler, catch_type});
}
