// The handlers for code/superinstructions.h.
// clang-format off

#define PAIR_HANDLER(first, second) \
    do_##first##_THEN_##second: STEP_##first; at++; instructions += CHECKING; STEP_##second; NEXT();
PAIRS(PAIR_HANDLER)

// Near the end of the stack the real call is made, so that it overflows at the same place with and without observers.
enum { INTRINSIC_FRAMES = 8, INTRINSIC_REGISTERS = 64 };
#define CAN_SKIP_CALL (thread->state.depth < safe_depth - INTRINSIC_FRAMES && registers + at->a < last_registers - INTRINSIC_REGISTERS)
#define ARGUMENT(slot) ((&A)[slot])

#define STATIC_INTRINSIC(name, condition, value) \
    intrinsic_##name: \
        if (UNLIKELY(!AT(uint32_t, at->k, STATICS_READY) || !CAN_SKIP_CALL || !(condition))) goto do_CALL_STATIC; \
        B = (value); \
        NEXT();

STATIC_INTRINSIC(INT_MIN, true, INT(A) <= INT(ARGUMENT(1)) ? A : ARGUMENT(1))
STATIC_INTRINSIC(INT_MAX, true, INT(A) >= INT(ARGUMENT(1)) ? A : ARGUMENT(1))
STATIC_INTRINSIC(INT_ABS, true, INT(A) < 0 ? (uint32_t)-A : A)
STATIC_INTRINSIC(LONG_MIN, true, LONG(A) <= LONG(ARGUMENT(2)) ? A : ARGUMENT(2))
STATIC_INTRINSIC(LONG_MAX, true, LONG(A) >= LONG(ARGUMENT(2)) ? A : ARGUMENT(2))
STATIC_INTRINSIC(LONG_ABS, true, LONG(A) < 0 ? -A : A)
STATIC_INTRINSIC(SAME_BITS, true, A)
STATIC_INTRINSIC(REQUIRE_NON_NULL, A, A)

intrinsic_OBJECT_INIT:
    if (UNLIKELY(!CAN_SKIP_CALL)) goto do_CALL_DIRECT;
    NEXT();

intrinsic_GET_CLASS:
    if (UNLIKELY(!A || !class_of((Ref)A)->mirror)) goto do_CALL_DIRECT;
    B = class_of((Ref)A)->mirror;
    NEXT();

// These read fields, so the real code runs once there are threads to learn from it.
#define OPEN_STRING() \
    if (UNLIKELY(has_threads || !A || !CAN_SKIP_CALL)) goto do_CALL_DIRECT; \
    Ref bytes = AT(Ref, A, string_offsets.value); \
    if (UNLIKELY(!bytes)) goto do_CALL_DIRECT; \
    unsigned is_wide = AT(uint8_t, A, string_offsets.coder) & 1; \
    uint32_t length = AT(uint32_t, bytes, ARRAY_LENGTH_OFFSET) >> is_wide

intrinsic_STRING_LENGTH: {
    OPEN_STRING();
    B = length;
    NEXT();
}

intrinsic_STRING_CHAR_AT: {
    OPEN_STRING();
    Slot index = ARGUMENT(1);
    if (UNLIKELY(index >= length)) goto do_CALL_DIRECT;
    B = is_wide ? AT(uint16_t, bytes, ARRAY_DATA + 2 * index) : AT(uint8_t, bytes, ARRAY_DATA + index);
    NEXT();
}
