// The JVM's own instructions (JVMS chapter 6), once, and a reader that hides their short and wide forms.
#pragma once

#include "classfile/class_file.h"
#include "code/opcodes.h"

// In the order of their numbers: name, mnemonic, length (0 if it varies), operands, result, and the decoded opcode
// (MOVE if there is no single one). A is an initialised reference and R any reference. Operands and results that depend
// on a constant or on the stack are left out.
// clang-format off
#define BYTECODES(X) \
    X(NOP, "nop", 1, "", 'V', MOVE) \
    X(ACONST_NULL, "aconst_null", 1, "", 'A', CONST) \
    X(ICONST_M1, "iconst_m1", 1, "", 'I', CONST) \
    X(ICONST_0, "iconst_0", 1, "", 'I', CONST) \
    X(ICONST_1, "iconst_1", 1, "", 'I', CONST) \
    X(ICONST_2, "iconst_2", 1, "", 'I', CONST) \
    X(ICONST_3, "iconst_3", 1, "", 'I', CONST) \
    X(ICONST_4, "iconst_4", 1, "", 'I', CONST) \
    X(ICONST_5, "iconst_5", 1, "", 'I', CONST) \
    X(LCONST_0, "lconst_0", 1, "", 'J', CONST) \
    X(LCONST_1, "lconst_1", 1, "", 'J', CONST) \
    X(FCONST_0, "fconst_0", 1, "", 'F', CONST) \
    X(FCONST_1, "fconst_1", 1, "", 'F', CONST) \
    X(FCONST_2, "fconst_2", 1, "", 'F', CONST) \
    X(DCONST_0, "dconst_0", 1, "", 'D', CONST) \
    X(DCONST_1, "dconst_1", 1, "", 'D', CONST) \
    X(BIPUSH, "bipush", 2, "", 'I', CONST) \
    X(SIPUSH, "sipush", 3, "", 'I', CONST) \
    X(LDC, "ldc", 2, "", 'V', MOVE) \
    X(LDC_W, "ldc_w", 3, "", 'V', MOVE) \
    X(LDC2_W, "ldc2_w", 3, "", 'V', MOVE) \
    X(ILOAD, "iload", 2, "", 'I', MOVE) \
    X(LLOAD, "lload", 2, "", 'J', MOVE) \
    X(FLOAD, "fload", 2, "", 'F', MOVE) \
    X(DLOAD, "dload", 2, "", 'D', MOVE) \
    X(ALOAD, "aload", 2, "", 'A', MOVE) \
    X(ILOAD_0, "iload_0", 1, "", 'I', MOVE) \
    X(ILOAD_1, "iload_1", 1, "", 'I', MOVE) \
    X(ILOAD_2, "iload_2", 1, "", 'I', MOVE) \
    X(ILOAD_3, "iload_3", 1, "", 'I', MOVE) \
    X(LLOAD_0, "lload_0", 1, "", 'J', MOVE) \
    X(LLOAD_1, "lload_1", 1, "", 'J', MOVE) \
    X(LLOAD_2, "lload_2", 1, "", 'J', MOVE) \
    X(LLOAD_3, "lload_3", 1, "", 'J', MOVE) \
    X(FLOAD_0, "fload_0", 1, "", 'F', MOVE) \
    X(FLOAD_1, "fload_1", 1, "", 'F', MOVE) \
    X(FLOAD_2, "fload_2", 1, "", 'F', MOVE) \
    X(FLOAD_3, "fload_3", 1, "", 'F', MOVE) \
    X(DLOAD_0, "dload_0", 1, "", 'D', MOVE) \
    X(DLOAD_1, "dload_1", 1, "", 'D', MOVE) \
    X(DLOAD_2, "dload_2", 1, "", 'D', MOVE) \
    X(DLOAD_3, "dload_3", 1, "", 'D', MOVE) \
    X(ALOAD_0, "aload_0", 1, "", 'A', MOVE) \
    X(ALOAD_1, "aload_1", 1, "", 'A', MOVE) \
    X(ALOAD_2, "aload_2", 1, "", 'A', MOVE) \
    X(ALOAD_3, "aload_3", 1, "", 'A', MOVE) \
    X(IALOAD, "iaload", 1, "AI", 'I', IALOAD) \
    X(LALOAD, "laload", 1, "AI", 'J', LALOAD) \
    X(FALOAD, "faload", 1, "AI", 'F', IALOAD) \
    X(DALOAD, "daload", 1, "AI", 'D', LALOAD) \
    X(AALOAD, "aaload", 1, "AI", 'A', AALOAD) \
    X(BALOAD, "baload", 1, "AI", 'I', BALOAD) \
    X(CALOAD, "caload", 1, "AI", 'I', CALOAD) \
    X(SALOAD, "saload", 1, "AI", 'I', SALOAD) \
    X(ISTORE, "istore", 2, "I", 'V', MOVE) \
    X(LSTORE, "lstore", 2, "J", 'V', MOVE) \
    X(FSTORE, "fstore", 2, "F", 'V', MOVE) \
    X(DSTORE, "dstore", 2, "D", 'V', MOVE) \
    X(ASTORE, "astore", 2, "A", 'V', MOVE) \
    X(ISTORE_0, "istore_0", 1, "I", 'V', MOVE) \
    X(ISTORE_1, "istore_1", 1, "I", 'V', MOVE) \
    X(ISTORE_2, "istore_2", 1, "I", 'V', MOVE) \
    X(ISTORE_3, "istore_3", 1, "I", 'V', MOVE) \
    X(LSTORE_0, "lstore_0", 1, "J", 'V', MOVE) \
    X(LSTORE_1, "lstore_1", 1, "J", 'V', MOVE) \
    X(LSTORE_2, "lstore_2", 1, "J", 'V', MOVE) \
    X(LSTORE_3, "lstore_3", 1, "J", 'V', MOVE) \
    X(FSTORE_0, "fstore_0", 1, "F", 'V', MOVE) \
    X(FSTORE_1, "fstore_1", 1, "F", 'V', MOVE) \
    X(FSTORE_2, "fstore_2", 1, "F", 'V', MOVE) \
    X(FSTORE_3, "fstore_3", 1, "F", 'V', MOVE) \
    X(DSTORE_0, "dstore_0", 1, "D", 'V', MOVE) \
    X(DSTORE_1, "dstore_1", 1, "D", 'V', MOVE) \
    X(DSTORE_2, "dstore_2", 1, "D", 'V', MOVE) \
    X(DSTORE_3, "dstore_3", 1, "D", 'V', MOVE) \
    X(ASTORE_0, "astore_0", 1, "A", 'V', MOVE) \
    X(ASTORE_1, "astore_1", 1, "A", 'V', MOVE) \
    X(ASTORE_2, "astore_2", 1, "A", 'V', MOVE) \
    X(ASTORE_3, "astore_3", 1, "A", 'V', MOVE) \
    X(IASTORE, "iastore", 1, "AII", 'V', IASTORE) \
    X(LASTORE, "lastore", 1, "AIJ", 'V', LASTORE) \
    X(FASTORE, "fastore", 1, "AIF", 'V', IASTORE) \
    X(DASTORE, "dastore", 1, "AID", 'V', LASTORE) \
    X(AASTORE, "aastore", 1, "AIA", 'V', AASTORE) \
    X(BASTORE, "bastore", 1, "AII", 'V', BASTORE) \
    X(CASTORE, "castore", 1, "AII", 'V', SASTORE) \
    X(SASTORE, "sastore", 1, "AII", 'V', SASTORE) \
    X(POP, "pop", 1, "", 'V', MOVE) \
    X(POP2, "pop2", 1, "", 'V', MOVE) \
    X(DUP, "dup", 1, "", 'V', MOVE) \
    X(DUP_X1, "dup_x1", 1, "", 'V', MOVE) \
    X(DUP_X2, "dup_x2", 1, "", 'V', MOVE) \
    X(DUP2, "dup2", 1, "", 'V', MOVE) \
    X(DUP2_X1, "dup2_x1", 1, "", 'V', MOVE) \
    X(DUP2_X2, "dup2_x2", 1, "", 'V', MOVE) \
    X(SWAP, "swap", 1, "", 'V', MOVE) \
    X(IADD, "iadd", 1, "II", 'I', IADD) \
    X(LADD, "ladd", 1, "JJ", 'J', LADD) \
    X(FADD, "fadd", 1, "FF", 'F', FADD) \
    X(DADD, "dadd", 1, "DD", 'D', DADD) \
    X(ISUB, "isub", 1, "II", 'I', ISUB) \
    X(LSUB, "lsub", 1, "JJ", 'J', LSUB) \
    X(FSUB, "fsub", 1, "FF", 'F', FSUB) \
    X(DSUB, "dsub", 1, "DD", 'D', DSUB) \
    X(IMUL, "imul", 1, "II", 'I', IMUL) \
    X(LMUL, "lmul", 1, "JJ", 'J', LMUL) \
    X(FMUL, "fmul", 1, "FF", 'F', FMUL) \
    X(DMUL, "dmul", 1, "DD", 'D', DMUL) \
    X(IDIV, "idiv", 1, "II", 'I', IDIV) \
    X(LDIV, "ldiv", 1, "JJ", 'J', LDIV) \
    X(FDIV, "fdiv", 1, "FF", 'F', FDIV) \
    X(DDIV, "ddiv", 1, "DD", 'D', DDIV) \
    X(IREM, "irem", 1, "II", 'I', IREM) \
    X(LREM, "lrem", 1, "JJ", 'J', LREM) \
    X(FREM, "frem", 1, "FF", 'F', FREM) \
    X(DREM, "drem", 1, "DD", 'D', DREM) \
    X(INEG, "ineg", 1, "I", 'I', INEG) \
    X(LNEG, "lneg", 1, "J", 'J', LNEG) \
    X(FNEG, "fneg", 1, "F", 'F', FNEG) \
    X(DNEG, "dneg", 1, "D", 'D', DNEG) \
    X(ISHL, "ishl", 1, "II", 'I', ISHL) \
    X(LSHL, "lshl", 1, "JI", 'J', LSHL) \
    X(ISHR, "ishr", 1, "II", 'I', ISHR) \
    X(LSHR, "lshr", 1, "JI", 'J', LSHR) \
    X(IUSHR, "iushr", 1, "II", 'I', IUSHR) \
    X(LUSHR, "lushr", 1, "JI", 'J', LUSHR) \
    X(IAND, "iand", 1, "II", 'I', IAND) \
    X(LAND, "land", 1, "JJ", 'J', LAND) \
    X(IOR, "ior", 1, "II", 'I', IOR) \
    X(LOR, "lor", 1, "JJ", 'J', LOR) \
    X(IXOR, "ixor", 1, "II", 'I', IXOR) \
    X(LXOR, "lxor", 1, "JJ", 'J', LXOR) \
    X(IINC, "iinc", 3, "", 'V', MOVE) \
    X(I2L, "i2l", 1, "I", 'J', I2L) \
    X(I2F, "i2f", 1, "I", 'F', I2F) \
    X(I2D, "i2d", 1, "I", 'D', I2D) \
    X(L2I, "l2i", 1, "J", 'I', L2I) \
    X(L2F, "l2f", 1, "J", 'F', L2F) \
    X(L2D, "l2d", 1, "J", 'D', L2D) \
    X(F2I, "f2i", 1, "F", 'I', F2I) \
    X(F2L, "f2l", 1, "F", 'J', F2L) \
    X(F2D, "f2d", 1, "F", 'D', F2D) \
    X(D2I, "d2i", 1, "D", 'I', D2I) \
    X(D2L, "d2l", 1, "D", 'J', D2L) \
    X(D2F, "d2f", 1, "D", 'F', D2F) \
    X(I2B, "i2b", 1, "I", 'I', I2B) \
    X(I2C, "i2c", 1, "I", 'I', I2C) \
    X(I2S, "i2s", 1, "I", 'I', I2S) \
    X(LCMP, "lcmp", 1, "JJ", 'I', LCMP) \
    X(FCMPL, "fcmpl", 1, "FF", 'I', FCMPL) \
    X(FCMPG, "fcmpg", 1, "FF", 'I', FCMPG) \
    X(DCMPL, "dcmpl", 1, "DD", 'I', DCMPL) \
    X(DCMPG, "dcmpg", 1, "DD", 'I', DCMPG) \
    X(IFEQ, "ifeq", 3, "I", 'V', IF_EQ_K) \
    X(IFNE, "ifne", 3, "I", 'V', IF_NE_K) \
    X(IFLT, "iflt", 3, "I", 'V', IF_LT_K) \
    X(IFGE, "ifge", 3, "I", 'V', IF_GE_K) \
    X(IFGT, "ifgt", 3, "I", 'V', IF_GT_K) \
    X(IFLE, "ifle", 3, "I", 'V', IF_LE_K) \
    X(IF_ICMPEQ, "if_icmpeq", 3, "II", 'V', IF_EQ) \
    X(IF_ICMPNE, "if_icmpne", 3, "II", 'V', IF_NE) \
    X(IF_ICMPLT, "if_icmplt", 3, "II", 'V', IF_LT) \
    X(IF_ICMPGE, "if_icmpge", 3, "II", 'V', IF_GE) \
    X(IF_ICMPGT, "if_icmpgt", 3, "II", 'V', IF_GT) \
    X(IF_ICMPLE, "if_icmple", 3, "II", 'V', IF_LE) \
    X(IF_ACMPEQ, "if_acmpeq", 3, "RR", 'V', IF_SAME) \
    X(IF_ACMPNE, "if_acmpne", 3, "RR", 'V', IF_NOT_SAME) \
    X(GOTO, "goto", 3, "", 'V', MOVE) \
    X(JSR, "jsr", 3, "", 'V', MOVE) \
    X(RET, "ret", 2, "", 'V', MOVE) \
    X(TABLESWITCH, "tableswitch", 0, "I", 'V', TABLE_SWITCH) \
    X(LOOKUPSWITCH, "lookupswitch", 0, "I", 'V', LOOKUP_SWITCH) \
    X(IRETURN, "ireturn", 1, "I", 'V', RETURN) \
    X(LRETURN, "lreturn", 1, "J", 'V', RETURN) \
    X(FRETURN, "freturn", 1, "F", 'V', RETURN) \
    X(DRETURN, "dreturn", 1, "D", 'V', RETURN) \
    X(ARETURN, "areturn", 1, "A", 'V', RETURN) \
    X(RETURN, "return", 1, "", 'V', RETURN_VOID) \
    X(GETSTATIC, "getstatic", 3, "", 'V', GETSTATIC) \
    X(PUTSTATIC, "putstatic", 3, "", 'V', PUTSTATIC) \
    X(GETFIELD, "getfield", 3, "", 'V', GETFIELD) \
    X(PUTFIELD, "putfield", 3, "", 'V', PUTFIELD) \
    X(INVOKEVIRTUAL, "invokevirtual", 3, "", 'V', INVOKEVIRTUAL) \
    X(INVOKESPECIAL, "invokespecial", 3, "", 'V', INVOKESPECIAL) \
    X(INVOKESTATIC, "invokestatic", 3, "", 'V', INVOKESTATIC) \
    X(INVOKEINTERFACE, "invokeinterface", 5, "", 'V', INVOKEINTERFACE) \
    X(INVOKEDYNAMIC, "invokedynamic", 5, "", 'V', INVOKEDYNAMIC) \
    X(NEW, "new", 3, "", 'A', NEW) \
    X(NEWARRAY, "newarray", 2, "I", 'A', NEWARRAY) \
    X(ANEWARRAY, "anewarray", 3, "I", 'A', ANEWARRAY) \
    X(ARRAYLENGTH, "arraylength", 1, "A", 'I', ARRAY_LENGTH) \
    X(ATHROW, "athrow", 1, "A", 'V', THROW) \
    X(CHECKCAST, "checkcast", 3, "A", 'A', CHECKCAST) \
    X(INSTANCEOF, "instanceof", 3, "A", 'I', INSTANCEOF) \
    X(MONITORENTER, "monitorenter", 1, "R", 'V', MONITOR_ENTER) \
    X(MONITOREXIT, "monitorexit", 1, "R", 'V', MONITOR_EXIT) \
    X(WIDE, "wide", 0, "", 'V', MOVE) \
    X(MULTIANEWARRAY, "multianewarray", 4, "", 'A', MULTIANEWARRAY) \
    X(IFNULL, "ifnull", 3, "R", 'V', IF_NULL) \
    X(IFNONNULL, "ifnonnull", 3, "R", 'V', IF_NOT_NULL) \
    X(GOTO_W, "goto_w", 5, "", 'V', MOVE) \
    X(JSR_W, "jsr_w", 5, "", 'V', MOVE)
// clang-format on

#define BYTECODE_ENUMERATOR(name, ...) BC_##name,
enum { BYTECODES(BYTECODE_ENUMERATOR) BYTECODE_COUNT };
#undef BYTECODE_ENUMERATOR

typedef struct {
    const char *mnemonic;
    char operands[4], result;
    uint8_t length, decoded;
} BytecodeInfo;

extern const BytecodeInfo bytecode_info[BYTECODE_COUNT];

// One instruction. `iload_0` and `wide iload` read as `iload`; `ldc_w`, `goto_w` and `jsr_w` as their short forms.
typedef struct {
    uint32_t position, next;
    int32_t value;  // the number pushed or added, a jump's target, an array's element letter or its dimensions
    uint16_t index; // of a local or a constant
    uint8_t opcode;
} Operation;

// The instruction must be whole, as bytecode_instruction_length tells.
Operation operation_at(const Bytecode *code, uint32_t position);

// Where an instruction can jump, not counting the next one or the subroutine that `ret` leaves. A switch has its
// default first. A target outside the code is negative or too large.
uint32_t operation_target_count(Operation operation);
int32_t operation_target(const Bytecode *code, Operation operation, uint32_t which);

// The key that leads to a switch's target `which`, from 1 on.
int32_t operation_key(const Bytecode *code, Operation operation, uint32_t which);

static inline bool bytecode_is_conditional(uint8_t opcode) {
    return (opcode >= BC_IFEQ && opcode <= BC_IF_ACMPNE) || opcode == BC_IFNULL || opcode == BC_IFNONNULL;
}

static inline bool bytecode_falls_through(uint8_t opcode) {
    return (opcode < BC_GOTO || opcode > BC_RETURN) && opcode != BC_ATHROW;
}

// What `pop`, `dup`, `swap` and their kin do: they take `taken` slots, and give back those that the digits name,
// counting from the deepest. `cut` is where, within the taken slots, a long or double must not be divided.
typedef struct {
    uint8_t taken, cut;
    char given[7];
} Shuffle;

const Shuffle *bytecode_shuffle(uint8_t opcode);

// The descriptor letter of what `ldc` pushes for a constant, or 0 if it cannot be loaded.
char constant_type_letter(const ClassFile *file, uint16_t index);
