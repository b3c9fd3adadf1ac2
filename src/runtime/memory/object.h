// Makes objects and arrays, and reads and writes them outside the scheduler's view.
//
// Allocation never collects, so a native's references stay valid until it returns. These accessors log and share,
// but are no scheduling points: use them for new, immutable or machine-owned data, and runtime/memory/access.h
// otherwise.
#pragma once

#include "runtime/vm.h"

enum { MAX_ARRAY_LENGTH = INT32_MAX - 2 };

static inline Class *class_of(Ref object) { return handle_target(header_of(object)->class_handle); }
static inline bool object_is_instance(Ref object, const Class *class) {
    return object && class_is_subtype(class_of(object), class);
}

static inline int32_t array_length(Ref array) { return (int32_t)*cell_at(array + ARRAY_LENGTH_OFFSET); }
static inline void *array_data(Ref array) {
    if (UNLIKELY(vm.shadows)) vm.shadows->peek(array);
    return heap + array + ARRAY_DATA;
}
static inline Ref array_reference(Ref array, int32_t index) { return ((const Ref *)array_data(array))[index]; }

static inline const Layout *object_layout(Ref object) {
    const Class *class = class_of(object);
    return header_of(object)->flags & OBJECT_STATICS ? &class->statics_layout : &class->layout;
}

static inline size_t array_size(const Class *class, size_t length) {
    return (ARRAY_DATA + (length << class->element_shift) + 7) & ~(size_t)7;
}

static inline uint32_t object_size(Ref object) {
    const Class *class = class_of(object);
    return class_is_array(class) ? (uint32_t)array_size(class, (size_t)array_length(object))
                                 : object_layout(object)->size;
}

// The CELL_ bits for the cell that holds `offset`.
static inline unsigned object_cell_kind(Ref object, uint32_t offset) {
    const Class *class = class_of(object);
    if (!class_is_array(class)) return object_layout(object)->cells[offset / CELL_SIZE];
    return offset >= ARRAY_DATA && type_is_reference(class->element_type) ? CELL_REFERENCE : CELL_DATA;
}

// NULL in an array.
const Field *field_at(Ref object, uint32_t offset);

// Runs the statement with `address` at each reference cell of the object.
#define FOR_EACH_REFERENCE(object, address, ...)                                                                 \
    do {                                                                                                         \
        const Class *scanned = class_of(object);                                                                 \
        bool is_array = class_is_array(scanned);                                                                 \
        const Layout *layout = object_layout(object);                                                            \
        uint32_t cell_count =                                                                                    \
            type_is_reference(scanned->element_type) ? (uint32_t)array_length(object) : layout->reference_count; \
        for (uint32_t cell = 0; cell < cell_count; cell++) {                                                     \
            uint32_t address = (object) + (is_array ? ARRAY_DATA + cell * CELL_SIZE : layout->references[cell]); \
            __VA_ARGS__;                                                                                         \
        }                                                                                                        \
    } while (0)

// These end the process if the heap's address space is used up; check a length that the guest chose with array_fits.
Ref object_new(Class *class);
Ref array_new(Class *array_class, int32_t length);
Ref primitive_array_new(char type, const void *content, int32_t length); // `content` may be NULL

// Otherwise throws NegativeArraySizeException or OutOfMemoryError.
bool array_fits(Thread *thread, const Class *array_class, int64_t length);

// `name` must depend only on what the object stands for. Fill it by plain stores: they are cache, not state.
Ref object_new_permanent(Class *class, size_t size, uint64_t name);

// The permanent one-element array called `name`, made empty when first asked for: a variable in the guest's state.
// All names share one space, so start from the hash of a word that no other file uses.
Ref box_named(uint64_t name);
static inline Ref box_get(Ref box) { return array_reference(box, 0); }
void box_set(Ref box, Ref value);

// The same for an array of any class.
Ref named_cell(Class *array_class, uint64_t name);

// A hashed counter in the guest's state. Gives its value, then adds one.
uint32_t counter_next(uint64_t name);

static inline bool object_is_shared(Ref object) {
    return object < vm.origin_top || header_of(object)->flags & OBJECT_SHARED;
}

// Marks all that `object` reaches as shared.
void object_share(Ref object);

// Call when `value` is stored into `holder`.
static inline void object_note_store(Ref holder, Ref value) {
    if (value && phase_backtracks() && !object_is_shared(value) && object_is_shared(holder)) object_share(value);
}

// Gives the address, once the shadows know of the read.
static inline uint32_t note_load(uint32_t address, char type) {
    if (UNLIKELY(vm.shadows)) vm.shadows->load(address, type);
    return address;
}

static inline uint32_t get_int(Ref object, uint32_t offset) { return *cell_at(note_load(object + offset, 'I')); }
static inline Ref get_reference(Ref object, uint32_t offset) { return *cell_at(object + offset); }
static inline uint64_t get_long(Ref object, uint32_t offset) { return heap_read(note_load(object + offset, 'J'), 8); }
static inline uint8_t get_byte(Ref object, uint32_t offset) { return heap[note_load(object + offset, 'B')]; }

void set_primitive(Ref object, uint32_t offset, unsigned size, Slot value);
void set_bytes(Ref object, uint32_t offset, const void *bytes, size_t size);
void set_reference(Ref object, uint32_t offset, Ref value);
static inline void set_int(Ref object, uint32_t offset, uint32_t value) { set_primitive(object, offset, 4, value); }
static inline void set_element(Ref array, int32_t index, Ref value) {
    set_reference(array, ARRAY_DATA + (uint32_t)index * CELL_SIZE, value);
}

// Born since the root, so that its address says nothing of it.
static inline bool object_is_young(Ref object) { return object >= vm.fixed_top; }

// The name of an object below `fixed_top`: the same in every process.
static inline uint64_t object_fixed_name(Ref object) {
    if (!is_permanent(object)) return object;
    return (uint64_t)header_of(object)->identity << 32 | header_of(object)->origin;
}

// The same for any object, but young ones from one origin have one name.
static inline uint64_t object_lumped_name(Ref object) {
    return object_is_young(object) ? ~(uint64_t)header_of(object)->origin : object_fixed_name(object);
}

// What the reduction calls a cell of the object of that name. It is neither 0 nor 1, and its top bit is free.
static inline uint64_t key_of_cell(uint64_t name, uint32_t cell) {
    return hash_word(name * 0x9e3779b97f4a7c15U + cell) >> 2 | UINT64_C(1) << 62;
}

static inline uint64_t key_of_lock(uint64_t lock_name) { return lock_name & INT64_MAX; }

// What a held lock adds to its thread's lock signature, or 0. Only a lock with a fixed name is sure to be the same
// object when two threads name it.
static inline uint64_t held_lock_name(HeldLock lock) {
    if (lock.kind == LOCK_REENTERED || lock.object >= vm.fixed_top) return 0;
    return key_of_cell(object_fixed_name(lock.object), MONITOR_OFFSET / CELL_SIZE) |
           (uint64_t)(lock.kind == LOCK_EXPLICIT) << 63;
}
