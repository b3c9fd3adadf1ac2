// Fields, arrays, constants, allocation and type tests. These are the access layer's rules, written out for speed.
// clang-format off

#define ANNOUNCE(object, offset, size, mode) \
    if (CHECKING && access_needs_scheduler(object)) REQUIRE(access_begin_slow(thread, object, offset, size, mode))

#define FIELD ((const Field *)handle_target(at->x))
#define FIELD_MODE (FIELD->access & ACC_VOLATILE ? ACCESS_SYNCHRONISING : 0U)

#define STORE(type, object, offset, value) \
    do { \
        if (CHECKING) undo_log_cell(object, (object) + (offset)); \
        if (CHECKING && sizeof(type) > CELL_SIZE) undo_log_cell(object, (object) + (offset) + CELL_SIZE); \
        AT(type, object, offset) = (type)(value); \
    } while (0)
#define NOTE_STORE(object) if (CHECKING) object_note_store(object, (Ref)A)

// `widened` is the register's type for the value.
#define GET(name, type, widened) \
    do_##name: { \
        Ref object = (Ref)B; \
        if (UNLIKELY(!object)) goto null_pointer; \
        ANNOUNCE(object, (uint32_t)at->k, sizeof(type), FIELD_MODE); \
        A = (widened)AT(type, object, (uint32_t)at->k); \
        NEXT(); \
    }
#define PUT(name, type, value, afterwards) \
    do_##name: { \
        Ref object = (Ref)B; \
        if (UNLIKELY(!object)) goto null_pointer; \
        ANNOUNCE(object, (uint32_t)at->k, sizeof(type), FIELD_MODE | ACCESS_WRITE); \
        STORE(type, object, (uint32_t)at->k, value); \
        afterwards; \
        NEXT(); \
    }

GET(GET_BYTE, int8_t, uint32_t)
GET(GET_CHAR, uint16_t, uint32_t)
GET(GET_SHORT, int16_t, uint32_t)
GET(GET_INT, uint32_t, uint32_t)
GET(GET_LONG, uint64_t, uint64_t)
GET(GET_REF, Ref, Ref)
PUT(PUT_BOOLEAN, uint8_t, A & 1, )
PUT(PUT_BYTE, uint8_t, A, )
PUT(PUT_SHORT, uint16_t, A, )
PUT(PUT_INT, uint32_t, A, )
PUT(PUT_LONG, uint64_t, A, )
PUT(PUT_REF, Ref, A, NOTE_STORE(object))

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

#define LOCATE_ELEMENT(type) \
    Ref array = (Ref)B; \
    if (UNLIKELY(!array)) goto null_pointer; \
    if (UNLIKELY((uint32_t)C >= AT(uint32_t, array, ARRAY_LENGTH_OFFSET))) goto out_of_bounds; \
    uint32_t offset = ARRAY_DATA + (uint32_t)C * (uint32_t)sizeof(type)
#define LOAD_ELEMENT(name, type, widened) \
    do_##name: { \
        LOCATE_ELEMENT(type); \
        ANNOUNCE(array, offset, sizeof(type), ACCESS_READ); \
        A = (widened)AT(type, array, offset); \
        NEXT(); \
    }
#define STORE_ELEMENT(name, type, value) \
    do_##name: { \
        LOCATE_ELEMENT(type); \
        ANNOUNCE(array, offset, sizeof(type), ACCESS_WRITE); \
        STORE(type, array, offset, value); \
        NEXT(); \
    }

LOAD_ELEMENT(BALOAD, int8_t, uint32_t)
LOAD_ELEMENT(CALOAD, uint16_t, uint32_t)
LOAD_ELEMENT(SALOAD, int16_t, uint32_t)
LOAD_ELEMENT(IALOAD, uint32_t, uint32_t)
LOAD_ELEMENT(LALOAD, uint64_t, uint64_t)
LOAD_ELEMENT(AALOAD, Ref, Ref)
STORE_ELEMENT(BASTORE, uint8_t, (uint32_t)A > 1 && class_of(array)->element_type == 'Z' ? A & 1 : A)
STORE_ELEMENT(SASTORE, uint16_t, A)
STORE_ELEMENT(IASTORE, uint32_t, A)
STORE_ELEMENT(LASTORE, uint64_t, A)

do_AASTORE: {
    LOCATE_ELEMENT(Ref);
    if (A && UNLIKELY(!class_is_subtype(class_of((Ref)A), class_of(array)->element))) {
        HAND_OVER(throw_new(thread, "java/lang/ArrayStoreException", "%s", class_java_name(class_of((Ref)A))));
    }
    ANNOUNCE(array, offset, CELL_SIZE, ACCESS_WRITE);
    STORE(Ref, array, offset, A);
    NOTE_STORE(array);
    NEXT();
}

out_of_bounds:
    HAND_OVER(throw_index(thread, INT(C), array_length((Ref)B)));

do_ARRAY_LENGTH:
    if (UNLIKELY(!B)) goto null_pointer;
    A = AT(uint32_t, B, ARRAY_LENGTH_OFFSET);
    NEXT();

do_LOAD_OBJECT:
    A = at->x;
    NEXT();

do_LOAD_CONSTANT:
    if (UNLIKELY(!box_get(at->x))) HAND_OVER(interpret_empty_constant(thread));
    A = box_get(at->x);
    NEXT();

#define ALLOCATE(object, size) \
    if (UNLIKELY(heap_tops.top + (size_t)(size) > vm.collect_at)) { \
        instructions -= CHECKING; \
        HAND_OVER(collect_for(thread, size)); \
    } \
    Ref object = heap_allocate(size); \
    header_of(object)->class_handle = at->x; \
    if (CHECKING) header_of(object)->origin = (uint32_t)at->k ^ thread->state.name; \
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
