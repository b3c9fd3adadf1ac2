// Writes a class file, one method at a time. It computes no StackMapTable, which code_decode does not need.
//
// All text is in modified UTF-8. A `type` is a pointer to a descriptor, and may point into a longer one.
#pragma once

#include "base/map.h"
#include "base/vector.h"
#include "code/bytecodes.h"

typedef uint32_t Label;

typedef struct {
    uint32_t from, at; // the jump, and its offset within the code
    Label label;
    bool is_wide;
} LabelUse;

typedef struct {
    Label start, end, handler;
    uint16_t catch_type;
} LabelledHandler;

typedef struct {
    Bytes bytes;
    uint32_t count;
} Section;

typedef struct {
    Section constants, interfaces, fields, methods;
    Map constant_indices;
    uint16_t major_version, access, this_index, super_index;
    bool overflowed; // some limit of the format was passed

    // The method in hand.
    Bytes code;
    VECTOR(uint32_t) labels;
    VECTOR(LabelUse) label_uses;
    VECTOR(LabelledHandler) handlers;
    uint32_t max_locals;
} Assembler;

void assembler_begin(Assembler *assembler, uint16_t access, const char *name, const char *super_name);
// Appends the class to `class_bytes` and frees the assembler. False, appending nothing, if it is too large.
bool assembler_finish(Assembler *assembler, Bytes *class_bytes);
void assembler_discard(Assembler *assembler);

void assembler_interface(Assembler *assembler, const char *name);
void assembler_field(Assembler *assembler, uint16_t access, const char *name, const char *descriptor);

// Locals are counted from the descriptor and from the loads and stores.
void assembler_begin_method(Assembler *assembler, uint16_t access, const char *name, const char *descriptor);
void assembler_end_method(Assembler *assembler, unsigned max_stack);

// An instruction without operands, or any single byte.
void assemble(Assembler *assembler, uint8_t opcode);
void assemble_int(Assembler *assembler, int32_t value);
void assemble_string(Assembler *assembler, const char *text);
void assemble_load(Assembler *assembler, const char *type, unsigned local);
void assemble_store(Assembler *assembler, const char *type, unsigned local);
void assemble_return(Assembler *assembler, const char *type);
// For ldc_w, new, anewarray, checkcast and instanceof.
void assemble_class(Assembler *assembler, uint8_t opcode, const char *class_name);
// A field access or a call. Only invokeinterface takes the class for an interface.
void assemble_member(Assembler *assembler, uint8_t opcode, const char *class_name, const char *name,
                     const char *descriptor);
// The same, where the caller knows which kind of constant it must be.
void assemble_reference(Assembler *assembler, uint8_t opcode, ConstantTag tag, MemberReference member);

// The class that boxes a primitive type.
const char *wrapper_class(char primitive);
// Does nothing to a reference.
void assemble_box(Assembler *assembler, const char *type);

Label assembler_label(Assembler *assembler);
void assembler_bind(Assembler *assembler, Label label);
void assemble_jump(Assembler *assembler, uint8_t opcode, Label target);
// Goes to targets[key] for keys from 0 to count - 1.
void assemble_table_switch(Assembler *assembler, const Label *targets, uint32_t count, Label otherwise);
// A NULL class catches everything.
void assembler_catch(Assembler *assembler, Label start, Label end, Label handler, const char *class_name);
