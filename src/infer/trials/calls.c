#include "infer/trials/calls.h"

#include "base/hash.h"
#include "base/map.h"
#include "code/bytecodes.h"
#include "infer/trials/guest.h"
#include "runtime/native.h"

enum { NAMING_CALLERS = 3, MOST_HASHED_ITEMS = 16, MOST_HASHED_LETTERS = 64 };

uint64_t call_name(const Thread *thread, uint32_t depth) {
    static Map counts;
    uint64_t site = thread->frames[depth - 1].method->id;
    for (uint32_t i = 2; i <= NAMING_CALLERS + 1 && i <= depth; i++) {
        const Frame *caller = &thread->frames[depth - i];
        // The name of a hidden class depends on which were made before it.
        if (!caller->method->owner->is_hidden) site = hash_word(site) + caller->method->id + frame_position(caller);
    }
    return hash_pair(site, (*map_slot(&counts, site | 1))++) | 1;
}

static uint64_t shape_of(char type, Slot value) {
    if (type_is_reference(type)) return (Ref)value ? class_of((Ref)value)->id : 0;
    return (value != 0) + (value >> (8 * type_size(type) - 1) & 1);
}

static uint64_t value_of(char type, Slot value) {
    if (!type_is_reference(type) || !(Ref)value) return value;
    Ref object = (Ref)value;
    const Class *class = class_of(object);
    uint64_t hash = class->id;
    if (class == CLASS("java/lang/String")) {
        for (int32_t i = 0; i < string_length(object) && i < MOST_HASHED_LETTERS; i++)
            hash = hash_pair(hash, string_char_at(object, i));
    } else if (class == CLASS("[Ljava/lang/String;")) {
        for (int32_t i = 0; i < array_length(object) && i < MOST_HASHED_ITEMS; i++)
            hash = hash_pair(hash, value_of('L', array_reference(object, i)));
    } else if (class_is_array(class)) {
        hash += (uint64_t)array_length(object);
    } else if (class->in_jdk || class->access & ACC_ENUM) {
        for (uint32_t at = HEADER_SIZE; at < class->layout.size; at += CELL_SIZE)
            if (object_cell_kind(object, at) == CELL_DATA) hash = hash_pair(hash, *cell_at(object + at));
    }
    return hash;
}

static uint64_t hash_arguments(const Frame *frame, uint64_t (*hash_one)(char type, Slot value)) {
    const Slot *slot = frame->registers + !(frame->method->access & ACC_STATIC);
    uint64_t hash = frame->method->id;
    for (const char *type = frame->method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        hash = hash_pair(hash, hash_one(*type, *slot));
        slot += type_slots(*type);
    }
    return hash;
}

uint64_t call_shape(const Frame *frame) {
    const Class *owner = frame->method->owner;
    uint64_t hash = hash_arguments(frame, shape_of);
    for (uint16_t i = 0; !(frame->method->access & ACC_STATIC) && i < owner->field_count; i++) {
        const Field *field = &owner->fields[i];
        char type = field->descriptor[0];
        if (!(field->access & ACC_STATIC))
            hash =
                hash_pair(hash, shape_of(type, heap_read((Ref)frame->registers[0] + field->offset, type_size(type))));
    }
    return hash;
}

uint64_t call_values(const Frame *frame) { return hash_arguments(frame, value_of); }

Ref call_operands(const Frame *frame) {
    const Method *method = frame->method;
    int32_t count = 1;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) count++;
    Ref operands = array_new(CLASS("[Ljava/lang/Object;"), count);
    const Slot *slot = frame->registers;
    if (!(method->access & ACC_STATIC)) set_element(operands, 0, (Ref)*slot++);
    count = 1;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        set_element(operands, count++, guest_box(*type, *slot));
        slot += type_slots(*type);
    }
    return operands;
}

// Whether the instruction can break an invariant of the class without calling a method that keeps them.
static bool reaches_into(const Class *class, const ClassFile *file, Operation operation) {
    if (operation.opcode < BC_GETFIELD || operation.opcode > BC_INVOKEINTERFACE) return false;
    MemberReference member = class_file_member(file, operation.index);
    if (operation.opcode <= BC_PUTFIELD)
        return class_declared_field(class, member.name, member.descriptor) &&
               (operation.opcode == BC_PUTFIELD || member.descriptor[0] == '[');
    const Method *callee = class_declared_method(class, member.name, member.descriptor);
    if (!callee || member.class_name != class->name || callee->name[0] == '<') return false;
    return callee->access & ACC_STATIC
               ? callee->access & (ACC_PRIVATE | ACC_SYNTHETIC) && strstr(callee->descriptor, class_descriptor(class))
               : callee->access & ACC_PRIVATE;
}

static bool may_unsettle(const Method *method, Ref object, const Class *class) {
    static Map known;
    if (method->owner->in_jdk || !method->member || !method->member->code) return false;
    if (!(method->access & ACC_STATIC) && object_is_instance(object, method->owner)) return true;
    uint64_t *answer = map_slot(&known, (uint64_t)handle_of(method) << 32 | handle_of(class));
    const Bytecode *code = method->member->code;
    for (uint32_t position = 0; !*answer; position = operation_at(code, position).next) {
        if (position >= code->length) return *answer = 1, false;
        if (reaches_into(class, method->owner->file, operation_at(code, position))) *answer = 2;
    }
    return *answer == 2;
}

bool call_finds_receiver_settled(const Thread *thread) {
    const Frame *entered = thread_top(thread);
    FOR_EACH_LIVE (index) {
        const Thread *other = vm.threads[index];
        for (const Frame *frame = other->frames; frame < other->frames + other->state.depth; frame++)
            if (frame != entered && may_unsettle(frame->method, (Ref)entered->registers[0], entered->method->owner))
                return false;
    }
    return true;
}
