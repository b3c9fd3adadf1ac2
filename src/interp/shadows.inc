// Before each handler, the shadowing interpreter runs one of these, which deals with the terms and then goes on to it.
// A term is written only once the handler is sure to complete, so each repeats the handler's tests.
// clang-format off

#define SHADOW_A (*shadow_register(&A))
#define SHADOW_B (*shadow_register(&B))
#define SHADOW_C (*shadow_register(&C))
#define OBSERVES_HEAP (shadow_observer.read != NULL)
#define EACH(macro, a, b, c, d) macro(a) macro(b) macro(c) macro(d)

#define AS_IT_IS(name) shadow_##name: goto do_##name;
#define CONCRETE(name) shadow_##name: SHADOW_A = 0; goto do_##name;
#define UNARY(name) shadow_##name: SHADOW_A = UNLIKELY(SHADOW_B) ? shadow_compute(at, registers) : 0; goto do_##name;
#define BINARY(name) \
    shadow_##name: SHADOW_A = UNLIKELY(SHADOW_B | SHADOW_C) ? shadow_compute(at, registers) : 0; goto do_##name;

EACH(AS_IT_IS, LDC, GETFIELD, PUTFIELD, GETSTATIC) EACH(AS_IT_IS, PUTSTATIC, NEW, NEWARRAY, ANEWARRAY)
EACH(AS_IT_IS, MULTIANEWARRAY, CHECKCAST, INSTANCEOF, INVOKEVIRTUAL)
EACH(AS_IT_IS, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC)
EACH(AS_IT_IS, IF_EQ, IF_NE, IF_LT, IF_GE) EACH(AS_IT_IS, IF_GT, IF_LE, IF_EQ_K, IF_NE_K)
EACH(AS_IT_IS, IF_LT_K, IF_GE_K, IF_GT_K, IF_LE_K) EACH(AS_IT_IS, IF_SAME, IF_NOT_SAME, IF_NULL, IF_NOT_NULL)
AS_IT_IS(GOTO) AS_IT_IS(LOOP) AS_IT_IS(MONITOR_EXIT)

CONCRETE(CONST) CONCRETE(LOAD_OBJECT)

EACH(BINARY, IADD, ISUB, IMUL, IAND) EACH(BINARY, IOR, IXOR, ISHL, ISHR) EACH(BINARY, IUSHR, LADD, LSUB, LMUL)
EACH(BINARY, LAND, LOR, LXOR, LSHL) EACH(BINARY, LSHR, LUSHR, FADD, FSUB) EACH(BINARY, FMUL, FDIV, FREM, DADD)
EACH(BINARY, DSUB, DMUL, DDIV, DREM) EACH(BINARY, FCMPL, FCMPG, DCMPL, DCMPG) BINARY(LCMP)

EACH(UNARY, IADD_K, IMUL_K, IAND_K, IOR_K) EACH(UNARY, IXOR_K, ISHL_K, ISHR_K, IUSHR_K)
EACH(UNARY, LADD_K, LMUL_K, LAND_K, LSHL_K) EACH(UNARY, LSHR_K, LUSHR_K, INEG, LNEG) EACH(UNARY, FNEG, DNEG, I2L, I2F)
EACH(UNARY, I2D, L2I, L2F, L2D) EACH(UNARY, F2I, F2L, F2D, D2I) EACH(UNARY, D2L, D2F, I2B, I2C) UNARY(I2S)

shadow_MOVE:
    SHADOW_A = SHADOW_B;
    goto do_MOVE;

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

#define FIELD_IS_CONCRETE(size) \
    LIKELY(B && !(SHADOW_B | OBSERVES_HEAP) && !access_needs_scheduler((Ref)B) && !shadow_touches((Ref)B + (uint32_t)at->k, size))
#define READ_FIELD(name, size) \
    shadow_##name: \
        if (!FIELD_IS_CONCRETE(size)) goto read_field; \
        SHADOW_A = 0; \
        goto do_##name;
#define WRITE_FIELD(name, size) shadow_##name: if (!SHADOW_A && FIELD_IS_CONCRETE(size)) goto do_##name; goto write_field;

// The slow ways share their code, and find the instruction's own handler here.
static const void *const concrete[] = {
#define CONCRETE_ADDRESS(name) &&do_##name,
    OPCODES(CONCRETE_ADDRESS)
};

READ_FIELD(GET_BYTE, 1) READ_FIELD(GET_CHAR, 2) READ_FIELD(GET_SHORT, 2) READ_FIELD(GET_INT, 4)
READ_FIELD(GET_LONG, 8) READ_FIELD(GET_REF, 4)
WRITE_FIELD(PUT_BOOLEAN, 1) WRITE_FIELD(PUT_BYTE, 1) WRITE_FIELD(PUT_SHORT, 2) WRITE_FIELD(PUT_INT, 4)
WRITE_FIELD(PUT_LONG, 8) WRITE_FIELD(PUT_REF, 4)

read_field:
    REQUIRE_OBJECT(B);
    ANNOUNCE((Ref)B, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE);
    SHADOW_A = shadow_load_field(thread, value_in(&B), FIELD);
    goto *concrete[at->op];

write_field:
    REQUIRE_OBJECT(B);
    ANNOUNCE((Ref)B, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE | ACCESS_WRITE);
    shadow_store_field(thread, value_in(&B), FIELD, value_in(&A));
    goto *concrete[at->op];

shadow_GET_STATIC_WORD:
    if (LIKELY(AT(uint32_t, at->k, STATICS_READY) && !OBSERVES_HEAP && !access_needs_scheduler((Ref)at->k) &&
               !shadow_touches((Ref)at->k + FIELD->offset, CELL_SIZE))) {
        SHADOW_A = 0;
        goto do_GET_STATIC_WORD;
    }
shadow_GET_STATIC_LINKED:
    SYNC();
    REQUIRE_READY(at->k, FIELD->owner);
    ANNOUNCE((Ref)at->k, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE);
    SHADOW_A = shadow_load_field(thread, (Value){(Ref)at->k, 0}, FIELD);
    goto *concrete[at->op];

shadow_PUT_STATIC_LINKED:
    SYNC();
    REQUIRE_READY(at->k, FIELD->owner);
    ANNOUNCE((Ref)at->k, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE | ACCESS_WRITE);
    shadow_store_field(thread, (Value){(Ref)at->k, 0}, FIELD, value_in(&A));
    goto do_PUT_STATIC_LINKED;

#define ELEMENT_IS_CONCRETE(size) \
    LIKELY(B && (uint32_t)C < AT(uint32_t, B, ARRAY_LENGTH_OFFSET) && \
           !(SHADOW_B | SHADOW_C | shadow_bytes[(Ref)B + ARRAY_LENGTH_OFFSET] | OBSERVES_HEAP) && \
           !access_needs_scheduler((Ref)B) && !shadow_touches((Ref)B + ARRAY_DATA + (uint32_t)C * (size), size))
#define READ_ELEMENT(name, size) \
    shadow_##name: \
        if (!ELEMENT_IS_CONCRETE(size)) goto use_element; \
        SHADOW_A = 0; \
        goto do_##name;
#define WRITE_ELEMENT(name, size) shadow_##name: if (!SHADOW_A && ELEMENT_IS_CONCRETE(size)) goto do_##name; goto use_element;

READ_ELEMENT(BALOAD, 1) READ_ELEMENT(CALOAD, 2) READ_ELEMENT(SALOAD, 2) READ_ELEMENT(IALOAD, 4)
READ_ELEMENT(LALOAD, 8) READ_ELEMENT(AALOAD, 4)
WRITE_ELEMENT(BASTORE, 1) WRITE_ELEMENT(SASTORE, 2) WRITE_ELEMENT(IASTORE, 4) WRITE_ELEMENT(LASTORE, 8)
WRITE_ELEMENT(AASTORE, 4)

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
    bool is_store = at->op >= OP_BASTORE;
    if (at->op == OP_AASTORE && A && !object_is_instance((Ref)A, class->element)) goto do_AASTORE;
    ANNOUNCE((Ref)B, ARRAY_DATA + ((uint32_t)C << class->element_shift), 1U << class->element_shift, is_store ? ACCESS_WRITE : ACCESS_READ);
    if (is_store) shadow_store_element(thread, at, registers);
    else SHADOW_A = shadow_load_element(thread, at, registers);
    goto *concrete[at->op];
}

shadow_ARRAY_LENGTH:
    if (LIKELY(B && !(SHADOW_B | shadow_bytes[(Ref)B + ARRAY_LENGTH_OFFSET] | OBSERVES_HEAP))) {
        SHADOW_A = 0;
        goto do_ARRAY_LENGTH;
    }
    REQUIRE_OBJECT(B);
    SHADOW_A = shadow_load_length(thread, value_in(&B));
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
    if (UNLIKELY(shadow_observer.allocate)) (SYNC(), shadow_observer.allocate(thread, object));
    NEXT();
}

shadow_NEW_ARRAY: {
    const Class *class = handle_target(at->x);
    Value length = {B, shadow_of(SHADOW_B)};
    SYNC();
    if (UNLIKELY(length.term)) REQUIRE(shadow_check_size(thread, length));
    if (UNLIKELY((uint32_t)B > UINT16_MAX) && !array_fits(thread, class, INT(B))) HAND_OVER(shadow_note_message(thread, length));
    ALLOCATE(array, array_size(class, (uint32_t)B));
    AT(uint32_t, array, ARRAY_LENGTH_OFFSET) = (uint32_t)B;
    A = array;
    SHADOW_A = 0;
    if (UNLIKELY(length.term)) shadow_set_length(thread, array, length.term);
    if (UNLIKELY(shadow_observer.allocate)) shadow_observer.allocate(thread, array);
    NEXT();
}

shadow_NEW_MULTI_ARRAY:
    for (int32_t i = 0; i < at->k; i++) {
        Value length = value_in(&B + i);
        if (length.term) REQUIRE(shadow_check_size(thread, length));
        if (INT(length.bits) < 0) break;
        shadow_pin(thread, length);
    }
    SYNC();
    interpret_multi_array(thread);
    if (frame->at == at) goto resume;
    SHADOW_A = 0;
    if (shadow_observer.allocate) shadow_observer.allocate(thread, (Ref)A);
    goto resume;

#define TEST_TYPE(reference, class) \
    if (UNLIKELY(*shadow_register(&(reference))) && shadow_observer.type_test) { \
        SYNC(); \
        shadow_observer.type_test(thread, value_in(&(reference)), class, object_is_instance((Ref)(reference), class)); \
    }

shadow_CAST:
    TEST_TYPE(B, handle_target(at->x))
    goto do_CAST;

shadow_IS_INSTANCE:
    TEST_TYPE(B, handle_target(at->x))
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
    if (UNLIKELY(!CALLEE->entry || *shadow_model_number(CALLEE) != NO_MODEL || shadow_observer.enter)) \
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
        TEST_TYPE(A, class_of((Ref)A))
        REQUIRE(interpret_new_receiver(thread));
    }
    CALL();

shadow_RETURN: {
    Value result = value_in(&B);
    if (UNLIKELY(shadow_observer.leave)) (SYNC(), result.term = shadow_observer.leave(thread, result));
    LEAVE();
    B = result.bits;
    SHADOW_B = result.term;
    NEXT();
}

shadow_RETURN_VOID:
    if (UNLIKELY(shadow_observer.leave)) (SYNC(), shadow_observer.leave(thread, (Value){0}));
    goto do_RETURN_VOID;
