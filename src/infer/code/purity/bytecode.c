// Runs a method's instructions on things.
#include "base/hash.h"
#include "infer/code/purity/analysis.h"
#include "infer/code/uses.h"
#include "runtime/classes/loader.h"

// Once unknown code may have done anything, little is left to learn.
enum { MOST_STEPS = 600000, MOST_STEPS_IN_VAIN = 10000, DEEPEST_CALL = 300 };

typedef struct {
    const Flow *flow;
    Things *values;
    uint64_t context;
    Things result;
    bool has_grown;
} Run;

Activation *activation_begin(const Call *call, uint64_t what, Things *result) {
    uint64_t key = hash_pair(what, handle_of(call->method));
    for (unsigned i = 0; i < MOST_ARGUMENTS; i++)
        if (call->arguments[i]) key = hash_pair(key, (uint64_t)call->arguments[i]->number << 8 | i);
    uint64_t *slot = map_slot(&analysis.activations, key | 1);
    if (!*slot) *slot = (uintptr_t)allocate(sizeof(Activation));
    Activation *activation = (Activation *)(uintptr_t)*slot;
    *result = activation->result;
    activation->was_reentered |= activation->is_running;
    analysis.has_given_up |= analysis.depth > DEEPEST_CALL ||
                             ++analysis.steps > (analysis.purity.writes.any_field ? MOST_STEPS_IN_VAIN : MOST_STEPS);
    if (activation->round == analysis.round || analysis.has_given_up) return NULL;
    activation->round = analysis.round;
    activation->is_running = true;
    analysis.depth++;
    return activation;
}

Things activation_end(Activation *activation, Things result) {
    result = join(result, activation->result);
    analysis.has_grown |= activation->was_reentered && result != activation->result;
    analysis.depth--;
    activation->is_running = false;
    activation->result = result;
    return result;
}

static Things things_of(const Run *run, const IdSet *definitions) {
    Things things = NULL;
    FOR_EACH_ID (id, definitions) things = join(things, run->values[*id]);
    return things;
}

static Things in_register(const Run *run, const Instruction *at, unsigned number) {
    return things_of(run, flow_definitions(run->flow, at, number));
}

static void define(Run *run, uint32_t definition, Things things) {
    things = join(things, run->values[definition]);
    run->has_grown |= things != run->values[definition];
    run->values[definition] = things;
}

// What the JDK's code makes counts as made where the program called it.
static Site site_at(const Run *run, const Instruction *at) {
    return (Site){at, run->flow->method->owner->in_jdk ? run->context : hash_pair((uintptr_t)at, run->context)};
}

static Things give_up(void) {
    analysis.has_given_up = true;
    return NULL;
}

// Enough to know that a comparator is given.
static bool is_present(const Flow *flow, const IdSet *definitions, bool follows_fields) {
    FOR_EACH_ID (id, definitions) {
        const Instruction *at = flow_instruction(flow, *id);
        if (!at) return false;
        if (at->op == OP_NEW || at->op == OP_INVOKEDYNAMIC) continue;
        const Method *callee = opcode_has(at->op, IS_CALL) ? callee_named_by(flow->method, at) : NULL;
        if (callee &&
            (callee->owner == CLASS("java/util/Comparator") || callee->owner == CLASS("java/util/Collections") ||
             (callee->owner == CLASS("java/util/Map$Entry") && callee->access & ACC_STATIC)))
            continue;
        const Field *field = at->op == OP_GETSTATIC && follows_fields ? field_named_by(flow->method, at) : NULL;
        if (!field || !(field->access & ACC_FINAL)) return false;
        VECTOR_EACH (store, field_stores(field)->list)
            if (!is_present(store->flow, flow_definitions(store->flow, store->at, store->at->a), false)) return false;
    }
    return true;
}

static Things all_arguments(const Run *run, const Instruction *at) {
    Things all = NULL;
    for (unsigned i = !call_has_receiver(at); i < argument_count(call_descriptor(run->flow->method, at)); i++)
        all = join(all, things_of(run, flow_argument(run->flow, at, i)));
    return all;
}

static Things call_unknown(const Run *run, const Instruction *at) {
    const Method *method = run->flow->method;
    Class *type = type_seen_by(method->owner, descriptor_result(call_descriptor(method, at)));
    return run_unknown(site_at(run, at), all_arguments(run, at), type, false);
}

static const Method *method_of_superclass(const Class *caller, const Method *named, const Class *named_class) {
    if (named->name[0] == '<' || !named_class || named_class == caller || class_is_interface(named_class)) return named;
    const Method *found = class_find_method(caller->super, named->name, named->descriptor);
    return found ? found : named;
}

static Things call_named(const Run *run, const Instruction *at) {
    const Method *method = run->flow->method;
    Call call = {site_at(run, at), callee_named_by(method, at)};
    MemberReference named = class_file_member(method->owner->file, at->c);
    if (!call.method || argument_count(named.descriptor) > MOST_ARGUMENTS) return call_unknown(run, at);
    Class *named_class = class_seen_by(method->owner, named.class_name);
    unsigned number = at->a, i = 1;
    if (call_has_receiver(at)) call.arguments[0] = narrow(in_register(run, at, number++), named_class);
    for (const char *type = named.descriptor + 1; *type != ')';
         number += type_slots(*type), type = descriptor_skip(type)) {
        static const char comparator[] = "Ljava/util/Comparator;";
        if (call.method->owner->in_jdk && strncmp(type, comparator, sizeof comparator - 1) == 0)
            call.present |= (uint32_t)is_present(run->flow, flow_definitions(run->flow, at, number), true) << i;
        call.arguments[i++] = in_register(run, at, number);
    }
    if (at->op == OP_INVOKESPECIAL) call.method = method_of_superclass(method->owner, call.method, named_class);
    return at->op == OP_INVOKESTATIC || at->op == OP_INVOKESPECIAL ? invoke_body(&call) : invoke_virtual(&call);
}

static Things make_lambda(const Run *run, const Instruction *at, const Lambda *lambda) {
    Things made = made_lambda(site_at(run, at), lambda);
    FOR_EACH_THING (thing, made)
        for (unsigned i = 1; i < argument_count(lambda->captures); i++)
            add_to_cell(thing, CELL_FIRST_CAPTURE + i, things_of(run, flow_argument(run->flow, at, i)));
    return made;
}

// A record's equals, hashCode or toString calls the same on each component.
static void call_components(const Run *run, const Instruction *at, MemberReference site) {
    const Class *host = run->flow->method->owner;
    const Bootstrap *bootstrap = &host->file->bootstraps[host->file->constants[at->c].first];
    const Method *method = class_declared_method(CLASS("java/lang/Object"), site.name, NULL);
    Things records = narrow(all_arguments(run, at), run->flow->method->owner);
    for (uint16_t i = 2; i < bootstrap->argument_count; i++) {
        const Constant *getter = &host->file->constants[bootstrap->arguments[i]];
        MemberReference member = {0};
        if (getter->tag == CONSTANT_METHOD_HANDLE && getter->reference_kind == REF_GET_FIELD)
            member = class_file_member(host->file, getter->first);
        const Field *field = member.name ? class_declared_field(host, member.name, member.descriptor) : NULL;
        if (!field || !method) {
            give_up();
            return;
        }
        Things parts = load_field(records, field);
        call_back(&(Call){site_at(run, at)}, method, parts, site.name == SYMBOL("equals") ? parts : NULL, NULL);
    }
}

static Things call_dynamic(const Run *run, const Instruction *at) {
    Class *host = run->flow->method->owner;
    const Lambda *lambda = lambda_at(host, at->c);
    if (lambda) return make_lambda(run, at, lambda);
    Symbol factory = bootstrap_class_name(host->file, at->c);
    MemberReference site = class_file_member(host->file, at->c);
    if (factory == SYMBOL("java/lang/invoke/StringConcatFactory"))
        call_back(&(Call){site_at(run, at)}, METHOD("java/lang/Object", "toString"), all_arguments(run, at), NULL,
                  NULL);
    else if (factory == SYMBOL("java/lang/runtime/ObjectMethods"))
        call_components(run, at, site);
    else if (factory != SYMBOL("java/lang/runtime/SwitchBootstraps"))
        return call_unknown(run, at);
    return jdk_thing(site_at(run, at), type_seen_by(host, descriptor_result(site.descriptor)));
}

static bool may_print_hash(const char *format) {
    for (const char *at = format; (at = strchr(at, '%'));) {
        at += 1 + strspn(at + 1, "0123456789$<-#+ ,(.");
        if (*at == 'h' || *at == 'H') return true;
    }
    return false;
}

static Things load_constant(const Constant *constant) {
    if (constant->tag == CONSTANT_STRING)
        return old_thing(ROOT_WORLD, CLASS("java/lang/String"), may_print_hash(constant->text) ? 0 : IS_PLAIN);
    return old_thing(ROOT_WORLD, constant->tag == CONSTANT_CLASS ? CLASS("java/lang/Class") : NULL, 0);
}

static Things allocate_things(const Run *run, const Instruction *at) {
    Class *class = class_made_by(run->flow->method, at);
    if (!class) return give_up();
    Things made = made_thing(site_at(run, at), class, IS_EXACT), outer = made;
    for (int32_t depth = 1; at->op == OP_MULTIANEWARRAY && depth < at->k; depth++) {
        class = class->element;
        Things inner = made_thing(site_at(run, at), class, IS_EXACT);
        store_held(outer, CELL_ITEMS, inner);
        outer = inner;
    }
    return made;
}

static Things access_field(const Run *run, const Instruction *at) {
    const Field *field = field_named_by(run->flow->method, at);
    if (!field) return give_up();
    Things holders = opcode_has(at->op, USES_STATIC) ? the_world() : narrow(in_register(run, at, at->b), field->owner);
    if (!opcode_has(at->op, STORES_A)) return load_field(holders, field);
    store_field(holders, field, in_register(run, at, at->a));
    return NULL;
}

static Things execute(Run *run, const Instruction *at) {
    const Class *owner = run->flow->method->owner;
    if (opcode_has(at->op, USES_FIELD | USES_STATIC)) return access_field(run, at);
    if (opcode_has(at->op, IS_CALL)) return at->op == OP_INVOKEDYNAMIC ? call_dynamic(run, at) : call_named(run, at);
    if (opcode_has_both(at->op, USES_ELEMENT, WRITES_A)) return load_held(in_register(run, at, at->b), CELL_ITEMS);
    if (opcode_has(at->op, USES_ELEMENT))
        store_held(in_register(run, at, at->b), CELL_ITEMS, in_register(run, at, at->a));
    switch (at->op) {
    case OP_LDC: return load_constant(&owner->file->constants[at->c]);
    case OP_NEW:
    case OP_NEWARRAY:
    case OP_ANEWARRAY:
    case OP_MULTIANEWARRAY: return allocate_things(run, at);
    case OP_CHECKCAST:
        return narrow(in_register(run, at, at->b), class_seen_by(owner, owner->file->constants[at->c].text));
    case OP_THROW: note_thrown(in_register(run, at, at->b)); return NULL;
    case OP_RETURN: run->result = join(run->result, in_register(run, at, at->b)); return NULL;
    default: return NULL;
    }
}

// Whatever any part of the call throws, or an exception of the JVM's or the JDK's own making.
static Things caught_by(const Run *run, const Handler *handler) {
    const Class *owner = run->flow->method->owner;
    Class *any = CLASS("java/lang/Throwable");
    Class *type = handler->catch_type ? class_seen_by(owner, owner->file->constants[handler->catch_type].text) : any;
    analysis.has_caught = true;
    Things caught = narrow(analysis.thrown, type);
    if (!type || !type->in_jdk) return caught;
    Things own = jdk_thing(site_at(run, run->flow->code->instructions + handler->target), type);
    store_held(own, CELL_ITEMS, old_thing(ROOT_WORLD, any, 0));
    return join(caught, own);
}

static void run_once(Run *run) {
    const Flow *flow = run->flow;
    const Code *code = flow->code;
    for (uint32_t i = 0; i < code->handler_count; i++)
        define(run, flow->first_handler + i, caught_by(run, &code->handlers[i]));
    for (uint32_t i = 0; i < code->instruction_count && !analysis.has_given_up; i++)
        if (flow_reaches(flow, &code->instructions[i])) define(run, i, execute(run, &code->instructions[i]));
    analysis.steps += code->instruction_count;
}

Things follow_code(const Call *given) {
    Call call = *given;
    const Method *method = call.method;
    const Flow *flow = flow_of(method);
    unsigned count = argument_count(method->descriptor);
    if (!flow || count > MOST_ARGUMENTS) return give_up();
    call.arguments[0] = method->access & ACC_STATIC ? NULL : narrow(call.arguments[0], method->owner);
    const char *type = method->descriptor + 1;
    for (unsigned i = 1; i < count; i++, type = descriptor_skip(type))
        if (call.arguments[i]) call.arguments[i] = narrow(call.arguments[i], type_seen_by(method->owner, type));
    bool gives_object = method->name[0] == '<' || type_is_reference(*descriptor_result(method->descriptor));
    Run run = {flow, .context = method->owner->in_jdk ? call.site.context : gives_object ? (uintptr_t)call.site.at : 0};
    Activation *activation = activation_begin(&call, run.context, &run.result);
    if (!activation) return run.result;
    if (!activation->values) activation->values = allocate(flow->definition_count * sizeof(Things));
    run.values = activation->values;
    for (unsigned i = 0; i < count; i++) run.values[flow->first_argument + i] = call.arguments[i];
    do {
        run.has_grown = false;
        run_once(&run);
    } while (run.has_grown && flow->has_cycles && !analysis.has_given_up);
    return activation_end(activation, run.result);
}
