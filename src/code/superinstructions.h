// Superinstructions: handlers that do the work of two instructions, or of a call, in one dispatch. `op` always says
// what an instruction does; `superinstruction` picks the handler that runs it while no observer wants instructions.
#pragma once

#include "code/code.h"

// clang-format off
// Calls of small JDK methods that are done in place. They have no loop, and touch nothing that a thread could see.
#define INTRINSICS(X) \
    X(INT_MIN) X(INT_MAX) X(INT_ABS) X(LONG_MIN) X(LONG_MAX) X(LONG_ABS) X(SAME_BITS) \
    X(OBJECT_INIT) X(GET_CLASS) X(REQUIRE_NON_NULL) X(STRING_LENGTH) X(STRING_CHAR_AT)

// Neighbours that one handler runs in turn: the most frequent in javac, script engines and databases. The second
// instruction stays in place, so a jump may land on it and the thread may rest between the two.
#define PAIRS(X) \
    X(MOVE, MOVE) X(MOVE, CONST) X(MOVE, IADD_K) X(MOVE, GET_REF) X(MOVE, GOTO) X(MOVE, LOOP) \
    X(MOVE, CALL_STATIC) X(MOVE, CALL_DIRECT) X(MOVE, CALL_VIRTUAL) \
    X(CONST, CONST) X(CONST, MOVE) X(CONST, GOTO) X(CONST, RETURN) \
    X(CONST, CALL_STATIC) X(CONST, CALL_DIRECT) X(CONST, CALL_VIRTUAL) \
    X(IADD_K, LOOP) X(IADD_K, IADD_K) X(IADD_K, MOVE) X(IADD_K, PUT_INT) X(IADD_K, CALL_STATIC) \
    X(IADD, IADD_K) X(IADD, LOOP) X(IAND_K, IF_EQ_K) X(IAND_K, IF_NE_K) \
    X(LCMP, IF_EQ_K) X(LCMP, IF_NE_K) X(LCMP, IF_LT_K) X(LCMP, IF_GE_K) X(LCMP, IF_GT_K) X(LCMP, IF_LE_K) \
    X(GET_REF, MOVE) X(GET_REF, GET_REF) X(GET_REF, GET_INT) X(GET_REF, ARRAY_LENGTH) X(GET_REF, RETURN) \
    X(GET_REF, IF_NULL) X(GET_REF, IF_NOT_NULL) \
    X(GET_REF, CALL_STATIC) X(GET_REF, CALL_DIRECT) X(GET_REF, CALL_VIRTUAL) \
    X(GET_INT, RETURN) X(GET_INT, IADD_K) X(GET_INT, IF_GE) X(GET_INT, IF_LE) X(GET_INT, IF_EQ) X(GET_INT, IF_NE) \
    X(GET_BYTE, IF_EQ_K) X(GET_BYTE, IF_NE_K) \
    X(IALOAD, IF_GE) X(IALOAD, IF_LE) X(IALOAD, IF_NE) X(IALOAD, MOVE) X(IALOAD, IASTORE) X(AALOAD, MOVE) \
    X(BALOAD, IAND_K) X(ARRAY_LENGTH, IF_GE) X(IF_GE, BALOAD) X(IF_GE, IALOAD) X(IF_GE, AALOAD) \
    X(IF_NOT_NULL, CONST) X(PUT_INT, RETURN_VOID) X(PUT_REF, RETURN_VOID)
// clang-format on

#define SUPERINSTRUCTION_SINGLE(name, properties) SUPERINSTRUCTION_##name,
#define SUPERINSTRUCTION_INTRINSIC(name) INTRINSIC_##name,
#define SUPERINSTRUCTION_PAIR(first, second) SUPERINSTRUCTION_##first##_THEN_##second,
typedef enum {
    SUPERINSTRUCTION_NONE, // goes by way of `op`
    // An instruction that is neither an intrinsic nor the first of a pair gets its opcode's own handler.
    OPCODES(SUPERINSTRUCTION_SINGLE) INTRINSICS(SUPERINSTRUCTION_INTRINSIC) PAIRS(SUPERINSTRUCTION_PAIR)
        SUPERINSTRUCTION_COUNT
} Superinstruction;
#undef SUPERINSTRUCTION_SINGLE
#undef SUPERINSTRUCTION_INTRINSIC
#undef SUPERINSTRUCTION_PAIR

// Sets the superinstruction of an instruction that is no intrinsic. Call it again when the instruction or the next one
// changes.
void superinstruction_choose(const Code *code, Instruction *at);
