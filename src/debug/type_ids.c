#include "debug/type_ids.h"

#include "base/map.h"
#include "base/shared_memory.h"
#include "base/text.h"
#include "code/bytecodes.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"

// A member's id is its class's, with its own index in the low bits. The top bits are free for debug/object_ids.h.
#define CLASS_BITS UINT64_C(0x1fffffffffff0000)
enum { MOST_REMEMBERED = 1 << 16, LONGEST_NAME = 500 };
enum { KIND_CLASS = 1, KIND_INTERFACE, KIND_ARRAY };
enum { STATUS_VERIFIED = 1, STATUS_PREPARED = 2, STATUS_INITIALISED = 4 };

static struct {
    size_t count;
    struct {
        uint64_t id;
        char name[LONGEST_NAME]; // empty if that is not enough to load it
    } classes[MOST_REMEMBERED];
} * remembered;

static size_t lasting_count; // of the classes that every process has

void type_ids_open(void) {
    remembered = reserve_shared_pages(sizeof *remembered);
    lasting_count = loader_class_count();
}

uint64_t class_id(const Class *class) { return (class->original ? class->original : class)->id & CLASS_BITS; }

static const Method *original_method(const Method *method) {
    const Class *owner = method->owner;
    if (!owner->original && method >= owner->methods && method < owner->methods + owner->method_count) return method;
    const Method *original = class_declared_method(class_original(method->owner), method->name, method->descriptor);
    // A call site's copy of a signature-polymorphic method has a descriptor of its own.
    return original ? original : class_declared_method(class_original(method->owner), method->name, NULL);
}

uint64_t method_id(const Method *method) {
    method = original_method(method);
    return method ? class_id(method->owner) | (uint64_t)(method - method->owner->methods) : 0;
}

uint64_t field_id(const Field *field) { return class_id(field->owner) | (uint64_t)(field - field->owner->fields); }

static const char *remembered_name(uint64_t id) {
    for (size_t i = 0; i < remembered->count; i++) {
        if (remembered->classes[i].id == id) return remembered->classes[i].name;
    }
    return NULL;
}

void type_ids_remember_classes(void) {
    for (; lasting_count < loader_class_count() && remembered->count < MOST_REMEMBERED; lasting_count++) {
        const Class *class = loader_class_at(lasting_count);
        if (remembered_name(class_id(class))) continue;
        remembered->classes[remembered->count].id = class_id(class);
        char *name = remembered->classes[remembered->count++].name;
        if (!class->is_dynamic && !class->is_hidden && symbol_length(class->name) < LONGEST_NAME)
            memcpy(name, class->name, symbol_length(class->name));
    }
}

static Class *load_again(const char *name) {
    if (!*name) return NULL;
    if (name[0] != '[') return loader_peek(&(Class){.loader = LOADER_APPLICATION}, symbol_of(name));
    Class *element =
        type_is_reference(name[1]) ? load_again(descriptor_class_name(name + 1)) : loader_primitive(name[1]);
    return element ? loader_array_of(element) : NULL;
}

Class *class_with_id(uint64_t id) {
    static Map known;
    static size_t known_count;
    for (; known_count < loader_class_count(); known_count++) {
        const Class *class = loader_class_at(known_count);
        *map_slot(&known, class_id(class) | 1) = handle_of(class);
    }
    Class *class = handle_target((Handle)map_get(&known, id | 1));
    if (!class && remembered_name(id)) class = load_again(remembered_name(id));
    return class && class_id(class) == id ? class : NULL;
}

Class *take_class(Query *query) {
    uint64_t id = take_id(query);
    Class *class = class_with_id(id);
    if (!class && remembered_name(id)) query_refuse(query, JDWP_CLASS_NOT_PREPARED);
    if (!class) query_refuse(query, id ? JDWP_INVALID_CLASS : JDWP_INVALID_OBJECT);
    return class;
}

Field *take_field(Query *query) {
    uint64_t id = take_id(query), index = id & ~CLASS_BITS;
    const Class *owner = class_with_id(id & CLASS_BITS);
    if (!owner || index >= owner->field_count || !owner->fields[index].member) query_refuse(query, JDWP_INVALID_FIELD);
    return &owner->fields[index];
}

Method *take_method_id(Query *query) {
    uint64_t id = take_id(query), index = id & ~CLASS_BITS;
    const Class *owner = class_with_id(id & CLASS_BITS);
    if (!owner || index >= owner->method_count) query_refuse(query, JDWP_INVALID_METHOD);
    return &owner->methods[index];
}

Method *take_method(Query *query) {
    take_class(query);
    return take_method_id(query);
}

void give_class(Bytes *out, const Class *class) {
    give_byte(out, class_is_array(class) ? KIND_ARRAY : class_is_interface(class) ? KIND_INTERFACE : KIND_CLASS);
    give_id(out, class_id(class));
}

void give_signature(Bytes *out, const Class *class) {
    char *signature = format_text("%s", class_descriptor(class));
    while (class->element) class = class->element;
    if (class->is_hidden) *strrchr(signature, '+') = '.';
    give_text(out, signature);
    free(signature);
}

void give_generic_signature(Bytes *out, const Class *class, Attributes attributes) {
    const Attribute *signature = attribute_find(attributes, SYMBOL("Signature"));
    give_text(out, signature ? class->file->constants[read_u16(signature->data)].text : "");
}

void give_status(Bytes *out, const Class *class) {
    give_int(out,
             class->file ? STATUS_VERIFIED | STATUS_PREPARED | (class_is_ready(class) ? STATUS_INITIALISED : 0) : 0);
}

static uint32_t start_of_line(const Bytecode *code, int line) {
    for (uint32_t position = 0; position < code->length; position = operation_at(code, position).next) {
        if (bytecode_line(code, position) == line) return position;
    }
    return 0;
}

Location location_in(const Method *method, uint32_t position) {
    const Method *original = original_method(method);
    if (!original) return (Location){0};
    if (!original->member->code) return (Location){original, -1};
    if (method->owner->original && method->member->code)
        position = start_of_line(original->member->code, bytecode_line(method->member->code, position));
    return (Location){original, (int32_t)position};
}

bool location_is_distinct(const Method *method, uint32_t position) {
    const Bytecode *code = method->member->code;
    return !method->owner->original || position == start_of_line(code, bytecode_line(code, position));
}

void give_location(Bytes *out, Location location) {
    if (location.method) {
        give_class(out, location.method->owner);
    } else {
        give_byte(out, KIND_CLASS);
        give_id(out, 0);
    }
    give_id(out, location.method ? method_id(location.method) : 0);
    give_number(out, (uint64_t)(int64_t)location.position, sizeof(int64_t));
}
