#include "runtime/memory/access.h"

bool access_begin_range(Thread *thread, Ref object, uint32_t offset, size_t size, unsigned mode) {
    if (UNLIKELY(vm.shadows) && size && !(mode & ACCESS_WRITE)) vm.shadows->peek(object);
    Touch range = {object, offset, mode, (uint32_t)size};
    return !access_needs_gate(object) ||
           action_begin(thread, &(Action){ACTION_BULK_ACCESS, .touches = &range, .touch_count = size != 0});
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

static void copy_at_once(Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, size_t size) {
    set_bytes(to, to_offset, heap + from + from_offset, size);
    if (!phase_backtracks() || !object_is_shared(to) || !type_is_reference(class_of(to)->element_type)) return;
    for (size_t at = 0; at < size; at += CELL_SIZE) object_note_store(to, get_reference(to, to_offset + (uint32_t)at));
}

// An element is read into `carried`, and written from there.
static bool copy_in_steps(Thread *thread, Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, uint32_t count,
                          unsigned size) {
    ThreadState *state = &thread->state;
    Midway *copy = &state->midway;
    copy->stage = STAGE_COPYING;
    bool backwards = from == to && from_offset < to_offset;
    for (; copy->count < 2 * count; copy->count++) {
        uint32_t distance = (backwards ? count - 1 - copy->count / 2 : copy->count / 2) * size;
        bool is_write = copy->count % 2;
        Ref object = is_write ? to : from;
        uint32_t offset = (is_write ? to_offset : from_offset) + distance;
        if (!access_begin(thread, object, offset, size, is_write ? ACCESS_WRITE : ACCESS_READ)) return false;
        if (action_opens_transition()) action_separate();
        bool is_reference = object_cell_kind(object, offset) & CELL_REFERENCE;
        if (is_write && is_reference)
            set_reference(to, offset, state->carried_reference);
        else if (is_write)
            set_primitive(to, offset, size, state->carried);
        if (!is_write) note_load(from + offset, type_of_size(size));
        state->carried_reference = !is_write && is_reference ? get_reference(from, offset) : 0;
        state->carried = !is_write && !is_reference ? heap_read(from + offset, size) : 0;
    }
    *copy = (Midway){STAGE_NONE};
    return true;
}

bool access_copy(Thread *thread, Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, uint32_t count,
                 unsigned size) {
    uint32_t bytes = count * size;
    Touch ranges[] = {{from, from_offset, ACCESS_READ, bytes}, {to, to_offset, ACCESS_WRITE, bytes}};
    if (thread->state.midway.stage == STAGE_COPYING ||
        !action_begin_at_once(thread, &(Action){ACTION_BULK_ACCESS, .touches = ranges, .touch_count = bytes ? 2 : 0})) {
        return copy_in_steps(thread, from, from_offset, to, to_offset, count, size);
    }
    copy_at_once(from, from_offset, to, to_offset, bytes);
    return true;
}
