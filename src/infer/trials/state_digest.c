#include "infer/trials/state_digest.h"

#include "base/hash.h"
#include "base/map.h"
#include "infer/trials/digest.h"
#include "runtime/native.h"

enum { MOST_OBJECTS = 1000, MOST_BYTES = 1 << 15 };

typedef struct {
    uint64_t hash;
    VECTOR(Ref) objects;
    Map numbers;
    size_t bytes;
    bool has_failed;
} Walk;

static void add(Walk *walk, uint64_t word) { walk->hash = hash_pair(walk->hash, word); }

static uint64_t own_code_digest(const Method *method) {
    return method && method->member && method->member->code ? code_digest(method) : 0;
}

// The names of lambdas and anonymous classes are numbers that an edit may give to others, so their code stands in.
static uint64_t code_in_place_of_name(const Class *class) {
    uint64_t hash = 0;
    for (uint16_t i = 0; !class->is_hidden && i < class->method_count; i++)
        hash = hash_pair(hash, own_code_digest(&class->methods[i]));
    for (uint16_t i = 1; class->is_hidden && class->file && i < class->file->constant_count; i++) {
        uint8_t tag = class->file->constants[i].tag;
        if (tag != CONSTANT_METHOD && tag != CONSTANT_INTERFACE_METHOD) continue;
        MemberReference called = class_file_member(class->file, i);
        if (called.name[0] == '<' && called.class_name == class->file->name) continue;
        const Method *body = class->host && called.class_name == class->host->name
                                 ? class_declared_method(class->host, called.name, called.descriptor)
                                 : NULL;
        hash = hash_pair(hash, body && body->access & ACC_SYNTHETIC
                                   ? own_code_digest(body)
                                   : hash_pair(hash_text(called.class_name), hash_text(called.name)));
    }
    return hash;
}

static uint64_t shape_of(const Class *class) {
    static Map known;
    uint64_t hash = map_get(&known, handle_of(class));
    if (hash) return hash;
    const char *mark = strrchr(class->name, '$');
    bool is_numbered = class->file && (class->is_hidden || (mark && mark[1] >= '0' && mark[1] <= '9'));
    hash = is_numbered ? code_in_place_of_name(class) : hash_text(class->name);
    for (uint16_t i = 0; i < class->field_count; i++)
        if (!(class->fields[i].access & ACC_STATIC)) hash = hash_pair(hash, hash_text(class->fields[i].name));
    hash = hash_pair(hash, class->super ? shape_of(class->super) : 0) | 1;
    return *map_slot(&known, handle_of(class)) = hash;
}

static void add_value(Walk *walk, char type, Slot value) {
    Ref object = (Ref)value;
    if (!type_is_reference(type)) {
        add(walk, type_size(type) == sizeof(Slot) ? value : (uint32_t)value);
    } else if (!object) {
        add(walk, 0);
    } else if (class_of(object) == CLASS("java/lang/String")) {
        Ref letters = get_reference(object, OFFSET("java/lang/String", "value"));
        walk->bytes += letters ? (size_t)array_length(letters) : 0;
        if (letters && walk->bytes <= MOST_BYTES)
            add(walk, hash_bytes(array_data(letters), (size_t)array_length(letters)) + (uint64_t)string_length(object));
    } else if (class_of(object) == CLASS("java/lang/Class")) {
        add(walk, shape_of(class_of_mirror(object)));
    } else {
        uint64_t *number = map_slot(&walk->numbers, object);
        if (!*number) VECTOR_PUSH(walk->objects, object), *number = walk->objects.count;
        add(walk, *number);
    }
}

static void add_array(Walk *walk, Ref array) {
    const Class *class = class_of(array);
    size_t size = (size_t)array_length(array) << class->element_shift;
    add(walk, size);
    walk->bytes += size;
    if (walk->bytes > MOST_BYTES) return;
    if (!type_is_reference(class->element_type)) add(walk, hash_bytes(array_data(array), size));
    for (int32_t i = 0; type_is_reference(class->element_type) && i < array_length(array); i++)
        add_value(walk, 'L', array_reference(array, i));
}

static void add_object(Walk *walk, Ref object) {
    add(walk, shape_of(class_of(object)));
    if (class_is_array(class_of(object))) add_array(walk, object);
    for (const Class *class = class_of(object); class; class = class->super) {
        walk->has_failed |= class->reference_strength || class == CLASS("java/lang/Thread") ||
                            class == CLASS("java/lang/ClassLoader") || class == CLASS("java/io/FileDescriptor");
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
            if (field->access & ACC_STATIC || field->is_cache) continue;
            if (class == CLASS("java/lang/Throwable") && field->name == SYMBOL("stackTrace")) continue;
            char type = field->descriptor[0];
            add_value(walk, type, heap_read(object + field->offset, type_size(type)));
        }
    }
}

uint64_t state_digest(const char *types, const Slot *values) {
    Walk walk = {0};
    for (size_t i = 0; types[i]; i++) add_value(&walk, types[i], values[i]);
    for (size_t i = 0; i < walk.objects.count && !walk.has_failed; i++) {
        add_object(&walk, walk.objects.items[i]);
        walk.has_failed |= walk.objects.count > MOST_OBJECTS || walk.bytes > MOST_BYTES;
    }
    VECTOR_FREE(walk.objects);
    map_free(&walk.numbers);
    return walk.has_failed || walk.bytes > MOST_BYTES ? 0 : walk.hash | 1;
}
