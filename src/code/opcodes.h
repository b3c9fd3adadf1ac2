// Every decoded instruction, once, with its properties. Ask `opcode_has`: the order of the list means nothing.
// `a`, `b` and `c` are registers unless said otherwise; see code.h for the fields.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    // The operands. A call has none of these, since its registers depend on the callee.
    WRITES_A = 1 << 0,
    STORES_A = 1 << 1, // puts it in a field or an element
    READS_B = 1 << 2,
    READS_C = 1 << 3,
    HAS_CONSTANT = 1 << 4,

    // The work. No opcode has two of these.
    IS_COPY = 1 << 5,
    IS_ARITHMETIC = 1 << 6, // three-way comparisons included
    IS_CONVERSION = 1 << 7,
    IS_JUMP = 1 << 8, // may go to `k`
    IS_CALL = 1 << 9,
    USES_ELEMENT = 1 << 10,
    USES_FIELD = 1 << 11, // of an instance
    USES_STATIC = 1 << 12,
    USES_CLASS = 1 << 13, // allocates or tests a type

    // What decides a jump.
    IS_SWITCH = 1 << 14,
    TESTS_EQUAL = 1 << 15,
    TESTS_LESS = 1 << 16,
    TESTS_GREATER = 1 << 17,
    TESTS_SAME = 1 << 18,
    IS_CONDITIONAL = TESTS_EQUAL | TESTS_LESS | TESTS_GREATER | TESTS_SAME,
    IS_NEGATED = 1 << 19, // jumps when the test fails

    ENDS_FLOW = 1 << 20, // never falls through to the next instruction
    CAN_THROW = 1 << 21,
    NEEDS_LINKING = 1 << 22,
} OpcodeProperty;

// The usual combinations, for the lists below.
enum {
    AS_UNARY = IS_ARITHMETIC | READS_B | WRITES_A,
    AS_BINARY = AS_UNARY | READS_C,
    AS_BINARY_K = AS_UNARY | HAS_CONSTANT,
    AS_CONVERSION = IS_CONVERSION | READS_B | WRITES_A,
    AS_IF = IS_JUMP | READS_B | READS_C,
    AS_IF_K = IS_JUMP | READS_B | HAS_CONSTANT,
    AS_IF_NULL = IS_JUMP | READS_B,
    AS_SWITCH = IS_JUMP | IS_SWITCH | READS_B | ENDS_FLOW,
    AS_ELEMENT = USES_ELEMENT | READS_B | READS_C | CAN_THROW,
    AS_FIELD = USES_FIELD | READS_B | CAN_THROW,
    AS_STATIC = USES_STATIC | CAN_THROW,
    AS_NEW = USES_CLASS | WRITES_A | CAN_THROW,
    AS_TYPE_TEST = USES_CLASS | READS_B | CAN_THROW,
    AS_CALL = IS_CALL | CAN_THROW,
};

// clang-format off
// What the decoder emits.
#define DECODED_OPCODES(X) \
    X(MOVE, IS_COPY | READS_B | WRITES_A) /* a = b */ \
    X(CONST, IS_COPY | HAS_CONSTANT | WRITES_A) /* a = bits; also null */ \
    /* a = b op c */ \
    X(IADD, AS_BINARY) X(ISUB, AS_BINARY) X(IMUL, AS_BINARY) \
    X(IDIV, AS_BINARY | CAN_THROW) X(IREM, AS_BINARY | CAN_THROW) \
    X(IAND, AS_BINARY) X(IOR, AS_BINARY) X(IXOR, AS_BINARY) \
    X(ISHL, AS_BINARY) X(ISHR, AS_BINARY) X(IUSHR, AS_BINARY) \
    X(LADD, AS_BINARY) X(LSUB, AS_BINARY) X(LMUL, AS_BINARY) \
    X(LDIV, AS_BINARY | CAN_THROW) X(LREM, AS_BINARY | CAN_THROW) \
    X(LAND, AS_BINARY) X(LOR, AS_BINARY) X(LXOR, AS_BINARY) \
    X(LSHL, AS_BINARY) X(LSHR, AS_BINARY) X(LUSHR, AS_BINARY) \
    X(FADD, AS_BINARY) X(FSUB, AS_BINARY) X(FMUL, AS_BINARY) X(FDIV, AS_BINARY) X(FREM, AS_BINARY) \
    X(DADD, AS_BINARY) X(DSUB, AS_BINARY) X(DMUL, AS_BINARY) X(DDIV, AS_BINARY) X(DREM, AS_BINARY) \
    X(LCMP, AS_BINARY) X(FCMPL, AS_BINARY) X(FCMPG, AS_BINARY) X(DCMPL, AS_BINARY) X(DCMPG, AS_BINARY) \
    /* a = b op bits, the constant as a register would hold it */ \
    X(IADD_K, AS_BINARY_K) X(IMUL_K, AS_BINARY_K) X(IAND_K, AS_BINARY_K) X(IOR_K, AS_BINARY_K) \
    X(IXOR_K, AS_BINARY_K) X(ISHL_K, AS_BINARY_K) X(ISHR_K, AS_BINARY_K) X(IUSHR_K, AS_BINARY_K) \
    X(LADD_K, AS_BINARY_K) X(LMUL_K, AS_BINARY_K) X(LAND_K, AS_BINARY_K) X(LSHL_K, AS_BINARY_K) \
    X(LSHR_K, AS_BINARY_K) X(LUSHR_K, AS_BINARY_K) \
    /* a = op b */ \
    X(INEG, AS_UNARY) X(LNEG, AS_UNARY) X(FNEG, AS_UNARY) X(DNEG, AS_UNARY) \
    X(I2L, AS_CONVERSION) X(I2F, AS_CONVERSION) X(I2D, AS_CONVERSION) \
    X(L2I, AS_CONVERSION) X(L2F, AS_CONVERSION) X(L2D, AS_CONVERSION) \
    X(F2I, AS_CONVERSION) X(F2L, AS_CONVERSION) X(F2D, AS_CONVERSION) \
    X(D2I, AS_CONVERSION) X(D2L, AS_CONVERSION) X(D2F, AS_CONVERSION) \
    X(I2B, AS_CONVERSION) X(I2C, AS_CONVERSION) X(I2S, AS_CONVERSION) \
    /* Jumps go `k` instructions on. Only LOOP goes back (k <= 0), so every cycle without a throw passes one. */ \
    X(GOTO, IS_JUMP | ENDS_FLOW) X(LOOP, IS_JUMP | ENDS_FLOW) \
    /* on the ints b and c */ \
    X(IF_EQ, AS_IF | TESTS_EQUAL) X(IF_NE, AS_IF | TESTS_EQUAL | IS_NEGATED) \
    X(IF_LT, AS_IF | TESTS_LESS) X(IF_GE, AS_IF | TESTS_LESS | IS_NEGATED) \
    X(IF_GT, AS_IF | TESTS_GREATER) X(IF_LE, AS_IF | TESTS_GREATER | IS_NEGATED) \
    /* on the int b and the constant x */ \
    X(IF_EQ_K, AS_IF_K | TESTS_EQUAL) X(IF_NE_K, AS_IF_K | TESTS_EQUAL | IS_NEGATED) \
    X(IF_LT_K, AS_IF_K | TESTS_LESS) X(IF_GE_K, AS_IF_K | TESTS_LESS | IS_NEGATED) \
    X(IF_GT_K, AS_IF_K | TESTS_GREATER) X(IF_LE_K, AS_IF_K | TESTS_GREATER | IS_NEGATED) \
    /* on the references b and c, or on b and null */ \
    X(IF_SAME, AS_IF | TESTS_SAME) X(IF_NOT_SAME, AS_IF | TESTS_SAME | IS_NEGATED) \
    X(IF_NULL, AS_IF_NULL | TESTS_SAME) X(IF_NOT_NULL, AS_IF_NULL | TESTS_SAME | IS_NEGATED) \
    X(TABLE_SWITCH, AS_SWITCH) X(LOOKUP_SWITCH, AS_SWITCH) /* on b; x is a Switch; k is the default */ \
    /* a = b[c] and b[c] = a; floats go as ints, doubles as longs, booleans as bytes */ \
    X(BALOAD, AS_ELEMENT | WRITES_A) X(CALOAD, AS_ELEMENT | WRITES_A) X(SALOAD, AS_ELEMENT | WRITES_A) \
    X(IALOAD, AS_ELEMENT | WRITES_A) X(LALOAD, AS_ELEMENT | WRITES_A) X(AALOAD, AS_ELEMENT | WRITES_A) \
    X(BASTORE, AS_ELEMENT | STORES_A) X(SASTORE, AS_ELEMENT | STORES_A) X(IASTORE, AS_ELEMENT | STORES_A) \
    X(LASTORE, AS_ELEMENT | STORES_A) X(AASTORE, AS_ELEMENT | STORES_A) \
    X(ARRAY_LENGTH, READS_B | WRITES_A | CAN_THROW) /* a = b.length */ \
    X(MONITOR_ENTER, READS_B | CAN_THROW) X(MONITOR_EXIT, READS_B | CAN_THROW) \
    X(THROW, READS_B | ENDS_FLOW | CAN_THROW) \
    X(RETURN, READS_B | ENDS_FLOW) \
    X(RETURN_VOID, ENDS_FLOW) \
    /* In the rest, `c` is a constant-pool index, and the runtime rewrites the instruction when it first runs. */ \
    X(LDC, NEEDS_LINKING | WRITES_A | CAN_THROW) /* a = a string, class, method type or handle, or dynamic constant */ \
    X(GETFIELD, NEEDS_LINKING | AS_FIELD | WRITES_A) /* a = b.field */ \
    X(PUTFIELD, NEEDS_LINKING | AS_FIELD | STORES_A) /* b.field = a */ \
    X(GETSTATIC, NEEDS_LINKING | AS_STATIC | WRITES_A) /* a = field */ \
    X(PUTSTATIC, NEEDS_LINKING | AS_STATIC | STORES_A) /* field = a */ \
    X(NEW, NEEDS_LINKING | AS_NEW) /* a = an instance */ \
    X(NEWARRAY, NEEDS_LINKING | AS_NEW | READS_B) /* a = an array of length b; `c` is the element's type letter */ \
    X(ANEWARRAY, NEEDS_LINKING | AS_NEW | READS_B) /* a = an array of length b */ \
    X(MULTIANEWARRAY, NEEDS_LINKING | AS_NEW | READS_B) /* a = an array of k dimensions, of lengths b, b + 1, ... */ \
    X(CHECKCAST, NEEDS_LINKING | AS_TYPE_TEST) /* of b */ \
    X(INSTANCEOF, NEEDS_LINKING | AS_TYPE_TEST | WRITES_A) /* a = b instanceof the class */ \
    /* The arguments are in registers a, a + 1, ..., where the callee's frame begins. A result goes to b; a call */ \
    /* without one has b = a. Nothing from register a on is live after the call but its result. */ \
    X(INVOKEVIRTUAL, NEEDS_LINKING | AS_CALL) X(INVOKESPECIAL, NEEDS_LINKING | AS_CALL) \
    X(INVOKESTATIC, NEEDS_LINKING | AS_CALL) X(INVOKEINTERFACE, NEEDS_LINKING | AS_CALL) \
    X(INVOKEDYNAMIC, NEEDS_LINKING | AS_CALL)

// What the runtime rewrites them to. Registers and `c` keep their meaning.
#define LINKED_OPCODES(X) \
    X(LOAD_OBJECT, WRITES_A) /* a = the permanent object x */ \
    X(LOAD_CONSTANT, WRITES_A | CAN_THROW) /* a = the reference that the permanent cell x holds */ \
    /* k is the field's offset, x its Field */ \
    X(GET_BYTE, AS_FIELD | WRITES_A) X(GET_CHAR, AS_FIELD | WRITES_A) X(GET_SHORT, AS_FIELD | WRITES_A) \
    X(GET_INT, AS_FIELD | WRITES_A) X(GET_LONG, AS_FIELD | WRITES_A) X(GET_REF, AS_FIELD | WRITES_A) \
    X(PUT_BOOLEAN, AS_FIELD | STORES_A) X(PUT_BYTE, AS_FIELD | STORES_A) X(PUT_SHORT, AS_FIELD | STORES_A) \
    X(PUT_INT, AS_FIELD | STORES_A) X(PUT_LONG, AS_FIELD | STORES_A) X(PUT_REF, AS_FIELD | STORES_A) \
    /* k is the mirror that holds the field, x its Field */ \
    X(GET_STATIC_WORD, AS_STATIC | WRITES_A) X(GET_STATIC_LINKED, AS_STATIC | WRITES_A) \
    X(PUT_STATIC_LINKED, AS_STATIC | STORES_A) \
    /* x is the Class; for NEW_OBJECT and NEW_ARRAY, k names the allocation site */ \
    X(NEW_OBJECT, AS_NEW) \
    X(NEW_ARRAY, AS_NEW | READS_B) X(NEW_MULTI_ARRAY, AS_NEW | READS_B) \
    X(CAST, AS_TYPE_TEST) \
    X(IS_INSTANCE, AS_TYPE_TEST | WRITES_A) \
    /* x is the Method; CALL_STATIC has its class's mirror in k, CALL_VIRTUAL the class it last saw */ \
    X(CALL_STATIC, AS_CALL) X(CALL_DIRECT, AS_CALL) X(CALL_VIRTUAL, AS_CALL)
// clang-format on

#define OPCODES(X) DECODED_OPCODES(X) LINKED_OPCODES(X)

#define OPCODE_ENUMERATOR(name, properties) OP_##name,
typedef enum { OPCODES(OPCODE_ENUMERATOR) OPCODE_COUNT } Opcode;
#undef OPCODE_ENUMERATOR

// Whether it has any of the properties. The table is in the header so that a constant opcode costs nothing.
static inline bool opcode_has(Opcode op, OpcodeProperty any_of) {
#define OPCODE_PROPERTIES(name, properties) properties,
    static const uint32_t table[] = {OPCODES(OPCODE_PROPERTIES)};
#undef OPCODE_PROPERTIES
    return table[op] & any_of;
}

static inline bool opcode_has_both(Opcode op, OpcodeProperty first, OpcodeProperty second) {
    return opcode_has(op, first) && opcode_has(op, second);
}
