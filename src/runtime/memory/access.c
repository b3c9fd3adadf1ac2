#include "runtime/memory/access.h"

#include "runtime/ordering/edges.h"

bool access_begin_range(Thread *thread, Ref object, uint32_t offset, size_t size, unsigned mode) {
    if (UNLIKELY(vm.shadows) && size && !(mode & ACCESS_WRITE)) vm.shadows->peek(object);
    Touch range = {object, offset, mode, (uint32_t)size};
    if (access_needs_gate(object) &&
        !action_begin(thread, &(Action){ACTION_BULK_ACCESS, .touches = &range, .touch_count = size != 0}))
        return false;
    (mode & ACCESS_WRITE ? weak_write_range : weak_read_range)(thread, object, offset, size);
    return true;
}

Slot access_load(Ref object, uint32_t offset, char type) {
    const uint8_t *at = heap + note_load(object + offset, type);
    switch (type) {
    case 'Z': return *at != 0;
    case 'B': return (uint32_t)(int8_t)*at;
    case 'C': return heap_read(object + offset, 2);
    case 'S': return (uint32_t)(int16_t)heap_read(object + offset, 2);
    case 'J':
    case 'D': return heap_read(object + offset, 8);
    default: return heap_read(object + offset, 4);
    }
}

void access_store(Ref object, uint32_t offset, char type, Slot value) {
    if (type_is_reference(type))
        set_reference(object, offset, (Ref)value);
    else
        set_primitive(object, offset, type_size(type), type == 'Z' ? value & 1 : value);
}

static bool must_weaken(Thread *thread, Access *access) {
    Variable variable = access->variable;
    if (!memory_is_weak()) return false;
    if (header_of(variable.object)->flags & OBJECT_STATICS) edge_use_class(thread, class_of(variable.object));
    if (weak_access_is_idle(thread, variable.object, access->order)) return false;
    access->is_final = is_final_instance_field(field_at(variable.object, variable.offset));
    return true;
}

bool access_read(Thread *thread, Access access, Slot *value) {
    Variable source = access.variable;
    if (must_weaken(thread, &access) && !weak_read(thread, access, &source)) return false;
    *value = access_load(source.object, source.offset, access.type);
    return true;
}

bool access_write(Thread *thread, Access access, Slot value) {
    Variable target = access.variable;
    if (must_weaken(thread, &access) && !weak_write(thread, access, value, &target)) return false;
    access_store(target.object, target.offset, access.type, value);
    return true;
}

bool access_update(Thread *thread, Access access, const Slot *expected, Slot *old) {
    Variable source = access.variable;
    if (must_weaken(thread, &access) && !weak_update(thread, access, expected, &source)) return false;
    *old = access_load(source.object, source.offset, access.type);
    return true;
}

// Whether each piece of a copy is an access of its own to the memory model.
static bool has_weak_pieces(Ref object, unsigned size) {
    const Class *class = class_of(object);
    bool is_natural = class_is_array(class) && size == 1U << class->element_shift;
    return memory_is_weak() && (is_natural || vm.revision >= REVISION_THOROUGH) && weak_variables_in(object);
}

// Puts in `*piece` where the copy is to read or write instead. False if the transition ended.
static bool weaken_piece(Thread *thread, unsigned size, bool is_write, Variable *piece) {
    if (!has_weak_pieces(piece->object, size)) {
        if (is_write) weak_write_range(thread, piece->object, piece->offset, size);
        return true;
    }
    Access access = access_of_piece(*piece, size);
    return is_write ? weak_write(thread, access, thread->state.carried | thread->state.carried_reference, piece)
                    : weak_read(thread, access, piece);
}

static void copy_at_once(Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, size_t size) {
    set_bytes(to, to_offset, heap + from + from_offset, size);
    if (!phase_backtracks() || !object_is_shared(to) || !type_is_reference(class_of(to)->element_type)) return;
    for (size_t at = 0; at < size; at += CELL_SIZE) object_note_store(to, get_reference(to, to_offset + (uint32_t)at));
}

// A piece is read into `carried`, and written from there. With `by_fields`, the elements are bytes, and a piece is the
// whole field that begins at one.
static bool copy_in_steps(Thread *thread, Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, uint32_t count,
                          unsigned element_size, bool by_fields) {
    ThreadState *state = &thread->state;
    Midway *copy = &state->midway;
    copy->stage = STAGE_COPYING;
    bool backwards = from == to && from_offset < to_offset;
    for (; copy->count < 2 * count; copy->count++) {
        uint32_t distance = (backwards ? count - 1 - copy->count / 2 : copy->count / 2) * element_size;
        unsigned size = by_fields ? size_of_variable((Variable){from, from_offset + distance}) : element_size;
        bool is_write = copy->count % 2;
        Ref object = is_write ? to : from;
        uint32_t offset = (is_write ? to_offset : from_offset) + distance;
        if (!access_begin(thread, object, offset, size, is_write ? ACCESS_WRITE : ACCESS_READ)) return false;
        bool is_reference = object_cell_kind(object, offset) & CELL_REFERENCE;
        Variable used = {object, offset};
        if (!weaken_piece(thread, size, is_write, &used)) return false;
        if (action_opens_transition()) action_separate();
        if (is_write && is_reference)
            set_reference(used.object, used.offset, state->carried_reference);
        else if (is_write)
            set_primitive(used.object, used.offset, size, state->carried);
        if (!is_write) note_load(used.object + used.offset, type_of_size(size));
        state->carried_reference = !is_write && is_reference ? get_reference(used.object, used.offset) : 0;
        state->carried = !is_write && !is_reference ? heap_read(used.object + used.offset, size) : 0;
        if (by_fields && is_write) copy->count += 2 * (size - 1);
    }
    *copy = (Midway){STAGE_NONE};
    return true;
}

bool access_copy(Thread *thread, Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, uint32_t count,
                 unsigned size) {
    uint32_t bytes = count * size;
    Touch ranges[] = {{from, from_offset, ACCESS_READ, bytes}, {to, to_offset, ACCESS_WRITE, bytes}};
    if (thread->state.midway.stage == STAGE_COPYING || has_weak_pieces(from, size) || has_weak_pieces(to, size) ||
        !action_begin_at_once(thread, &(Action){ACTION_BULK_ACCESS, .touches = ranges, .touch_count = bytes ? 2 : 0})) {
        return copy_in_steps(thread, from, from_offset, to, to_offset, count, size, false);
    }
    weak_write_range(thread, to, to_offset, bytes);
    copy_at_once(from, from_offset, to, to_offset, bytes);
    return true;
}

bool access_copy_fields(Thread *thread, Ref from, Ref to) {
    uint32_t bytes = class_of(from)->layout.size - HEADER_SIZE;
    // Not `memory_is_weak`, which may change while the copy is under way.
    bool by_fields = vm.facts & FACT_WEAK_MEMORY && vm.revision >= REVISION_THOROUGH &&
                     (weak_variables_in(from) || weak_variables_in(to));
    return by_fields ? copy_in_steps(thread, from, HEADER_SIZE, to, HEADER_SIZE, bytes, 1, true)
                     : access_copy(thread, from, HEADER_SIZE, to, HEADER_SIZE, bytes / CELL_SIZE, CELL_SIZE);
}
