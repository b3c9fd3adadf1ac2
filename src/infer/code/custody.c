// Who can assign a class's fields, reach its arrays and call its methods.
#include "infer/code/custody.h"

#include "base/text.h"
#include "infer/code/class_index.h"
#include "infer/code/hierarchy.h"
#include "infer/code/purity.h"
#include "infer/code/uses.h"
#include "runtime/classes/loader.h"

enum { DEEPEST_HELPER = 4 };

static bool are_all_inside(const Uses *uses, const Class *class) {
    VECTOR_EACH (use, uses->list)
        if (use->flow->method->owner != class) return false;
    return !uses->is_open;
}

bool is_field_guarded(const Field *field) {
    // A copy that serialisation makes has nothing in a transient field.
    bool is_lost = field->access & ACC_TRANSIENT && may_also_be(field->owner, CLASS("java/io/Serializable")) &&
                   !class_declared_method(field->owner, SYMBOL("writeReplace"), NULL);
    return !is_lost && are_all_inside(field_stores(field), field->owner);
}

static bool only_borrows_arrays(const Method *method) {
    const Class *owner = method->owner;
    if (owner == CLASS("java/util/Arrays"))
        return text_has_word("copyOf copyOfRange fill sort binarySearch equals hashCode toString mismatch compare",
                             method->name);
    return owner == CLASS("java/lang/String") || owner == CLASS("java/lang/StringBuilder") ||
           (owner == CLASS("java/lang/System") && method->name == SYMBOL("arraycopy")) ||
           (!owner->super && method->name == SYMBOL("clone"));
}

static bool stays_local(const Flow *flow, uint32_t definition, const Instruction *sink, unsigned depth);

static bool is_only_lent(const Flow *flow, const Instruction *at, uint32_t definition, unsigned depth) {
    const Method *callee = callee_named_by(flow->method, at);
    Symbol descriptor = call_descriptor(flow->method, at);
    for (unsigned i = !call_has_receiver(at); i < argument_count(descriptor); i++) {
        if (!flow_may_hold(flow, flow_argument(flow, at, i), definition)) continue;
        // As an Object, `Arrays.fill` would store it.
        bool is_as_array =
            !i || *argument_type(descriptor, i) == '[' || (callee && callee->name == SYMBOL("arraycopy"));
        if (callee && only_borrows_arrays(callee) && is_as_array) continue;
        const Flow *inner = callee && !callee->owner->in_jdk && is_only_target(callee) ? flow_of(callee) : NULL;
        if (!inner || depth == DEEPEST_HELPER || !stays_local(inner, inner->first_argument + i, NULL, depth + 1))
            return false;
    }
    return true;
}

// Whether the value goes nowhere but to `sink`, which is a store or a return.
static bool stays_local(const Flow *flow, uint32_t definition, const Instruction *sink, unsigned depth) {
    for (const Instruction *at = flow->code->instructions; at < flow->code->instructions + flow->first_argument; at++) {
        bool hands_on = opcode_has(at->op, STORES_A) || (at->op == OP_RETURN && !(sink && sink->op == OP_RETURN));
        if (hands_on && at != sink &&
            flow_may_hold(flow, flow_definitions(flow, at, at->op == OP_RETURN ? at->b : at->a), definition))
            return false;
        if (opcode_has(at->op, IS_CALL) && !is_only_lent(flow, at, definition, depth)) return false;
    }
    return true;
}

static bool are_unshared(const Flow *flow, const IdSet *definitions, const Instruction *sink, unsigned depth);

static bool gives_unshared(const Method *method, unsigned depth) {
    if (method->owner->in_jdk)
        return only_borrows_arrays(method) && text_has_word("copyOf copyOfRange clone toCharArray", method->name);
    const Flow *flow = is_only_target(method) ? flow_of(method) : NULL;
    for (uint32_t i = 0; flow && i < flow->first_argument; i++) {
        const Instruction *at = &flow->code->instructions[i];
        if (at->op == OP_RETURN && !are_unshared(flow, flow_definitions(flow, at, at->b), at, depth + 1)) return false;
    }
    return flow != NULL;
}

static bool are_unshared(const Flow *flow, const IdSet *definitions, const Instruction *sink, unsigned depth) {
    FOR_EACH_ID (id, definitions) {
        const Instruction *at = flow_instruction(flow, *id);
        if (!at || depth > DEEPEST_HELPER) return false;
        if (at->op == OP_CONST) continue;
        const Method *callee = opcode_has(at->op, IS_CALL) ? callee_named_by(flow->method, at) : NULL;
        bool is_new = at->op == OP_CHECKCAST ? are_unshared(flow, flow_definitions(flow, at, at->b), sink, depth + 1)
                      : callee               ? gives_unshared(callee, depth)
                                             : opcode_has(at->op, USES_CLASS);
        if (!is_new || !stays_local(flow, *id, sink, 0) || flow_can_repeat(flow, sink, *id)) return false;
    }
    return true;
}

bool is_array_guarded(const Field *field) {
    const Uses *loads = field_loads(field), *stores = field_stores(field);
    if (!are_all_inside(loads, field->owner) || may_also_be(field->owner, CLASS("java/lang/Cloneable"))) return false;
    VECTOR_EACH (load, loads->list)
        if (!stays_local(load->flow, (uint32_t)(load->at - load->flow->code->instructions), NULL, 0)) return false;
    VECTOR_EACH (store, stores->list)
        if (!are_unshared(store->flow, flow_definitions(store->flow, store->at, store->at->a), store->at, 0))
            return false;
    return true;
}

bool is_way_in(const Method *method) {
    if (!(method->access & ACC_PRIVATE)) return true;
    const Uses *calls = method_calls(method);
    // A method has its code once it has run, as it may have for a framework.
    if (!calls->list.count && method->code) return true;
    return !are_all_inside(calls, method->owner) || (method->name == SYMBOL("<init>") && calls->list.count);
}

static bool has_finaliser(const Class *class) {
    return !class || !class_find_method(class, SYMBOL("finalize"), SYMBOL("()V"))->owner->in_jdk;
}

bool may_outlive_failure(const Method *constructor) {
    const Subtypes *subtypes = index_subtypes(constructor->owner);
    VECTOR_EACH (listed, subtypes->classes)
        if (listed_may_mention(*listed, SYMBOL("finalize")) && has_finaliser(listed_class(*listed))) return true;
    return has_finaliser(constructor->owner) || purity_of_body(constructor)->changed_arguments & 1;
}
