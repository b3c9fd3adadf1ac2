#include "debug/variables.h"

#include "debug/activations.h"
#include "debug/object_starts.h"
#include "runtime/classes/scopes.h"

enum { VARIABLE_ENTRY_SIZE = 10 };

// By the LocalVariableTable, or else as a parameter.
static bool is_declared_reference(const Method *method, uint32_t slot, uint32_t position) {
    const Attributes attributes = method->member->code->attributes;
    for (const Attribute *table = attributes.items; table != attributes.items + attributes.count; table++) {
        if (table->name != SYMBOL("LocalVariableTable")) continue;
        for (const uint8_t *entry = table->data + 2; entry < table->data + table->length;
             entry += VARIABLE_ENTRY_SIZE) {
            if (read_u16(entry + 8) == slot && position - read_u16(entry) < read_u16(entry + 2))
                return type_is_reference(method->owner->file->constants[read_u16(entry + 6)].text[0]);
        }
    }
    uint32_t next = !(method->access & ACC_STATIC);
    if (slot < next) return true;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        if (next == slot) return type_is_reference(*type);
        next += type_slots(*type);
    }
    return false;
}

bool variable_read(const Thread *thread, uint32_t depth, uint32_t slot, char type, Slot *value) {
    if (depth > thread->state.depth) { // a native's arguments are in its caller's registers
        const Frame *caller = thread_top(thread);
        if (caller->at->a + slot >= caller->method->code->register_count) return false;
        *value = caller->registers[caller->at->a + slot];
    } else {
        const Frame *frame = &thread->frames[depth - 1];
        if (slot >= frame->method->member->code->max_locals) return false;
        if (type_is_reference(type) && !map_has_register(code_reference_map(frame->method->code, frame->at), slot) &&
            !is_declared_reference(frame->method, slot, position_to_show(thread, depth))) {
            return false;
        }
        *value = frame->registers[slot];
    }
    // A class file's table of variables is not verified.
    if (type_is_reference(type) && !is_object_start(*value)) *value = 0;
    return true;
}

typedef struct {
    Ref object;
    Slot *variable;
} IdleVariable;

static VECTOR(IdleVariable) idle;
static size_t next_idle;
static VECTOR(const Slot *) roots; // of one frame

static void note_root(Slot *slot) { VECTOR_PUSH(roots, slot); }

static bool is_root(const Slot *slot) {
    VECTOR_EACH (root, roots) {
        if (*root == slot) return true;
    }
    return false;
}

static void find_idle_variables(const Thread *thread, const Frame *frame, Ref floor) {
    if (frame->method->is_hidden) return;
    roots.count = 0;
    frame_each_root(thread, frame, note_root);
    const uint32_t *live = code_live_map(frame->method->code, frame->at);
    for (uint32_t slot = 0; slot < frame->method->member->code->max_locals; slot++) {
        Slot *variable = &frame->registers[slot];
        if (*variable < floor || map_has_register(live, slot) || is_root(variable)) continue;
        if (is_declared_reference(frame->method, slot, frame_position(frame)) && is_object_start(*variable))
            VECTOR_PUSH(idle, (IdleVariable){(Ref)*variable, variable});
    }
}

static int by_address(const void *one, const void *other) {
    Ref first = ((const IdleVariable *)one)->object, second = ((const IdleVariable *)other)->object;
    return (first > second) - (first < second);
}

void variables_begin_collection(Ref floor, void (*keep)(Ref object)) {
    idle.count = next_idle = 0;
    object_starts_forget(floor);
    FOR_EACH_LIVE (index) {
        const Thread *thread = vm.threads[index];
        for (uint32_t i = 0; i < thread->state.depth; i++) find_idle_variables(thread, &thread->frames[i], floor);
    }
    object_starts_forget(MOVABLE_START);
    if (idle.count) qsort(idle.items, idle.count, sizeof *idle.items, by_address);
    // Until the root, the run depends on where objects lie, so none may be kept that the search did not keep.
    bool may_keep = phase_backtracks() && (!vm.is_checking || vm.fixed_top != HEAP_END);
    VECTOR_EACH (variable, idle) {
        if (may_keep) keep(variable->object);
        *variable->variable = 0;
    }
}

void variables_follow_move(Ref from, Ref to) {
    for (; next_idle < idle.count && idle.items[next_idle].object <= from; next_idle++) {
        if (idle.items[next_idle].object == from) *idle.items[next_idle].variable = to;
    }
}
