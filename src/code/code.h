// A method body decoded to register instructions: the one format that every interpreter runs.
//
// A register is 64 bits. Ints, floats and references are zero-extended; a long or double fills one register and
// leaves the next one dead, so registers keep the JVM's numbering. First come the locals, then the lock of a
// synchronized method, then the operand stack. A synchronized method enters and leaves its monitor by ordinary
// instructions. An instruction writes its result last, so one that throws or must wait can be run again.
#pragma once

#include "base/arena.h"
#include "classfile/class_file.h"
#include "code/opcodes.h"

typedef struct {
    uint8_t op;
    uint8_t superinstruction; // see code/superinstructions.h
    uint16_t a, b, c;
    union {
        uint64_t bits;
        struct {
            int32_t k;
            uint32_t x;
        };
    };
} Instruction;

typedef struct {
    int32_t key, jump;
} SwitchCase;

// Keys ascend; for TABLE_SWITCH they are consecutive and there is at least one.
typedef struct {
    uint32_t count;
    SwitchCase cases[];
} Switch;

// Covers instructions [start, end). The first match wins, and finds the exception in register `stack_base`.
typedef struct {
    uint32_t start, end, target;
    uint16_t catch_type; // a constant-pool index, or 0 for any
} Handler;

typedef struct {
    Instruction *instructions;
    const uint16_t *positions; // for each instruction, the bytecode position of the operation it performs
    const Handler *handlers;
    // For each instruction, two sets of `map_words` words: the registers that are live before it runs (for its
    // handlers too), and those among them that hold references.
    const uint32_t *maps;
    uint32_t instruction_count, handler_count;
    uint16_t register_count, stack_base, map_words;
} Code;

static inline const uint32_t *code_live_map(const Code *code, const Instruction *at) {
    return code->maps + (size_t)(at - code->instructions) * 2 * code->map_words;
}

static inline bool map_has_register(const uint32_t *map, unsigned number) {
    return map[number / 32] >> number % 32 & 1;
}

static inline const uint32_t *code_reference_map(const Code *code, const Instruction *at) {
    return code_live_map(code, at) + code->map_words;
}

// What the verifier must ask about other classes. Names are class names, never arrays.
typedef struct {
    void *context;
    // False when the class cannot be had; the verifier then lets the use pass.
    bool (*describe)(void *context, Symbol name, Symbol *super_name, bool *is_interface);
    // If set: whether the member is a protected one of a superclass in another run-time package (JVMS 4.10.1.8).
    bool (*is_foreign_protected)(void *context, MemberReference member);
} ClassHierarchy;

// In the reason for a method that may be sound, but is past the decoder's limits.
#define CODE_TOO_LARGE "the method is too large for cupper"

// Only verifies; the reason is as below.
bool code_verify(const ClassFile *file, const Member *method, const ClassHierarchy *hierarchy, Error *error);

// Verifies and decodes a method that has bytecode. NULL, with class, method and offset in the reason, if it is
// ill-formed or ill-typed. Without a `hierarchy` the code is trusted, and all references count as one type.
const Code *code_decode(const ClassFile *file, const Member *method, const ClassHierarchy *hierarchy, Error *error);

// The same for trusted code, but a reference in a local stays live across calls, as in HotSpot's interpreter.
const Code *code_decode_keeping_locals(const ClassFile *file, const Member *method, Error *error);

// The same instructions again, but a reference in a local is live wherever its variable is in scope. Without a
// LocalVariableTable, that is until the local is overwritten.
const Code *code_decode_keeping_scopes(const ClassFile *file, const Member *method, Error *error);

// HotSpot's message for the NullPointerException that the bytecode at `position` raises, or NULL if it has none.
// The caller frees it.
char *code_null_pointer_message(const ClassFile *file, const Member *method, uint32_t position);
