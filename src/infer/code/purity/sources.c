// Narrows what a field of an older object holds, from the code that stores into it.
#include "base/files.h"
#include "base/hash.h"
#include "infer/code/purity/analysis.h"
#include "infer/code/uses.h"
#include "runtime/classes/loader.h"

enum { DEEPEST_SOURCE = 8, MOST_SOURCES = 200 };

typedef struct {
    unsigned root, visits;
    bool has_failed;
} Trail;

static Things trace(Trail *trail, const Flow *flow, const IdSet *definitions, unsigned depth);

static Things fail(Trail *trail) {
    trail->has_failed = true;
    return NULL;
}

static Things trace_field(Trail *trail, const Field *field, unsigned depth) {
    if (!field) return fail(trail);
    if (field->owner == CLASS("java/lang/String") && field->name == SYMBOL("CASE_INSENSITIVE_ORDER"))
        return old_thing(ROOT_WORLD, CLASS("java/lang/String$CaseInsensitiveComparator"), IS_EXACT);
    if (field->name == SYMBOL("EMPTY") && text_starts_with(field->owner->name, "java/util/Optional"))
        return old_thing(ROOT_WORLD, field->owner, IS_EMPTY);
    if (field->owner->in_jdk || !field->member || field->member->constant_value) return fail(trail);
    const Uses *stores = field_stores(field);
    if (stores->is_open || !stores->list.count) return fail(trail);
    Things found = NULL;
    VECTOR_EACH (store, stores->list)
        found = join(found, trace(trail, store->flow, flow_definitions(store->flow, store->at, store->at->a), depth));
    return found;
}

static Things trace_parameter(Trail *trail, const Method *method, unsigned number, unsigned depth) {
    const Uses *calls = number && method->access & ACC_PRIVATE ? method_calls(method) : NULL;
    if (!calls || calls->is_open || !calls->list.count) return fail(trail);
    Things found = NULL;
    VECTOR_EACH (call, calls->list)
        found = join(found, trace(trail, call->flow, flow_argument(call->flow, call->at, number), depth));
    return found;
}

static bool is_made_plain(const Flow *flow, const Instruction *made, const Class *class) {
    const Instruction *construction = class->in_jdk && made->op == OP_NEW ? flow_construction(flow, made) : NULL;
    Symbol descriptor = construction ? call_descriptor(flow->method, construction) : NULL;
    bool may_copy_order = descriptor && strstr(class->name, "Priority") && strchr(descriptor, 'L');
    return descriptor && !may_copy_order && !strstr(descriptor, "Z)") && !strstr(descriptor, "/Comparator;") &&
           !strstr(descriptor, "/Sorted");
}

static Things trace_new(Trail *trail, const Flow *flow, const Instruction *at) {
    Class *class = class_made_by(flow->method, at);
    if (!class) return fail(trail);
    unsigned traits = IS_EXACT | (is_made_plain(flow, at, class) ? IS_PLAIN : 0);
    return old_thing(trail->root, class, traits | (flow_array_length(flow, at) ? 0 : IS_EMPTY));
}

static bool is_functional(const Class *class) {
    return class && (class == CLASS("java/util/Comparator") || text_starts_with(class->name, "java/util/function/"));
}

// Such as Comparator.comparing, which only wraps its arguments.
static Things trace_combinator(Trail *trail, const Flow *flow, const Instruction *at, const Method *callee,
                               unsigned depth) {
    Call call = {{at, trail->root}, callee};
    for (unsigned i = !call_has_receiver(at); i < argument_count(callee->descriptor); i++)
        call.arguments[i] = trace(trail, flow, flow_argument(flow, at, i), depth);
    if (trail->has_failed) return NULL;
    return call_has_receiver(at) ? invoke_virtual(&call) : invoke_body(&call);
}

static Things trace_call(Trail *trail, const Flow *flow, const Instruction *at, unsigned depth) {
    const Lambda *lambda = lambda_at(flow->method->owner, at->c);
    if (lambda) return old_lambda(trail->root, lambda);
    const Method *callee = callee_named_by(flow->method, at);
    if (!callee || !callee->owner->in_jdk || callee->access & ACC_ABSTRACT) return fail(trail);
    Class *owner = callee->owner, *type = type_seen_by(owner, descriptor_result(callee->descriptor));
    if (is_functional(owner) && is_functional(type)) return trace_combinator(trail, flow, at, callee, depth);
    bool is_of_collections = owner == CLASS("java/util/Collections");
    if ((is_of_collections && text_starts_with(callee->name, "unmodifiable")) ||
        (owner == CLASS("java/util/Objects") && callee->name == SYMBOL("requireNonNull")))
        return trace(trail, flow, flow_argument(flow, at, 1), depth);
    bool is_factory = owner == type && (owner == CLASS("java/util/List") || owner == CLASS("java/util/Set") ||
                                        owner == CLASS("java/util/Map"));
    if ((is_factory && callee->access & ACC_STATIC) || (is_of_collections && text_starts_with(callee->name, "empty")))
        return old_thing(trail->root, type, IS_JDKS | IS_PLAIN | IS_CONSTANT);
    return fail(trail);
}

static Things trace_definition(Trail *trail, const Flow *flow, uint32_t definition, unsigned depth) {
    const Instruction *at = flow_instruction(flow, definition);
    if (definition >= flow->first_handler) return fail(trail);
    if (!at) return trace_parameter(trail, flow->method, definition - flow->first_argument, depth);
    if (at->op == OP_CONST) return NULL;
    if (at->op == OP_CHECKCAST) return trace(trail, flow, flow_definitions(flow, at, at->b), depth);
    if (opcode_has(at->op, USES_CLASS)) return trace_new(trail, flow, at);
    if (opcode_has(at->op, USES_FIELD | USES_STATIC))
        return trace_field(trail, field_named_by(flow->method, at), depth);
    return opcode_has(at->op, IS_CALL) ? trace_call(trail, flow, at, depth) : fail(trail);
}

static Things trace(Trail *trail, const Flow *flow, const IdSet *definitions, unsigned depth) {
    Things found = NULL;
    FOR_EACH_ID (id, definitions) {
        if (trail->has_failed || depth > DEEPEST_SOURCE || ++trail->visits > MOST_SOURCES) return fail(trail);
        found = join(found, trace_definition(trail, flow, *id, depth + 1));
    }
    return found;
}

// The tables that javac makes for an enum and for a switch on one.
static bool is_generated_table(const Field *field) {
    return field->access & ACC_SYNTHETIC && field->access & ACC_FINAL &&
           (field->name == SYMBOL("$VALUES") || text_starts_with(field->name, "$SwitchMap$"));
}

Things old_values(const Field *field, unsigned root, Class *type) {
    if (is_generated_table(field)) return old_thing(root, type, IS_CONSTANT);
    bool is_static = field->access & ACC_STATIC;
    if (!type || (type->access & ACC_FINAL && !(is_static && (type->element || field->owner->in_jdk))))
        return reached_thing(root, type);
    Things found = NULL;
    Activation *activation = activation_begin(&(Call){0}, hash_pair(handle_of(field), root), &found);
    if (!activation) return found;
    Trail trail = {root};
    found = trace_field(&trail, field, 0);
    return activation_end(activation, trail.has_failed || !found ? reached_thing(root, type) : found);
}
