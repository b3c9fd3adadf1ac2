#include "infer/code/origins.h"

#include "base/text.h"
#include "infer/code/uses.h"

static bool is_stored_once(Use store, uint32_t made) {
    const Flow *flow = store.flow;
    const Instruction *first = flow->code->instructions;
    for (const Instruction *at = first; at < first + flow->code->instruction_count; at++)
        if (at != store.at && opcode_has_both(at->op, USES_FIELD | USES_STATIC, STORES_A) &&
            flow_may_hold(flow, flow_definitions(flow, at, at->a), made))
            return false;
    return !flow_can_repeat(flow, store.at, made);
}

// False if the value may be anything but null or a new object of that class.
static bool note_origin(Use store, const IdSet *definitions, Class **origin) {
    FOR_EACH_ID (id, definitions) {
        const Instruction *at = flow_instruction(store.flow, *id);
        if (at && at->op == OP_CONST) continue;
        bool is_new = at && opcode_has(at->op, USES_CLASS) && at->op != OP_CHECKCAST;
        Class *class = is_new ? class_made_by(store.flow->method, at) : NULL;
        if (!class || (*origin && *origin != class) || !is_stored_once(store, *id)) return false;
        *origin = class;
    }
    return true;
}

static Class *find_origin(const Field *field) {
    if (!type_is_reference(field->descriptor[0]) || !field->member || field->member->constant_value) return NULL;
    const Uses *stores = field_stores(field);
    Class *origin = NULL;
    VECTOR_EACH (store, stores->list)
        if (!note_origin(*store, flow_definitions(store->flow, store->at, store->at->a), &origin)) return NULL;
    return stores->is_open ? NULL : origin;
}

Class *field_origin(const Field *field) {
    static Map known; // with the lowest bit set
    uint64_t *slot = map_slot(&known, handle_of(field));
    if (!*slot) *slot = handle_of(find_origin(field)) | 1;
    return handle_target((Handle)*slot & ~1U);
}

static bool may_give_view(const Flow *flow, const Instruction *at) {
    const Method *callee = opcode_has(at->op, IS_CALL) ? callee_named_by(flow->method, at) : NULL;
    if (!callee || !(callee->access & ACC_STATIC)) return callee != NULL;
    if (callee->owner->in_jdk && text_has_word("of copyOf requireNonNull", callee->name)) return false;
    return strcspn(callee->descriptor, "L[") < strcspn(callee->descriptor, ")");
}

static bool stores_view(Use store) {
    const Code *code = store.flow->code;
    const IdSet *stored = flow_definitions(store.flow, store.at, store.at->a);
    for (uint32_t i = 0; i < code->instruction_count; i++)
        if (may_give_view(store.flow, code->instructions + i) && flow_may_hold(store.flow, stored, i)) return true;
    return false;
}

static bool find_view(const Field *field) {
    if (field->owner->in_jdk || !field->member) return false;
    VECTOR_EACH (store, field_stores(field)->list)
        if (stores_view(*store)) return true;
    return false;
}

bool field_may_hold_view(const Field *field) {
    enum { UNASKED, YES, NO };
    static Map answers;
    uint64_t *answer = map_slot(&answers, handle_of(field));
    if (*answer == UNASKED) *answer = find_view(field) ? YES : NO;
    return *answer == YES;
}
