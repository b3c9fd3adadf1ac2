// jdk.internal.misc.Unsafe.
#include "jdk/unsafe.h"

#include "base/files.h"
#include "base/map.h"
#include "jdk/callers.h"
#include "jdk/early_parks.h"
#include "jdk/native_memory.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"
#include "runtime/ordering/edges.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/monitor.h"
#include "runtime/traits.h"

#define UNSAFE "jdk/internal/misc/Unsafe"

// The arguments of an access: the Unsafe, an object, a long offset, and then the values.
enum { BASE = 1, OFFSET_ARGUMENT = 2, VALUE = 4, AFTER_LOCATION = sizeof "(Ljava/lang/Object;J" - 1 };

// Cache cells hold the machine's own handles and stack traces, and a write to one would escape the search.
static bool cell_suits(Ref object, uint32_t offset, bool is_reference, bool writes) {
    unsigned kind = object_cell_kind(object, offset);
    bool is_readable = !is_reference || header_of(object)->flags & OBJECT_STATICS;
    return !!(kind & CELL_REFERENCE) == is_reference && (!(kind & CELL_CACHE) || (!writes && is_readable));
}

static bool range_suits(Ref object, uint32_t offset, size_t size, bool is_reference, bool writes) {
    if (is_reference && offset % CELL_SIZE) return false;
    bool is_array = class_is_array(class_of(object));
    for (size_t at = offset - offset % CELL_SIZE; at < offset + size; at += CELL_SIZE) {
        if (!cell_suits(object, (uint32_t)at, is_reference, writes)) return false;
        if (is_array) break;
    }
    return true;
}

typedef struct {
    Ref object;
    uint32_t offset;
    char type;
} Location;

static bool is_unsafe(const Method *method) { return text_ends_with(method->owner->name, "misc/Unsafe"); }

// Names the first caller that is no part of either Unsafe.
static bool refuse(const Thread *thread, const char *what) {
    const Frame *frame = thread_top(thread);
    while (frame > thread->frames && is_unsafe(frame->method)) frame--;
    return vm_unsupported("an Unsafe %s, in %s.%s", what, class_java_name(frame->method->owner), frame->method->name);
}

// Through Unsafe a program can look at a class without initialising it, and so tell that it was initialised early.
static void note_look_at_class(const Thread *thread, const Class *class) {
    if (class->in_jdk || !phase_backtracks()) return;
    const Frame *frame = thread_top(thread);
    while (frame > thread->frames && frame->method->owner->name == SYMBOL(UNSAFE)) frame--;
    const Class *caller = frame->method->owner;
    if (!caller->in_jdk || caller->name == SYMBOL("sun/misc/Unsafe")) action_learn_fact(FACT_NO_HOISTING);
}

// A hoisted initialiser would miss a change to a string or a box, or to the array behind one once the program has it.
static void note_use_of_constant(const Thread *thread, Location location, bool writes) {
    if (!vm.is_checking || !(class_of(location.object)->traits & TRAIT_HOLDS_CONSTANTS)) return;
    Ref value = type_is_reference(location.type) ? get_reference(location.object, location.offset) : 0;
    if (!writes && !(value && class_is_array(class_of(value)))) return;
    if (is_for_program(thread, is_unsafe)) action_learn_fact(FACT_NO_HOISTING);
}

// Finds the range that the object and offset at `slot` name. Stops the run unless it suits the location's type.
static bool locate(Call *call, unsigned slot, size_t size, bool writes, Location *location) {
    Ref base = argument_reference(call, slot);
    int64_t offset = argument_long(call, slot + 1), first = HEADER_SIZE;
    bool is_reference = type_is_reference(location->type);
    if (!base && !is_reference) {
        return native_memory_locate(call->thread, (uint64_t)offset, size, &location->object, &location->offset);
    }
    if (base && offset > 0 && offset & STATIC_FIELD_BIT && class_of(base) == CLASS("java/lang/Class")) {
        note_look_at_class(call->thread, class_of_mirror(base));
        base = class_of_mirror(base)->statics;
        offset -= STATIC_FIELD_BIT;
        first = STATICS_START;
    } else if (base && class_is_array(class_of(base))) {
        first = ARRAY_DATA;
    }
    location->object = base;
    location->offset = (uint32_t)offset;
    if (!base || offset < first || size > object_size(base) || (uint64_t)offset > object_size(base) - size ||
        !range_suits(base, location->offset, size, is_reference, writes)) {
        return refuse(call->thread, "access outside the object or of the wrong kind");
    }
    note_use_of_constant(call->thread, *location, writes);
    return true;
}

// The declared type of a reference cell, or NULL if that did not complete.
static const Class *cell_type(Thread *thread, Location location) {
    static Map known;
    const Class *class = class_of(location.object);
    if (class_is_array(class)) return class->element;
    unsigned is_static = header_of(location.object)->flags & OBJECT_STATICS ? ACC_STATIC : 0;
    uint64_t key = (uint64_t)handle_of(class) << 32 | location.offset | !!is_static;
    const Class *type = handle_target((Handle)map_get(&known, key));
    if (type) return type;
    while (!is_static && class->super->layout.size > location.offset) class = class->super;
    const Field *field = class->fields;
    while (field->offset != location.offset || (field->access & ACC_STATIC) != is_static) field++;
    type = loader_resolve_type(thread, class, field->descriptor);
    if (type && !class->is_dynamic && !type->is_dynamic) *map_slot(&known, key) = handle_of(type);
    return type;
}

// Verified code takes a cell's declared class on trust, and would reach past the end of any other object.
static bool admits(Thread *thread, Location location, Ref value) {
    const Class *type = cell_type(thread, location);
    return type && (class_is_interface(type) || object_is_instance(value, type) ||
                    refuse(thread, "store of an object of the wrong class"));
}

// What a write stores is its last argument.
static bool prepare(Call *call, char type, unsigned mode, Location *location) {
    location->type = type;
    Ref stored = type_is_reference(type) && mode & ACCESS_WRITE
                     ? argument_reference(call, call->method->argument_slots - 1U)
                     : 0;
    return locate(call, BASE, type_size(type), mode & ACCESS_WRITE, location) &&
           (!stored || admits(call->thread, *location, stored));
}

static bool pass_gate(const Call *call, Location location, unsigned mode) {
    return access_begin(call->thread, location.object, location.offset, type_size(location.type), mode);
}

// Unsafe's weaker modes are methods that call the volatile one, so the outermost says what was asked for.
static MemoryOrder order_asked_for(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (!action_has_threads() || frame->flags & FRAME_SECTION) return ORDER_VOLATILE;
    const Class *unsafe = CLASS(UNSAFE);
    if (frame->method->owner != unsafe) return ORDER_VOLATILE;
    while (frame > thread->frames && frame[-1].method->owner == unsafe) frame--;
    return order_of_name(frame->method->name);
}

static Access access_at(Location location, MemoryOrder order) {
    return (Access){{location.object, location.offset}, location.type, order};
}

static Slot load(Location location) { return access_load(location.object, location.offset, location.type); }
static void store(Location location, Slot value) {
    access_store(location.object, location.offset, location.type, value);
}
static char value_type(const Call *call) { return call->method->descriptor[AFTER_LOCATION]; }

static NativeStatus read_modules(Call *call, const uint8_t *bytes, char type) {
    memcpy(&call->result, bytes, type_size(type));
    if (type == 'B') return return_int(call, (int8_t)call->result);
    return type == 'S' ? return_int(call, (int16_t)call->result) : NATIVE_DONE;
}

static NativeStatus get(Call *call, MemoryOrder order) {
    char type = call->method->descriptor[AFTER_LOCATION + 1];
    if (!argument_reference(call, BASE) && !type_is_reference(type)) {
        const uint8_t *bytes = native_memory_in_modules(call->arguments[OFFSET_ARGUMENT], type_size(type));
        if (bytes) return read_modules(call, bytes, type);
    }
    Location location;
    return completed(prepare(call, type, ACCESS_READ, &location) && pass_gate(call, location, order_mode(order)) &&
                     access_read(call->thread, access_at(location, order), &call->result));
}

static NativeStatus put(Call *call, MemoryOrder order) {
    Location location;
    return completed(prepare(call, value_type(call), ACCESS_WRITE, &location) &&
                     pass_gate(call, location, order_mode(order) | ACCESS_WRITE) &&
                     access_write(call->thread, access_at(location, order), call->arguments[VALUE]));
}

static NativeStatus get_plain(Call *call) { return get(call, ORDER_PLAIN); }
static NativeStatus get_volatile(Call *call) { return get(call, order_asked_for(call->thread)); }
static NativeStatus put_plain(Call *call) { return put(call, ORDER_PLAIN); }
static NativeStatus put_volatile(Call *call) { return put(call, order_asked_for(call->thread)); }

static NativeStatus compare_and_exchange(Call *call) {
    Location location;
    if (!prepare(call, value_type(call), ACCESS_WRITE, &location)) return NATIVE_PENDING;
    MemoryOrder order = order_asked_for(call->thread);
    if (gate.turn.is_reduced && load(location) == call->arguments[VALUE])
        action_offer_retry(call->thread, location.object, location.offset, order_mode(order));
    if (!pass_gate(call, location, ACCESS_WRITE | ACCESS_UPDATES | order_mode(order)) ||
        !access_update(call->thread, access_at(location, order), &call->arguments[VALUE], &call->result))
        return NATIVE_PENDING;
    if (call->result == call->arguments[VALUE]) store(location, call->arguments[VALUE + type_slots(location.type)]);
    return NATIVE_DONE;
}

static NativeStatus compare_and_set(Call *call) {
    return compare_and_exchange(call) ? return_int(call, call->result == call->arguments[VALUE]) : NATIVE_PENDING;
}

// Policy: these loops over compareAndSet take effect at their one success, and a failed round changes nothing.
static NativeStatus get_and_update(Call *call, bool adds) {
    if (!vm.policies) return NATIVE_DECLINED;
    Location location;
    MemoryOrder order = order_asked_for(call->thread);
    unsigned mode = ACCESS_WRITE | ACCESS_UPDATES | order_mode(order);
    if (!prepare(call, value_type(call), ACCESS_WRITE, &location) ||
        !(adds ? action_begin_addition(call->thread, location.object, location.offset, location.type, mode)
               : pass_gate(call, location, mode)) ||
        !access_update(call->thread, access_at(location, order), NULL, &call->result))
        return NATIVE_PENDING;
    store(location, call->arguments[VALUE] + (adds ? call->result : 0));
    return NATIVE_DONE;
}

static NativeStatus get_and_add(Call *call) { return get_and_update(call, true); }
static NativeStatus get_and_set(Call *call) { return get_and_update(call, false); }

static NativeStatus load_fence(Call *call) { return completed(edge_fence(call->thread, ORDER_ACQUIRE)); }
static NativeStatus store_fence(Call *call) { return completed(edge_fence(call->thread, ORDER_RELEASE)); }
static NativeStatus full_fence(Call *call) { return completed(edge_fence(call->thread, ORDER_VOLATILE)); }

static NativeStatus allocate_memory(Call *call) {
    return return_long(call, (int64_t)native_memory_allocate(call->arguments[1]));
}

static NativeStatus free_memory(Call *call) {
    native_memory_free(call->arguments[1]);
    return NATIVE_DONE;
}

static NativeStatus reallocate_memory(Call *call) {
    Ref old = 0, fresh = 0;
    uint32_t offset = 0;
    size_t size = call->arguments[3];
    if (!native_memory_locate(call->thread, call->arguments[1], 0, &old, &offset)) return NATIVE_PENDING;
    call->result = native_memory_allocate(size);
    if (!call->result || !native_memory_locate(call->thread, call->result, size, &fresh, &offset)) return NATIVE_DONE;
    set_bytes(fresh, ARRAY_DATA, array_data(old), size < (size_t)array_length(old) ? size : (size_t)array_length(old));
    return free_memory(call);
}

static bool locate_bytes(Call *call, unsigned slot, size_t size, bool writes, Location *location) {
    location->type = 'B';
    return locate(call, slot, size, writes, location);
}

static NativeStatus set_memory(Call *call) {
    size_t size = call->arguments[4];
    Location to;
    if (!locate_bytes(call, BASE, size, true, &to) ||
        !access_begin_range(call->thread, to.object, to.offset, size, ACCESS_WRITE)) {
        return NATIVE_PENDING;
    }
    for (uint32_t i = 0; i < size; i++) access_store(to.object, to.offset + i, 'B', call->arguments[6]);
    return NATIVE_DONE;
}

static NativeStatus copy_memory(Call *call) {
    size_t size = call->arguments[7];
    Location from, to;
    if (!locate_bytes(call, 4, size, true, &to)) return NATIVE_PENDING;
    const uint8_t *bytes = argument_reference(call, BASE) ? NULL : native_memory_in_modules(call->arguments[2], size);
    if (bytes) {
        if (!access_begin_range(call->thread, to.object, to.offset, size, ACCESS_WRITE)) return NATIVE_PENDING;
        set_bytes(to.object, to.offset, bytes, size);
        return NATIVE_DONE;
    }
    if (!locate_bytes(call, BASE, size, false, &from)) return NATIVE_PENDING;
    unsigned unit = (from.offset | to.offset | size) % 8 == 0 ? 8 : (from.offset | to.offset | size) % 4 == 0 ? 4 : 1;
    return completed(
        access_copy(call->thread, from.object, from.offset, to.object, to.offset, (uint32_t)(size / unit), unit));
}

static NativeStatus copy_swap_memory(Call *call) {
    Location to;
    if (!copy_memory(call) || !locate_bytes(call, 4, call->arguments[7], true, &to)) return NATIVE_PENDING;
    uint32_t unit = (uint32_t)call->arguments[9];
    char type = unit == 2 ? 'C' : unit == 4 ? 'I' : 'J';
    for (uint32_t at = to.offset; at < to.offset + call->arguments[7]; at += unit) {
        access_store(to.object, at, type, __builtin_bswap64(access_load(to.object, at, type)) >> (64 - 8 * unit));
    }
    return NATIVE_DONE;
}

// Reflection, handles and Unsafe all reach a field by its offset.
int64_t unsafe_field_offset(const Field *field) {
    if (phase_is_analysis() && field->descriptor == SYMBOL("Ljava/util/concurrent/locks/ReentrantLock;") &&
        text_starts_with(field->owner->name, "java/util/concurrent/"))
        action_learn_fact(FACT_PRIVATE_LOCKS);
    return field->offset | (field->access & ACC_STATIC ? STATIC_FIELD_BIT : 0);
}

static NativeStatus named_field_offset(Call *call, Ref mirror, Ref name) {
    const Field *field = class_declared_field(class_of_mirror(mirror), string_to_symbol(name), NULL);
    if (!field) return completed(throw_new(call->thread, "java/lang/InternalError", "%s", string_to_symbol(name)));
    return return_long(call, unsafe_field_offset(field));
}

static NativeStatus field_offset_by_name(Call *call) {
    return named_field_offset(call, argument_reference(call, 1), argument_reference(call, 2));
}

static NativeStatus field_base(Call *call) {
    return return_reference(call,
                            get_reference(argument_reference(call, 1), OFFSET("java/lang/reflect/Field", "clazz")));
}

static NativeStatus field_offset(Call *call) {
    Ref field = argument_reference(call, 1);
    return named_field_offset(call, get_reference(field, OFFSET("java/lang/reflect/Field", "clazz")),
                              get_reference(field, OFFSET("java/lang/reflect/Field", "name")));
}

static Class *class_argument(const Call *call) { return class_of_mirror(argument_reference(call, 1)); }

static NativeStatus array_base(Call *call) { return return_int(call, ARRAY_DATA); }
static NativeStatus array_scale(Call *call) { return return_int(call, 1 << class_argument(call)->element_shift); }
static NativeStatus initialise(Call *call) { return completed(class_initialise(call->thread, class_argument(call))); }

static NativeStatus needs_initialising(Call *call) {
    note_look_at_class(call->thread, class_argument(call));
    return return_int(call, !class_is_ready(class_argument(call)));
}

static NativeStatus allocate_instance(Call *call) {
    if (!argument_reference(call, 1)) return completed(throw_null_pointer(call->thread));
    Class *class = class_argument(call);
    if (class->access & (ACC_ABSTRACT | ACC_INTERFACE) || class == CLASS("java/lang/Class")) {
        return completed(throw_new(call->thread, "java/lang/InstantiationException", "%s", class_java_name(class)));
    }
    return initialise(call) ? return_reference(call, object_new(class)) : NATIVE_PENDING;
}

static NativeStatus throw_exception(Call *call) {
    Ref throwable = argument_reference(call, 1);
    return completed(throwable ? throw_object(call->thread, throwable) : throw_null_pointer(call->thread));
}

// A thread's permit is in no cell, so this one stands for it.
static Touch permit_of(Ref object, unsigned mode) {
    return (Touch){object, OFFSET("java/lang/Thread", "vm$thread"), mode};
}

static NativeStatus park(Call *call) {
    Thread *thread = call->thread;
    int64_t time = argument_long(call, 2);
    bool is_absolute = argument_int(call, 1), is_timed = is_absolute || time != 0;
    if (is_absolute)
        time = time > INT64_MAX / 1000000 ? INT64_MAX : clock_until(thread, (time < 0 ? 0 : time) * 1000000);
    NativeStatus early = is_timed && time <= 0 ? NATIVE_DECLINED : park_unless_early(thread, time);
    if (early != NATIVE_DECLINED) return early;
    Guard permit = {GUARD_PERMIT, .interruptible = true, .timed = is_timed, .nanoseconds = time < 0 ? 0 : time};
    Awaited outcome =
        action_begin(thread, &(Action){ACTION_PARK, VISIBLE_UNLESS_FUSED,
                                       TOUCHING(permit_of(thread->state.object, ACCESS_WRITE | ACCESS_UNLEARNED),
                                                interrupt_flag_of(thread, ACCESS_READ)),
                                       permit});
    if (outcome == AWAIT_READY) thread->state.has_permit = false;
    if (outcome != AWAIT_PENDING) park_note_return(thread);
    return completed(outcome != AWAIT_PENDING);
}

static NativeStatus unpark(Call *call) {
    Thread *thread = call->thread;
    Ref object = argument_reference(call, 1);
    bool is_thread = object_is_instance(object, CLASS("java/lang/Thread"));
    // It conflicts with the target's start. The JDK itself unparks only threads that have asked for it.
    bool may_be_early = is_thread && thread->state.depth > 1 && !thread_top(thread)[-1].method->owner->in_jdk;
    Touch touches[] = {permit_of(object, ACCESS_WRITE | ACCESS_UNLEARNED), permit_of(object, ACCESS_UNPROTECTED)};
    if (!action_begin(thread, &(Action){ACTION_UNPARK, VISIBLE_UNLESS_FUSED, touches, is_thread + may_be_early}))
        return NATIVE_PENDING;
    Thread *target = is_thread ? thread_of_object(object) : NULL;
    if (is_thread && vm.reductions) action_single_out(thread_ever_of_object(object));
    if (!target) return NATIVE_DONE;
    thread_log(target);
    target->state.has_permit = true;
    return NATIVE_DONE;
}

#define ACCESSORS(type)                                                                                             \
    {UNSAFE, "get" type "(Ljava/lang/Object;J", get_plain}, {UNSAFE, "put" type "(Ljava/lang/Object;J", put_plain}, \
        {UNSAFE, "get" type "Volatile", get_volatile}, {                                                            \
        UNSAFE, "put" type "Volatile", put_volatile                                                                 \
    }
#define ATOMICS(type)                                                                                             \
    {UNSAFE, "compareAndSet" type, compare_and_set}, {UNSAFE, "compareAndExchange" type, compare_and_exchange}, { \
        UNSAFE, "getAndSet" type, get_and_set                                                                     \
    }

const NativeEntry unsafe_natives[] = {
    ACCESSORS("Boolean"),
    ACCESSORS("Byte"),
    ACCESSORS("Char"),
    ACCESSORS("Short"),
    ACCESSORS("Int"),
    ACCESSORS("Long"),
    ACCESSORS("Float"),
    ACCESSORS("Double"),
    ACCESSORS("Reference"),
    ATOMICS("Int"),
    ATOMICS("Long"),
    ATOMICS("Reference"),
    {UNSAFE, "getAndAddInt", get_and_add},
    {UNSAFE, "getAndAddLong", get_and_add},
    {UNSAFE, "loadFence", load_fence},
    {UNSAFE, "storeFence", store_fence},
    {UNSAFE, "fullFence", full_fence},
    {UNSAFE, "allocateMemory0", allocate_memory},
    {UNSAFE, "reallocateMemory0", reallocate_memory},
    {UNSAFE, "freeMemory0", free_memory},
    {UNSAFE, "setMemory0", set_memory},
    {UNSAFE, "copyMemory0", copy_memory},
    {UNSAFE, "copySwapMemory0", copy_swap_memory},
    {UNSAFE, "objectFieldOffset0", field_offset},
    {UNSAFE, "objectFieldOffset1", field_offset_by_name},
    {UNSAFE, "staticFieldOffset0", field_offset},
    {UNSAFE, "staticFieldBase0", field_base},
    {UNSAFE, "arrayBaseOffset0", array_base},
    {UNSAFE, "arrayIndexScale0", array_scale},
    {UNSAFE, "shouldBeInitialized0", needs_initialising},
    {UNSAFE, "ensureClassInitialized0", initialise},
    {UNSAFE, "allocateInstance", allocate_instance},
    {UNSAFE, "throwException", throw_exception},
    {UNSAFE, "park", park},
    {UNSAFE, "unpark", unpark},
    // No thread need be stopped to close a shared arena: an access to freed memory ends the run by itself.
    {"jdk/internal/misc/ScopedMemoryAccess", "closeScope0", native_one},
    {"java/util/concurrent/atomic/AtomicLong", "VMSupportsCS8", native_one},
    {0},
};
