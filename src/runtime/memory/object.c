#include "runtime/memory/object.h"

#include "base/hash.h"
#include "base/map.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/exhaustion.h"
#include "runtime/threads/exception.h"

static IN_IMAGE Map named_objects = {.in_arena = true};

static Ref allocate_object(Class *class, size_t size) {
    Ref object = heap_allocate(size);
    if (!object) fatal_out_of_memory("a guest heap of more than 4 GiB");
    header_of(object)->class_handle = handle_of(class);
    if (phase_backtracks() && vm.current->state.depth) {
        header_of(object)->origin =
            (thread_site(vm.current) + (uint32_t) class->id) ^ thread_birthmark(vm.current, thread_top(vm.current));
        vm.objects_allocated++;
    }
    return object;
}

Ref object_new(Class *class) { return allocate_object(class, class->layout.size); }

Ref array_new(Class *array_class, int32_t length) {
    Ref array = allocate_object(array_class, array_size(array_class, (size_t)length));
    *cell_at(array + ARRAY_LENGTH_OFFSET) = (uint32_t)length;
    return array;
}

Ref primitive_array_new(char type, const void *content, int32_t length) {
    Ref array = array_new(loader_array_of(loader_primitive(type)), length);
    if (content && length) memcpy(array_data(array), content, (size_t)length * type_size(type));
    return array;
}

bool array_fits(Thread *thread, const Class *array_class, int64_t length) {
    if (length < 0) return throw_new(thread, "java/lang/NegativeArraySizeException", "%lld", (long long)length);
    if (length > MAX_ARRAY_LENGTH) return throw_out_of_memory(thread, "Requested array size exceeds VM limit");
    size_t size = array_size(array_class, (size_t)length);
    vm.bulk_bytes += size < HEAP_END ? size : 0;
    bool fits = size <= vm.heap_limit - MOVABLE_START && size + MOVABLE_START < HEAP_END - heap_tops.top;
    if (fits && vm.largest_array && size > vm.largest_array) return vm_stop(STOP_DISCARD);
    if (!fits && size <= vm.heap_of_java) return vm_unsupported("an array of %zu MiB", size >> 20);
    return fits || throw_heap_full(thread, (double)size);
}

Ref object_new_permanent(Class *class, size_t size, uint64_t name) {
    Ref object = heap_allocate_permanent(size);
    uint32_t identity = (uint32_t)(name >> 33);
    *header_of(object) = (ObjectHeader){handle_of(class), (uint32_t)name, identity ? identity : 1, 0, OBJECT_SHARED};
    return object;
}

Ref named_cell(Class *array_class, uint64_t name) {
    uint64_t key = hash_pair(array_class->id, name) | 1;
    uint64_t *slot = map_slot(&named_objects, key);
    if (!*slot) {
        *slot = object_new_permanent(array_class, array_size(array_class, 1), key);
        *cell_at((Ref)*slot + ARRAY_LENGTH_OFFSET) = 1;
    }
    return (Ref)*slot;
}

Ref box_named(uint64_t name) { return named_cell(CLASS("[Ljava/lang/Object;"), name); }
void box_set(Ref box, Ref value) { set_element(box, 0, value); }

uint32_t counter_next(uint64_t name) {
    Ref counter = named_cell(CLASS("[I"), name);
    uint32_t value = get_int(counter, ARRAY_DATA);
    set_int(counter, ARRAY_DATA, value + 1);
    return value;
}

const Field *field_at(Ref object, uint32_t offset) {
    bool is_static = header_of(object)->flags & OBJECT_STATICS;
    for (const Class *class = class_of(object); class; class = class->super) {
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
            if (field->offset == offset && !!(field->access & ACC_STATIC) == is_static) return field;
        }
    }
    return NULL;
}

void object_share(Ref object) {
    static VECTOR(Ref) pending;
    VECTOR_PUSH(pending, object);
    while (pending.count) {
        Ref next = VECTOR_POP(pending);
        if (object_is_shared(next)) continue;
        undo_log_cell(next, next + MONITOR_OFFSET);
        header_of(next)->flags |= OBJECT_SHARED;
        FOR_EACH_REFERENCE(next, address, if (*cell_at(address)) VECTOR_PUSH(pending, *cell_at(address)));
    }
}

void set_bytes(Ref object, uint32_t offset, const void *bytes, size_t size) {
    undo_log_range(object, object + offset, size);
    vm.bulk_bytes += size;
    if (UNLIKELY(vm.shadows)) vm.shadows->store(object + offset, bytes, size);
    if (size) memmove(heap + object + offset, bytes, size);
}

void set_primitive(Ref object, uint32_t offset, unsigned size, Slot value) { set_bytes(object, offset, &value, size); }

void set_reference(Ref object, uint32_t offset, Ref value) {
    undo_log_cell(object, object + offset);
    if (UNLIKELY(vm.shadows)) vm.shadows->store(object + offset, &value, sizeof value);
    *cell_at(object + offset) = value;
    object_note_store(object, value);
}
