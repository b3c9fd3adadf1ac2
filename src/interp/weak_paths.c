#include "interp/weak_paths.h"

#include "code/superinstructions.h"
#include "runtime/classes/initialise.h"
#include "runtime/memory/access.h"
#include "runtime/ordering/edges.h"
#include "runtime/ordering/finals.h"
#include "runtime/ordering/weak_access.h"
#include "shadow/step.h"

void weaken_handlers(const void **weakened, const void *const *direct, const void *weaken) {
#define SINGLE_PARTS(name, properties) [SUPERINSTRUCTION_##name] = {OP_##name, OP_##name},
#define PAIR_PARTS(first, second) [SUPERINSTRUCTION_##first##_THEN_##second] = {OP_##first, OP_##second},
    // An intrinsic touches nothing, and so passes for a move.
    static const uint8_t parts[SUPERINSTRUCTION_COUNT][2] = {OPCODES(SINGLE_PARTS) PAIRS(PAIR_PARTS)};
    _Static_assert(OP_MOVE == 0, "which is what an entry that is left out has");
    for (unsigned i = 0; i < SUPERINSTRUCTION_COUNT; i++) {
        bool is_plain = i != SUPERINSTRUCTION_NONE;
        for (unsigned part = 0; part < 2; part++)
            is_plain &= !is_memory_access(parts[i][part]) && !may_order(parts[i][part]);
        weakened[i] = is_plain ? direct[i] : weaken;
    }
}

static Access field_access(Ref object, const Field *field) {
    return (Access){{object, field->offset},
                    field->descriptor[0],
                    field->access & ACC_VOLATILE ? ORDER_VOLATILE : ORDER_PLAIN,
                    is_final_instance_field(field)};
}

// Its object is 0 if the instruction is going to throw.
static Access element_access(const Instruction *at, const Slot *registers) {
    Ref array = (Ref)registers[at->b], stored = at->op == OP_AASTORE ? (Ref)registers[at->a] : 0;
    uint32_t index = (uint32_t)registers[at->c];
    if (!array || index >= (uint32_t)array_length(array)) return (Access){0};
    const Class *class = class_of(array);
    if (stored && !class_is_subtype(class_of(stored), class->element)) return (Access){0};
    return (Access){{array, ARRAY_DATA + (index << class->element_shift)}, class->element_type};
}

// The handler would have made these part of the path's condition.
static void check_shadows(Thread *thread, const Instruction *at, const Slot *registers) {
    if (opcode_has(at->op, USES_FIELD)) shadow_check_null(thread, value_in(&registers[at->b]), BRANCH_CHECK);
    if (!opcode_has(at->op, USES_ELEMENT)) return;
    shadow_check_index(thread, at, registers);
    shadow_pin(thread, value_in(&registers[at->c]));
}

// A stale read or an overtaken write uses a relic in place of the variable.
static void use_relic(Thread *thread, Variable relic, char type) {
    Frame *frame = thread_top(thread);
    const Instruction *at = frame->at;
    Slot *value = &frame->registers[at->a];
    if (vm.shadows) check_shadows(thread, at, frame->registers);
    if (opcode_has(at->op, STORES_A)) {
        access_store(relic.object, relic.offset, type, *value);
        if (vm.shadows) shadow_store(relic.object + relic.offset, type, *shadow_register(value));
    } else {
        *value = access_load(relic.object, relic.offset, type);
        if (vm.shadows) *shadow_register(value) = shadow_load(relic.object + relic.offset, type);
    }
    frame->at++;
}

static bool access_weakly(Thread *thread, Access access, bool is_write) {
    const Frame *frame = thread_top(thread);
    Variable variable = access.variable, used;
    if (!variable.object || weak_access_is_idle(thread, variable.object, access.order)) return true;
    unsigned mode = order_mode(access.order) | (is_write ? ACCESS_WRITE : ACCESS_READ);
    if (!access_begin(thread, variable.object, variable.offset, type_size(access.type), mode) ||
        !(is_write ? weak_write(thread, access, frame->registers[frame->at->a], &used)
                   : weak_read(thread, access, &used)))
        return false;
    if (!same_variable(used, variable)) use_relic(thread, used, access.type);
    return same_variable(used, variable);
}

bool interpret_weakly(Thread *thread) {
    const Frame *frame = thread_top(thread);
    const Instruction *at = frame->at;
    bool is_write = opcode_has(at->op, STORES_A);
    if (opcode_has(at->op, NEEDS_LINKING)) return true;
    if (opcode_has(at->op, USES_FIELD))
        return access_weakly(thread, field_access((Ref)frame->registers[at->b], handle_target(at->x)), is_write);
    if (opcode_has(at->op, USES_ELEMENT)) return access_weakly(thread, element_access(at, frame->registers), is_write);
    if (opcode_has(at->op, USES_STATIC)) {
        const Field *field = handle_target(at->x);
        if (!class_is_ready(field->owner) && !class_initialise(thread, field->owner)) return false;
        // Until the class is ready, no other thread can reach its fields.
        if (!class_is_ready(field->owner)) return true;
        edge_use_class(thread, field->owner);
        return access_weakly(thread, field_access(field->owner->statics, field), is_write);
    }
    if (at->op == OP_CALL_STATIC) edge_use_class(thread, ((const Method *)handle_target(at->x))->owner);
    if (at->op == OP_NEW_OBJECT) edge_use_class(thread, handle_target(at->x));
    if (at->op == OP_RETURN_VOID && frame->method->name == SYMBOL("<init>")) finals_freeze(thread);
    return true;
}
