// Fields, arrays, constants, allocation and type tests. These are the access layer's rules, written out for speed.
// clang-format off

#define ANNOUNCE(object, offset, size, mode) \
    if (CHECKING && UNLIKELY(has_threads) && action_may_be_seen(object)) REQUIRE(action_begin_access(thread, frame, object, offset, size, mode))

#define FIELD ((const Field *)handle_target(at->x))
#define FIELD_MODE (FIELD->access & ACC_VOLATILE ? ACCESS_SYNCHRONISING : 0U)

#define STORE(type, object, offset, value) \
    do { \
        if (CHECKING) undo_log_cell(object, (object) + (offset)); \
        if (CHECKING && sizeof(type) > CELL_SIZE) undo_log_cell(object, (object) + (offset) + CELL_SIZE); \
        AT(type, object, offset) = (type)(value); \
    } while (0)
#define NOTE_STORE(object) if (CHECKING) object_note_store(object, (Ref)A)

// Operands are read again after each step that may call out, so that the usual way keeps nothing on the C stack.
// `widened` is the register's type for the value.
#define GET(type, widened) \
    if (UNLIKELY(!B)) goto null_pointer; \
    ANNOUNCE((Ref)B, (uint32_t)at->k, sizeof(type), FIELD_MODE); \
    A = (widened)AT(type, B, (uint32_t)at->k)
#define PUT(type, value) \
    if (UNLIKELY(!B)) goto null_pointer; \
    ANNOUNCE((Ref)B, (uint32_t)at->k, sizeof(type), FIELD_MODE | ACCESS_WRITE); \
    STORE(type, (Ref)B, (uint32_t)at->k, value)

#define STEP_GET_BYTE GET(int8_t, uint32_t)
#define STEP_GET_CHAR GET(uint16_t, uint32_t)
#define STEP_GET_SHORT GET(int16_t, uint32_t)
#define STEP_GET_INT GET(uint32_t, uint32_t)
#define STEP_GET_LONG GET(uint64_t, uint64_t)
#define STEP_GET_REF GET(Ref, Ref)
#define STEP_PUT_BOOLEAN PUT(uint8_t, A & 1)
#define STEP_PUT_BYTE PUT(uint8_t, A)
#define STEP_PUT_SHORT PUT(uint16_t, A)
#define STEP_PUT_INT PUT(uint32_t, A)
#define STEP_PUT_LONG PUT(uint64_t, A)
#define STEP_PUT_REF PUT(Ref, A); NOTE_STORE((Ref)B)
HANDLER(GET_BYTE) HANDLER(GET_CHAR) HANDLER(GET_SHORT) HANDLER(GET_INT) HANDLER(GET_LONG) HANDLER(GET_REF)
HANDLER(PUT_BOOLEAN) HANDLER(PUT_BYTE) HANDLER(PUT_SHORT) HANDLER(PUT_INT) HANDLER(PUT_LONG) HANDLER(PUT_REF)

do_GET_STATIC_WORD:
    REQUIRE_READY(at->k, FIELD->owner);
    ANNOUNCE((Ref)at->k, FIELD->offset, CELL_SIZE, FIELD_MODE);
    A = AT(uint32_t, at->k, FIELD->offset);
    NEXT();

do_GET_STATIC_LINKED:
    REQUIRE_READY(at->k, FIELD->owner);
    ANNOUNCE((Ref)at->k, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE);
    A = access_load((Ref)at->k, FIELD->offset, FIELD->descriptor[0]);
    NEXT();

do_PUT_STATIC_LINKED:
    REQUIRE_READY(at->k, FIELD->owner);
    ANNOUNCE((Ref)at->k, FIELD->offset, type_size(FIELD->descriptor[0]), FIELD_MODE | ACCESS_WRITE);
    access_store((Ref)at->k, FIELD->offset, FIELD->descriptor[0], A);
    NEXT();

#define ELEMENT_OFFSET(type) (ARRAY_DATA + (uint32_t)C * (uint32_t)sizeof(type))
#define CHECK_ELEMENT() \
    if (UNLIKELY(!B)) goto null_pointer; \
    if (UNLIKELY((uint32_t)C >= AT(uint32_t, B, ARRAY_LENGTH_OFFSET))) goto out_of_bounds
#define LOAD_ELEMENT(type, widened) \
    CHECK_ELEMENT(); \
    ANNOUNCE((Ref)B, ELEMENT_OFFSET(type), sizeof(type), ACCESS_READ); \
    A = (widened)AT(type, B, ELEMENT_OFFSET(type))
#define STORE_ELEMENT(type, value) \
    ANNOUNCE((Ref)B, ELEMENT_OFFSET(type), sizeof(type), ACCESS_WRITE); \
    STORE(type, (Ref)B, ELEMENT_OFFSET(type), value)

#define STEP_BALOAD LOAD_ELEMENT(int8_t, uint32_t)
#define STEP_CALOAD LOAD_ELEMENT(uint16_t, uint32_t)
#define STEP_SALOAD LOAD_ELEMENT(int16_t, uint32_t)
#define STEP_IALOAD LOAD_ELEMENT(uint32_t, uint32_t)
#define STEP_LALOAD LOAD_ELEMENT(uint64_t, uint64_t)
#define STEP_AALOAD LOAD_ELEMENT(Ref, Ref)
#define STEP_BASTORE CHECK_ELEMENT(); STORE_ELEMENT(uint8_t, A > 1 && class_of((Ref)B)->element_type == 'Z' ? A & 1 : A)
#define STEP_SASTORE CHECK_ELEMENT(); STORE_ELEMENT(uint16_t, A)
#define STEP_IASTORE CHECK_ELEMENT(); STORE_ELEMENT(uint32_t, A)
#define STEP_LASTORE CHECK_ELEMENT(); STORE_ELEMENT(uint64_t, A)
HANDLER(BALOAD) HANDLER(CALOAD) HANDLER(SALOAD) HANDLER(IALOAD) HANDLER(LALOAD) HANDLER(AALOAD)
HANDLER(BASTORE) HANDLER(SASTORE) HANDLER(IASTORE) HANDLER(LASTORE)

do_AASTORE:
    CHECK_ELEMENT();
    if (A && UNLIKELY(!class_is_subtype(class_of((Ref)A), class_of((Ref)B)->element))) {
        HAND_OVER(throw_new(thread, "java/lang/ArrayStoreException", "%s", class_java_name(class_of((Ref)A))));
    }
    STORE_ELEMENT(Ref, A);
    NOTE_STORE((Ref)B);
    NEXT();

out_of_bounds:
    HAND_OVER(throw_index(thread, INT(C), array_length((Ref)B)));

#define STEP_ARRAY_LENGTH if (UNLIKELY(!B)) goto null_pointer; A = AT(uint32_t, B, ARRAY_LENGTH_OFFSET)
HANDLER(ARRAY_LENGTH)

do_LOAD_OBJECT:
    A = at->x;
    NEXT();

do_LOAD_CONSTANT:
    if (UNLIKELY(!box_get(at->x))) HAND_OVER(interpret_empty_constant(thread));
    A = box_get(at->x);
    NEXT();

#define ALLOCATE(object, size) \
    if (UNLIKELY(heap_tops.top + (size_t)(size) > vm.collect_at)) { \
        if (CHECKING) instructions--; \
        HAND_OVER(collect_for(thread, size)); \
    } \
    Ref object = heap_allocate(size); \
    header_of(object)->class_handle = at->x; \
    if (CHECKING) header_of(object)->origin = (uint32_t)at->k ^ thread_birthmark(thread, frame); \
    vm.objects_allocated += CHECKING

do_NEW_OBJECT: {
    Class *class = handle_target(at->x);
    REQUIRE_READY(class->statics, class);
    ALLOCATE(object, class->layout.size);
    A = object;
    NEXT();
}

do_NEW_ARRAY: {
    const Class *class = handle_target(at->x);
    if (UNLIKELY((uint32_t)B > UINT16_MAX)) REQUIRE(array_fits(thread, class, INT(B)));
    ALLOCATE(array, array_size(class, (uint32_t)B));
    AT(uint32_t, array, ARRAY_LENGTH_OFFSET) = (uint32_t)B;
    A = array;
    NEXT();
}

do_NEW_MULTI_ARRAY:
    HAND_OVER(interpret_multi_array(thread));

do_CAST:
    if (B && UNLIKELY(!class_is_subtype(class_of((Ref)B), handle_target(at->x)))) {
        HAND_OVER(throw_class_cast(thread, class_of((Ref)B), handle_target(at->x)));
    }
    NEXT();

do_IS_INSTANCE:
    A = object_is_instance((Ref)B, handle_target(at->x));
    NEXT();
