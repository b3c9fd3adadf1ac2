// Before each handler, the shadowing interpreter runs one of these, which deals with the terms and then goes on to it.
// A term is written only once the handler is sure to complete, so each repeats the handler's tests.
// clang-format off

#define SHADOW_A (*shadow_register(&A))
#define SHADOW_B (*shadow_register(&B))
#define SHADOW_C (*shadow_register(&C))
#define EACH(macro, a, b, c, d) macro(a) macro(b) macro(c) macro(d)

#define AS_IT_IS(name) shadow_##name: goto do_##name;
#define UNARY_TERM SHADOW_A = UNLIKELY(SHADOW_B) ? shadow_compute(at, registers) : 0
#define BINARY_TERM SHADOW_A = UNLIKELY(SHADOW_B | SHADOW_C) ? shadow_compute(at, registers) : 0
#define UNARY(name) shadow_##name: UNARY_TERM; goto do_##name;
#define BINARY(name) shadow_##name: BINARY_TERM; goto do_##name;

// What may be half of a pair has its work in a SHADOWED_ macro.
#define SHADOWED(name) shadow_##name: SHADOWED_##name; NEXT();

EACH(AS_IT_IS, LDC, GETFIELD, PUTFIELD, GETSTATIC) EACH(AS_IT_IS, PUTSTATIC, NEW, NEWARRAY, ANEWARRAY)
EACH(AS_IT_IS, MULTIANEWARRAY, CHECKCAST, INSTANCEOF, INVOKEVIRTUAL)
EACH(AS_IT_IS, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC)
AS_IT_IS(MONITOR_EXIT) AS_IT_IS(CAST) AS_IT_IS(RETURN_VOID)

#define SHADOWED_IF_EQ STEP_IF_EQ
#define SHADOWED_IF_NE STEP_IF_NE
#define SHADOWED_IF_LT STEP_IF_LT
#define SHADOWED_IF_GE STEP_IF_GE
#define SHADOWED_IF_GT STEP_IF_GT
#define SHADOWED_IF_LE STEP_IF_LE
#define SHADOWED_IF_EQ_K STEP_IF_EQ_K
#define SHADOWED_IF_NE_K STEP_IF_NE_K
#define SHADOWED_IF_LT_K STEP_IF_LT_K
#define SHADOWED_IF_GE_K STEP_IF_GE_K
#define SHADOWED_IF_GT_K STEP_IF_GT_K
#define SHADOWED_IF_LE_K STEP_IF_LE_K
#define SHADOWED_IF_SAME STEP_IF_SAME
#define SHADOWED_IF_NOT_SAME STEP_IF_NOT_SAME
#define SHADOWED_IF_NULL STEP_IF_NULL
#define SHADOWED_IF_NOT_NULL STEP_IF_NOT_NULL
#define SHADOWED_GOTO STEP_GOTO
#define SHADOWED_LOOP STEP_LOOP
EACH(SHADOWED, IF_EQ, IF_NE, IF_LT, IF_GE) EACH(SHADOWED, IF_GT, IF_LE, IF_EQ_K, IF_NE_K)
EACH(SHADOWED, IF_LT_K, IF_GE_K, IF_GT_K, IF_LE_K) EACH(SHADOWED, IF_SAME, IF_NOT_SAME, IF_NULL, IF_NOT_NULL)
SHADOWED(GOTO) SHADOWED(LOOP)

#define SHADOWED_MOVE SHADOW_A = SHADOW_B; STEP_MOVE
#define SHADOWED_CONST SHADOW_A = 0; STEP_CONST
#define SHADOWED_IADD BINARY_TERM; STEP_IADD
#define SHADOWED_IADD_K UNARY_TERM; STEP_IADD_K
#define SHADOWED_IAND_K UNARY_TERM; STEP_IAND_K
#define SHADOWED_LCMP BINARY_TERM; STEP_LCMP
EACH(SHADOWED, MOVE, CONST, IADD, IADD_K) SHADOWED(IAND_K) SHADOWED(LCMP)

shadow_LOAD_OBJECT:
    SHADOW_A = 0;
    goto do_LOAD_OBJECT;

BINARY(ISUB) BINARY(IMUL) BINARY(IAND) EACH(BINARY, IOR, IXOR, ISHL, ISHR) EACH(BINARY, IUSHR, LADD, LSUB, LMUL)
EACH(BINARY, LAND, LOR, LXOR, LSHL) EACH(BINARY, LSHR, LUSHR, FADD, FSUB) EACH(BINARY, FMUL, FDIV, FREM, DADD)
EACH(BINARY, DSUB, DMUL, DDIV, DREM) EACH(BINARY, FCMPL, FCMPG, DCMPL, DCMPG)

UNARY(IMUL_K) UNARY(IOR_K) EACH(UNARY, IXOR_K, ISHL_K, ISHR_K, IUSHR_K)
EACH(UNARY, LADD_K, LMUL_K, LAND_K, LSHL_K) EACH(UNARY, LSHR_K, LUSHR_K, INEG, LNEG) EACH(UNARY, FNEG, DNEG, I2L, I2F)
EACH(UNARY, I2D, L2I, L2F, L2D) EACH(UNARY, F2I, F2L, F2D, D2I) EACH(UNARY, D2L, D2F, I2B, I2C) UNARY(I2S)

#define QUOTIENT(name, sort) \
    shadow_##name: \
        if (UNLIKELY(SHADOW_C)) { \
            SYNC(); \
            shadow_check_divisor(thread, value_in(&C), sort); \
        } \
        if (LIKELY(C)) SHADOW_A = UNLIKELY(SHADOW_B | SHADOW_C) ? shadow_compute(at, registers) : 0; \
        goto do_##name;
QUOTIENT(IDIV, SORT_INT) QUOTIENT(IREM, SORT_INT) QUOTIENT(LDIV, SORT_LONG) QUOTIENT(LREM, SORT_LONG)

#define SWITCH(name) \
    shadow_##name: \
        *coverage_of(at) |= COVERED_RUN; \
        if (UNLIKELY(SHADOW_B)) { \
            SYNC(); \
            shadow_switch(thread, at, registers); \
        } \
        goto do_##name;
SWITCH(TABLE_SWITCH) SWITCH(LOOKUP_SWITCH)

#define REQUIRE_OBJECT(reference) \
    SYNC(); \
    shadow_check_null(thread, value_in(&(reference)), BRANCH_CHECK); \
    if (!(reference)) goto null_pointer

// Where no term is involved, the concrete step does it all. `in_heap` need only be asked if the heap has terms.
#define IS_CONCRETE(in_registers, in_heap) \
    LIKELY(!(in_registers) && (!shadow_heap_has_terms() || !(in_heap)))
#define FIELD_HAS_TERM(size) (B && shadow_touches((Ref)B + (uint32_t)at->k, size))
#define READ_FIELD(name, size) if (!IS_CONCRETE(SHADOW_B, FIELD_HAS_TERM(size))) goto read_field; STEP_##name; SHADOW_A = 0
#define WRITE_FIELD(name, size) if (!IS_CONCRETE(SHADOW_A | SHADOW_B, FIELD_HAS_TERM(size))) goto write_field; STEP_##name

// The slow ways share their code, and find the instruction's own handler here.
static const void *const concrete[] = {
#define CONCRETE_ADDRESS(name, properties) &&do_##name,
    OPCODES(CONCRETE_ADDRESS)
};

#define SHADOWED_GET_BYTE READ_FIELD(GET_BYTE, 1)
#define SHADOWED_GET_CHAR READ_FIELD(GET_CHAR, 2)
#define SHADOWED_GET_SHORT READ_FIELD(GET_SHORT, 2)
#define SHADOWED_GET_INT READ_FIELD(GET_INT, 4)
#define SHADOWED_GET_LONG READ_FIELD(GET_LONG, 8)
#define SHADOWED_GET_REF READ_FIELD(GET_REF, 4)
#define SHADOWED_PUT_BOOLEAN WRITE_FIELD(PUT_BOOLEAN, 1)
#define SHADOWED_PUT_BYTE WRITE_FIELD(PUT_BYTE, 1)
#define SHADOWED_PUT_SHORT WRITE_FIELD(PUT_SHORT, 2)
#define SHADOWED_PUT_INT WRITE_FIELD(PUT_INT, 4)
#define SHADOWED_PUT_LONG WRITE_FIELD(PUT_LONG, 8)
#define SHADOWED_PUT_REF WRITE_FIELD(PUT_REF, 4)
EACH(SHADOWED, GET_BYTE, GET_CHAR, GET_SHORT, GET_INT) EACH(SHADOWED, GET_LONG, GET_REF, PUT_BOOLEAN, PUT_BYTE)
EACH(SHADOWED, PUT_SHORT, PUT_INT, PUT_LONG, PUT_REF)

read_field:
    REQUIRE_OBJECT(B);
    ANNOUNCE((Ref)B, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE);
    SHADOW_A = shadow_load_field((Ref)B, FIELD);
    goto *concrete[at->op];

write_field:
    REQUIRE_OBJECT(B);
    ANNOUNCE((Ref)B, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE | ACCESS_WRITE);
    shadow_store_field((Ref)B, FIELD, SHADOW_A);
    goto *concrete[at->op];

shadow_GET_STATIC_WORD:
    if (LIKELY(AT(uint32_t, at->k, STATICS_READY) && !access_needs_gate((Ref)at->k) &&
               !shadow_touches((Ref)at->k + FIELD->offset, CELL_SIZE))) {
        SHADOW_A = 0;
        goto do_GET_STATIC_WORD;
    }
shadow_GET_STATIC_LINKED:
    SYNC();
    REQUIRE_READY(at->k, FIELD->owner);
    ANNOUNCE((Ref)at->k, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE);
    SHADOW_A = shadow_load_field((Ref)at->k, FIELD);
    goto *concrete[at->op];

shadow_PUT_STATIC_LINKED:
    SYNC();
    REQUIRE_READY(at->k, FIELD->owner);
    ANNOUNCE((Ref)at->k, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE | ACCESS_WRITE);
    shadow_store_field((Ref)at->k, FIELD, SHADOW_A);
    goto do_PUT_STATIC_LINKED;

#define LENGTH_HAS_TERM (shadow_bytes[(Ref)B + ARRAY_LENGTH_OFFSET])
#define ELEMENT_HAS_TERM(size) \
    (B && (LENGTH_HAS_TERM || (uint32_t)C >= AT(uint32_t, B, ARRAY_LENGTH_OFFSET) || \
           shadow_touches((Ref)B + ARRAY_DATA + (uint32_t)C * (size), size)))
#define READ_ELEMENT(name, size) \
    if (!IS_CONCRETE(SHADOW_B | SHADOW_C, ELEMENT_HAS_TERM(size))) { goto use_element; } STEP_##name; SHADOW_A = 0
#define GUARD_WRITE(size) if (!IS_CONCRETE(SHADOW_A | SHADOW_B | SHADOW_C, ELEMENT_HAS_TERM(size))) goto use_element

#define SHADOWED_BALOAD READ_ELEMENT(BALOAD, 1)
#define SHADOWED_CALOAD READ_ELEMENT(CALOAD, 2)
#define SHADOWED_SALOAD READ_ELEMENT(SALOAD, 2)
#define SHADOWED_IALOAD READ_ELEMENT(IALOAD, 4)
#define SHADOWED_LALOAD READ_ELEMENT(LALOAD, 8)
#define SHADOWED_AALOAD READ_ELEMENT(AALOAD, 4)
#define SHADOWED_BASTORE GUARD_WRITE(1); STEP_BASTORE
#define SHADOWED_SASTORE GUARD_WRITE(2); STEP_SASTORE
#define SHADOWED_IASTORE GUARD_WRITE(4); STEP_IASTORE
#define SHADOWED_LASTORE GUARD_WRITE(8); STEP_LASTORE
EACH(SHADOWED, BALOAD, CALOAD, SALOAD, IALOAD) SHADOWED(LALOAD) SHADOWED(AALOAD)
EACH(SHADOWED, BASTORE, SASTORE, IASTORE, LASTORE)

shadow_AASTORE:
    GUARD_WRITE(4);
    goto do_AASTORE;

use_element: {
    SYNC();
    shadow_check_index(thread, at, registers);
    if (!B) goto null_pointer;
    if ((uint32_t)C >= (uint32_t)array_length((Ref)B)) {
        throw_index(thread, INT(C), array_length((Ref)B));
        shadow_note_message(thread, value_in(&C));
        HAND_OVER(shadow_note_message(thread, shadow_length((Ref)B)));
    }
    const Class *class = class_of((Ref)B);
    bool is_store = opcode_has(at->op, STORES_A);
    if (at->op == OP_AASTORE && A && !object_is_instance((Ref)A, class->element)) goto do_AASTORE;
    ANNOUNCE((Ref)B, ARRAY_DATA + ((uint32_t)C << class->element_shift), 1U << class->element_shift, is_store ? ACCESS_WRITE : ACCESS_READ);
    if (is_store) shadow_store_element(thread, at, registers);
    else SHADOW_A = shadow_load_element(thread, at, registers);
    goto *concrete[at->op];
}

#define SHADOWED_ARRAY_LENGTH if (!IS_CONCRETE(SHADOW_B, B && LENGTH_HAS_TERM)) goto read_length; STEP_ARRAY_LENGTH; SHADOW_A = 0
SHADOWED(ARRAY_LENGTH)

read_length:
    REQUIRE_OBJECT(B);
    SHADOW_A = shadow_length((Ref)B).term;
    goto do_ARRAY_LENGTH;

shadow_LOAD_CONSTANT:
    // What the register held is dead, and a failure to link leaves it so.
    SHADOW_A = 0;
    goto do_LOAD_CONSTANT;

shadow_NEW_OBJECT: {
    Class *class = handle_target(at->x);
    REQUIRE_READY(class->statics, class);
    ALLOCATE(object, class->layout.size);
    A = object;
    SHADOW_A = 0;
    NEXT();
}

shadow_NEW_ARRAY: {
    const Class *class = handle_target(at->x);
    Value length = {B, shadow_of(SHADOW_B)};
    SYNC();
    if (UNLIKELY(length.term)) REQUIRE(shadow_check_size(thread, length, class->element_shift));
    if (UNLIKELY((uint32_t)B > UINT16_MAX) && !array_fits(thread, class, INT(B))) HAND_OVER(shadow_note_message(thread, length));
    ALLOCATE(array, array_size(class, (uint32_t)B));
    AT(uint32_t, array, ARRAY_LENGTH_OFFSET) = (uint32_t)B;
    A = array;
    SHADOW_A = 0;
    if (UNLIKELY(length.term)) shadow_set_length(thread, array, length.term);
    NEXT();
}

shadow_NEW_MULTI_ARRAY:
    for (int32_t i = 0; i < at->k; i++) {
        Value length = value_in(&B + i);
        if (length.term) REQUIRE(shadow_check_size(thread, length, 0));
        if (INT(length.bits) < 0) break;
        shadow_pin(thread, length);
    }
    SYNC();
    interpret_multi_array(thread);
    if (frame->at != at) SHADOW_A = 0;
    goto resume;

shadow_IS_INSTANCE:
    SHADOW_A = 0;
    goto do_IS_INSTANCE;

shadow_THROW:
    REQUIRE_OBJECT(B);
    goto do_THROW;

shadow_MONITOR_ENTER:
    REQUIRE_OBJECT(B);
    if (vm.state.has_spawned && shadow_stands_for_cached_box((Ref)B)) shadow_inexact(thread, "a symbolic box was locked");
    goto do_MONITOR_ENTER;

// Recursion uses up the budget too, so that a search can give up on it.
#define CALL() \
    if (UNLIKELY(--vm.budget <= 0)) HAND_OVER(vm_stop(STOP_BUDGET)); \
    if (UNLIKELY(!CALLEE->entry || *shadow_model_number(CALLEE) != NO_MODEL)) \
        HAND_OVER(shadow_invoke(thread, CALLEE, &A)); \
    ENTER(CALLEE)

shadow_CALL_STATIC:
    REQUIRE_READY(at->k, CALLEE->owner);
    CALL();

shadow_CALL_DIRECT:
    if (UNLIKELY(!A || SHADOW_A)) {
        REQUIRE_OBJECT(A);
    }
    CALL();

shadow_CALL_VIRTUAL:
    if (UNLIKELY(!A || SHADOW_A || AT(Handle, A, 0) != (Handle)at->k)) {
        REQUIRE_OBJECT(A);
        REQUIRE(interpret_new_receiver(thread));
    }
    CALL();

shadow_RETURN: {
    Value result = value_in(&B);
    LEAVE();
    B = result.bits;
    SHADOW_B = result.term;
    NEXT();
}

#define SHADOWED_CALL_STATIC goto shadow_CALL_STATIC
#define SHADOWED_CALL_DIRECT goto shadow_CALL_DIRECT
#define SHADOWED_CALL_VIRTUAL goto shadow_CALL_VIRTUAL
#define SHADOWED_RETURN goto shadow_RETURN
#define SHADOWED_RETURN_VOID goto shadow_RETURN_VOID
#define SHADOWED_PAIR(first, second) \
    shadow_##first##_THEN_##second: SHADOWED_##first; at++; instructions++; SHADOWED_##second; NEXT();
PAIRS(SHADOWED_PAIR)
