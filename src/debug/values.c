#include "debug/values.h"

#include "debug/object_ids.h"
#include "debug/session.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/guest_string.h"
#include "runtime/memory/object.h"

static char tag_of(Ref object) {
    if (!object) return 'L';
    if (class_is_array(class_of(object))) return '[';
    if (object_is_instance(object, CLASS("java/lang/String"))) return TAG_STRING;
    if (object_is_instance(object, CLASS("java/lang/Thread"))) return TAG_THREAD;
    if (object_is_instance(object, CLASS("java/lang/ThreadGroup"))) return TAG_THREAD_GROUP;
    if (object_is_instance(object, CLASS("java/lang/ClassLoader"))) return TAG_CLASS_LOADER;
    return object_is_instance(object, CLASS("java/lang/Class")) ? TAG_CLASS_OBJECT : 'L';
}

void give_object(Bytes *out, Ref object) { give_id(out, object_id(object)); }

void give_tagged_object(Bytes *out, Ref object) {
    give_byte(out, (uint8_t)tag_of(object));
    give_object(out, object);
}

void give_untagged(Bytes *out, Slot value, char type) {
    if (type != 'V') give_number(out, value, type_size(type));
}

void give_value(Bytes *out, Slot value, char type) {
    if (type_is_reference(type)) {
        give_tagged_object(out, (Ref)value);
        return;
    }
    give_byte(out, (uint8_t)type);
    give_untagged(out, value, type);
}

void give_characters(Bytes *out, Ref string) {
    size_t size = 0;
    char *text = string_to_utf8(string, &size);
    give_bytes(out, text, size);
    free(text);
}

Ref take_object_or_null(Query *query) {
    uint64_t id = take_id(query);
    Ref object = object_with_id(id);
    if (id && (!object || header_of(object)->flags & OBJECT_STATICS)) query_refuse(query, JDWP_INVALID_OBJECT);
    return object;
}

Ref take_object(Query *query) {
    Ref object = take_object_or_null(query);
    if (!object) query_refuse(query, JDWP_INVALID_OBJECT);
    return object;
}

Ref take_instance(Query *query, const Class *class, JdwpError error) {
    Ref object = take_object(query);
    if (!object_is_instance(object, class)) query_refuse(query, error);
    return object;
}

Thread *take_thread(Query *query) {
    Thread *thread = thread_of_object(take_instance(query, CLASS("java/lang/Thread"), JDWP_INVALID_THREAD));
    if (!thread) query_refuse(query, JDWP_INVALID_THREAD);
    return thread;
}

Thread *take_suspended_thread(Query *query) {
    Thread *thread = take_thread(query);
    if (!session->suspensions[thread->index]) query_refuse(query, JDWP_THREAD_NOT_SUSPENDED);
    return thread;
}

// By name, since the declared class need not be loaded.
static bool fits(const Class *class, const char *descriptor) {
    if (*descriptor == '[') {
        return class->element && (type_is_reference(descriptor[1])
                                      ? type_is_reference(class->element_type) && fits(class->element, descriptor + 1)
                                      : class->element_type == descriptor[1]);
    }
    Symbol name = descriptor_class_name(descriptor);
    for (unsigned i = 0; i < class->all_interface_count; i++) {
        if (class->all_interfaces[i]->name == name) return true;
    }
    while (class && class->name != name) class = class->super;
    return class;
}

Slot take_untagged(Query *query, const char *descriptor) {
    if (type_is_reference(*descriptor)) {
        Ref object = take_object_or_null(query);
        if (object && !fits(class_of(object), descriptor)) query_refuse(query, JDWP_TYPE_MISMATCH);
        return object;
    }
    uint64_t bits = take_number(query, type_size(*descriptor));
    if (*descriptor == 'Z') return bits != 0;
    return *descriptor == 'B' ? (uint32_t)(int8_t)bits : *descriptor == 'S' ? (uint32_t)(int16_t)bits : bits;
}

Slot take_value(Query *query, const char *descriptor) {
    char tag = (char)take_byte(query);
    bool is_reference = tag && strchr("L[stglc", tag);
    if (type_is_reference(*descriptor) ? !is_reference : tag != *descriptor) query_refuse(query, JDWP_TYPE_MISMATCH);
    return take_untagged(query, descriptor);
}

// The outermost class's field counts, whatever a subclass of the program's has by the same name.
Ref field_named(Ref object, const char *name) {
    for (unsigned depth = 0; object && depth <= class_of(object)->depth; depth++) {
        const Field *field = class_declared_field(class_of(object)->ancestors[depth], symbol_of(name), NULL);
        if (field) return type_is_reference(field->descriptor[0]) ? get_reference(object, field->offset) : 0;
    }
    return 0;
}

Ref thread_group_of(Ref thread) {
    return field_named(vm.jdk.release == 17 ? thread : field_named(thread, "holder"), "group");
}
