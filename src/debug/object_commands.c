// The commands about objects, strings and arrays. The debugger may write only to those that it has made itself.
#include "debug/commands.h"
#include "debug/object_ids.h"
#include "debug/type_ids.h"
#include "debug/values.h"
#include "runtime/native.h"
#include "runtime/threads/monitor.h"

static void type_of_object(Query *query, Bytes *out) { give_class(out, class_of(take_object(query))); }

// `object` is 0 where only static fields are allowed.
static Ref holder_of(Query *query, const Field *field, Ref object) {
    if (field->access & ACC_STATIC) return field->owner->statics;
    if (!object_is_instance(object, field->owner)) query_refuse(query, JDWP_INVALID_FIELD);
    return object;
}

// The machine writes constants only when it initialises their class, and HotSpot when it loads it.
static Slot value_of(const Field *field, Ref holder) {
    char type = field->descriptor[0];
    Slot value = access_load(holder, field->offset, type);
    if (value || !(field->access & ACC_STATIC) || !field->member->constant_value) return value;
    const Constant *constant = &field->owner->file->constants[field->member->constant_value];
    return constant->tag == CONSTANT_STRING ? string_intern(constant->text) : constant->bits;
}

static void give_fields(Query *query, Bytes *out, Ref object) {
    int32_t count = take_count(query);
    give_int(out, count);
    while (count--) {
        const Field *field = take_field(query);
        give_value(out, value_of(field, holder_of(query, field, object)), field->descriptor[0]);
    }
}

static void static_values(Query *query, Bytes *out) {
    take_class(query);
    give_fields(query, out, 0);
}

static void field_values(Query *query, Bytes *out) { give_fields(query, out, take_object(query)); }

static void require_own(Query *query, Ref object) {
    if (!object_is_the_debuggers(object) || is_permanent(object)) query_refuse(query, JDWP_NOT_IMPLEMENTED);
}

static void set_field_values(Query *query, Bytes *out) {
    (void)out;
    Ref object = take_object(query);
    require_own(query, object);
    for (int32_t count = take_count(query); count--;) {
        const Field *field = take_field(query);
        require_own(query, holder_of(query, field, object));
        access_store(object, field->offset, field->descriptor[0], take_untagged(query, field->descriptor));
    }
}

static void monitor_info(Query *query, Bytes *out) {
    Ref object = take_object(query);
    const Thread *owner = header_of(object)->owner ? vm.threads[header_of(object)->owner - 1] : NULL;
    int32_t entries = 0;
    for (uint32_t i = 0; owner && i < owner->state.lock_count; i++)
        entries += owner->locks[i].object == object && owner->locks[i].kind != LOCK_EXPLICIT;
    give_object(out, owner ? owner->state.object : 0);
    give_int(out, entries);
    size_t list = give_list(out);
    FOR_EACH_LIVE (index) {
        if (!wait_set_has(vm.threads[index], object, false)) continue;
        list_grow(out, list);
        give_object(out, vm.threads[index]->state.object);
    }
}

// To keep an object for the debugger would move others, and nothing is collected while the program stands still.
static void pin(Query *query, Bytes *out) { (void)out, take_object(query); }
static void unpin(Query *query, Bytes *out) { (void)out, take_id(query); }

static void is_collected(Query *query, Bytes *out) {
    uint64_t id = take_id(query);
    if (!id) query_refuse(query, JDWP_INVALID_OBJECT);
    give_byte(out, !object_with_id(id));
}

static void string_value(Query *query, Bytes *out) {
    Ref string = take_instance(query, CLASS("java/lang/String"), JDWP_INVALID_STRING);
    give_characters(out, field_named(string, "value") ? string : 0); // its constructor may not have run
}

static Ref take_array(Query *query) {
    Ref array = take_object(query);
    if (!class_is_array(class_of(array))) query_refuse(query, JDWP_INVALID_ARRAY);
    return array;
}

static void length(Query *query, Bytes *out) { give_int(out, array_length(take_array(query))); }

static void check_range(Query *query, Ref array, int32_t first, int32_t count) {
    if (first < 0 || first > array_length(array)) query_refuse(query, JDWP_INVALID_INDEX);
    if (count < 0 || count > array_length(array) - first) query_refuse(query, JDWP_INVALID_LENGTH);
}

static uint32_t element_offset(Ref array, int32_t index) {
    return ARRAY_DATA + ((uint32_t)index << class_of(array)->element_shift);
}

static void elements(Query *query, Bytes *out) {
    Ref array = take_array(query);
    int32_t first = take_int(query), count = take_int(query);
    if (count == -1 && first >= 0) count = array_length(array) - first;
    check_range(query, array, first, count);
    char type = class_of(array)->element_type;
    give_byte(out, (uint8_t)type);
    give_int(out, count);
    for (int32_t i = first; i < first + count; i++) {
        Slot value = access_load(array, element_offset(array, i), type);
        (type_is_reference(type) ? give_value : give_untagged)(out, value, type);
    }
}

static void set_elements(Query *query, Bytes *out) {
    (void)out;
    Ref array = take_array(query);
    require_own(query, array);
    int32_t first = take_int(query), count = take_int(query);
    check_range(query, array, first, count);
    Symbol type = class_descriptor(class_of(array)->element);
    for (int32_t i = first; i < first + count; i++)
        access_store(array, element_offset(array, i), *type, take_untagged(query, type));
}

static void new_array(Query *query, Bytes *out) {
    Class *class = take_class(query);
    int32_t count = take_int(query);
    if (!class_is_array(class)) query_refuse(query, JDWP_INVALID_ARRAY);
    if (count < 0) query_refuse(query, JDWP_ILLEGAL_ARGUMENT);
    if (heap_tops.top + array_size(class, (size_t)count) > vm.heap_limit) query_refuse(query, JDWP_OUT_OF_MEMORY);
    give_tagged_object(out, array_new(class, count));
}

const DebugCommand object_commands[] = {
    {SET_TYPE, 6, static_values},
    {SET_ARRAY_TYPE, 1, new_array},
    {SET_OBJECT, 1, type_of_object},
    {SET_OBJECT, 2, field_values},
    {SET_OBJECT, 3, set_field_values},
    {SET_OBJECT, 5, monitor_info},
    {SET_OBJECT, 7, pin},
    {SET_OBJECT, 8, unpin},
    {SET_OBJECT, 9, is_collected},
    {SET_STRING, 1, string_value},
    {SET_ARRAY, 1, length},
    {SET_ARRAY, 2, elements},
    {SET_ARRAY, 3, set_elements},
    {0},
};
