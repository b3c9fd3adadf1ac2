// Every decoded instruction, once. `a`, `b` and `c` are registers unless said otherwise; see code.h for the fields.
#pragma once

// clang-format off
// What the decoder emits.
#define DECODED_OPCODES(X) \
    X(MOVE)  /* a = b */ \
    X(CONST) /* a = bits; also null */ \
    /* a = b op c */ \
    X(IADD) X(ISUB) X(IMUL) X(IDIV) X(IREM) X(IAND) X(IOR) X(IXOR) X(ISHL) X(ISHR) X(IUSHR) \
    X(LADD) X(LSUB) X(LMUL) X(LDIV) X(LREM) X(LAND) X(LOR) X(LXOR) X(LSHL) X(LSHR) X(LUSHR) \
    X(FADD) X(FSUB) X(FMUL) X(FDIV) X(FREM) X(DADD) X(DSUB) X(DMUL) X(DDIV) X(DREM) \
    X(LCMP) X(FCMPL) X(FCMPG) X(DCMPL) X(DCMPG) \
    /* a = b op bits, the constant as a register would hold it */ \
    X(IADD_K) X(IMUL_K) X(IAND_K) X(IOR_K) X(IXOR_K) X(ISHL_K) X(ISHR_K) X(IUSHR_K) \
    X(LADD_K) X(LMUL_K) X(LAND_K) X(LSHL_K) X(LSHR_K) X(LUSHR_K) \
    /* a = op b */ \
    X(INEG) X(LNEG) X(FNEG) X(DNEG) \
    X(I2L) X(I2F) X(I2D) X(L2I) X(L2F) X(L2D) X(F2I) X(F2L) X(F2D) X(D2I) X(D2L) X(D2F) X(I2B) X(I2C) X(I2S) \
    /* Jumps go `k` instructions on. Only LOOP goes back (k <= 0), so every cycle without a throw passes one. */ \
    X(GOTO) X(LOOP) \
    X(IF_EQ) X(IF_NE) X(IF_LT) X(IF_GE) X(IF_GT) X(IF_LE)             /* ints b and c */ \
    X(IF_EQ_K) X(IF_NE_K) X(IF_LT_K) X(IF_GE_K) X(IF_GT_K) X(IF_LE_K) /* int b and the constant x */ \
    X(IF_SAME) X(IF_NOT_SAME) X(IF_NULL) X(IF_NOT_NULL)               /* references b and c, or b */ \
    X(TABLE_SWITCH) X(LOOKUP_SWITCH)                                  /* on b; x is a Switch; k is the default */ \
    /* a = b[c] and b[c] = a; floats go as ints, doubles as longs, booleans as bytes */ \
    X(BALOAD) X(CALOAD) X(SALOAD) X(IALOAD) X(LALOAD) X(AALOAD) \
    X(BASTORE) X(SASTORE) X(IASTORE) X(LASTORE) X(AASTORE) \
    X(ARRAY_LENGTH)                  /* a = b.length */ \
    X(MONITOR_ENTER) X(MONITOR_EXIT) /* of b */ \
    X(THROW) X(RETURN)               /* b */ \
    X(RETURN_VOID) \
    /* In the rest, `c` is a constant-pool index, and the runtime rewrites the instruction when it first runs. */ \
    X(LDC)                       /* a = a string, class, method type, method handle or dynamic constant */ \
    X(GETFIELD) X(PUTFIELD)      /* a = b.field and b.field = a */ \
    X(GETSTATIC) X(PUTSTATIC)    /* a = field and field = a */ \
    X(NEW)                       /* a = an instance */ \
    X(NEWARRAY)                  /* a = an array of length b; here `c` is the element's descriptor letter */ \
    X(ANEWARRAY)                 /* a = an array of length b */ \
    X(MULTIANEWARRAY)            /* a = an array of k dimensions, with lengths in registers b, b + 1, ... */ \
    X(CHECKCAST)                 /* of b */ \
    X(INSTANCEOF)                /* a = b instanceof the class */ \
    /* The arguments are in registers a, a + 1, ..., where the callee's frame begins. A result goes to b; a call */ \
    /* without one has b = a. Nothing from register a on is live after the call but its result. */ \
    X(INVOKEVIRTUAL) X(INVOKESPECIAL) X(INVOKESTATIC) X(INVOKEINTERFACE) X(INVOKEDYNAMIC)

// What the runtime rewrites them to. Registers and `c` keep their meaning.
#define LINKED_OPCODES(X) \
    X(LOAD_OBJECT)   /* a = the permanent object x */ \
    X(LOAD_CONSTANT) /* a = the reference that the permanent cell x holds */ \
    /* k is the field's offset, x its Field */ \
    X(GET_BYTE) X(GET_CHAR) X(GET_SHORT) X(GET_INT) X(GET_LONG) X(GET_REF) \
    X(PUT_BOOLEAN) X(PUT_BYTE) X(PUT_SHORT) X(PUT_INT) X(PUT_LONG) X(PUT_REF) \
    /* k is the mirror that holds the field, x its Field */ \
    X(GET_STATIC_WORD) X(GET_STATIC_LINKED) X(PUT_STATIC_LINKED) \
    /* x is the Class; for NEW_OBJECT and NEW_ARRAY, k names the allocation site */ \
    X(NEW_OBJECT) X(NEW_ARRAY) X(NEW_MULTI_ARRAY) X(CAST) X(IS_INSTANCE) \
    /* x is the Method; CALL_STATIC has its class's mirror in k, CALL_VIRTUAL the class it last saw */ \
    X(CALL_STATIC) X(CALL_DIRECT) X(CALL_VIRTUAL)
// clang-format on

#define OPCODES(X) DECODED_OPCODES(X) LINKED_OPCODES(X)

#define OPCODE_ENUMERATOR(name) OP_##name,
typedef enum { OPCODES(OPCODE_ENUMERATOR) OPCODE_COUNT } Opcode;
#undef OPCODE_ENUMERATOR
