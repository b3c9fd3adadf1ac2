// Follows what a class's methods write, and finds the calls that let other code see an object halfway.
#include "base/files.h"
#include "infer/code/custody.h"
#include "infer/code/definitions.h"
#include "infer/code/hierarchy.h"
#include "infer/code/purity.h"
#include "runtime/classes/loader.h"

enum { LAST_FIELD_BIT = 30, FIRST_ELEMENTS_BIT = 31 };

// Among what is written before a call in a constructor: other code may have the unfinished object.
#define LOOSE (UINT64_C(1) << 63)

// Of an instruction, or of a method with the helpers of its class that it calls.
typedef struct {
    State written; // by the class's code
    State dirtied; // the same, but in an object that is being constructed only LOOSE counts
    State changed; // by any code
    Exposures exposures;
    bool writes_itself, uses_receiver;
} Conduct;

typedef struct {
    const Flow *flow;
    bool constructs; // the method's receiver is unfinished
} Scope;

State state_of_field(const Field *field) {
    unsigned number = 0;
    for (const Field *earlier = field->owner->fields; earlier < field; earlier++)
        number += !(earlier->access & ACC_STATIC);
    return UINT64_C(1) << (number < LAST_FIELD_BIT ? number : LAST_FIELD_BIT);
}

State state_of_elements(const Field *field) { return state_of_field(field) << FIRST_ELEMENTS_BIT; }

static const Field *own_field(Scope scope, const Instruction *at) {
    const Field *field = at && opcode_has(at->op, USES_FIELD) ? field_named_by(scope.flow->method, at) : NULL;
    return field && field->owner == scope.flow->method->owner ? field : NULL;
}

static State all_arrays(const Class *class) {
    State state = 0;
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++)
        if (!(field->access & ACC_STATIC) && field->descriptor[0] == '[') state |= state_of_elements(field);
    return state;
}

static bool may_be_array(const char *type) { return *type == '[' || text_starts_with(type, "Ljava/lang/Object;"); }

// Only guarded arrays matter. One of those is read from its field, or lent, or new and stored by this very method.
static State elements_in(Scope scope, const IdSet *definitions) {
    const Flow *flow = scope.flow;
    State state = 0;
    for (uint32_t i = 0; i < flow->first_argument; i++) {
        const Instruction *at = &flow->code->instructions[i];
        const Field *field = own_field(scope, at);
        if (!field || field->descriptor[0] != '[') continue;
        if (at->op == OP_GETFIELD && flow_may_hold(flow, definitions, i)) state |= state_of_elements(field);
        FOR_EACH_ID (stored, at->op == OP_PUTFIELD ? flow_definitions(flow, at, at->a) : NULL) {
            const Instruction *source = flow_instruction(flow, *stored);
            if ((source && source->op == OP_CHECKCAST) || flow_may_hold(flow, definitions, *stored))
                state |= state_of_elements(field);
        }
    }
    for (unsigned i = 1; i < argument_count(flow->method->descriptor); i++)
        if (may_be_array(argument_type(flow->method->descriptor, i)) &&
            flow_may_hold(flow, definitions, flow->first_argument + i))
            state |= all_arrays(flow->method->owner);
    return state;
}

static bool may_be_this(Scope scope, const IdSet *definitions) {
    return scope.constructs && flow_may_hold(scope.flow, definitions, scope.flow->first_argument);
}

static Conduct conduct_of_store(Scope scope, const Instruction *at) {
    const Flow *flow = scope.flow;
    const Field *field = own_field(scope, at);
    Conduct conduct = {field ? state_of_field(field) : 0};
    if (opcode_has(at->op, USES_ELEMENT)) conduct.written = elements_in(scope, flow_definitions(flow, at, at->b));
    bool is_unfinished = field && scope.constructs && flow_is_this(flow, flow_definitions(flow, at, at->b));
    conduct.uses_receiver = may_be_this(scope, flow_definitions(flow, at, at->a));
    conduct.dirtied = (is_unfinished ? 0 : conduct.written) | (conduct.uses_receiver ? LOOSE : 0);
    conduct.changed = conduct.written;
    conduct.writes_itself = conduct.written;
    return conduct;
}

static ArgumentType type_of(Scope scope, const IdSet *definitions) {
    const Instruction *at = flow_sole_instruction(scope.flow, definitions);
    if (at && at->op == OP_NEW) return (ArgumentType){class_made_by(scope.flow->method, at), true};
    bool is_load = at && opcode_has(at->op, USES_FIELD | USES_STATIC);
    return (ArgumentType){.field = is_load ? field_named_by(scope.flow->method, at) : NULL};
}

// NULL stands for code that may do anything.
static void note_foreign(Scope scope, const Purity *purity, State loose, Conduct *conduct) {
    const Class *class = scope.flow->method->owner;
    bool looks = false;
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (field->access & ACC_STATIC) continue;
        bool writes = !purity || places_have_field(&purity->writes, field);
        bool reads =
            !purity || places_have_field(&purity->reads, field) || map_get(&purity->final_reads, handle_of(field));
        if (writes && !(field->access & ACC_FINAL)) conduct->changed |= state_of_field(field);
        if (reads && (!purity || purity->writes.elements)) conduct->changed |= state_of_elements(field);
        looks |= writes || reads;
    }
    if (looks) VECTOR_PUSH(conduct->exposures, (Exposure){loose | conduct->dirtied, conduct->changed});
}

static void note_dynamic_call(Scope scope, const Instruction *at, State loose, Conduct *conduct) {
    const Method *method = scope.flow->method;
    Symbol factory = bootstrap_class_name(method->owner->file, at->c), descriptor = call_descriptor(method, at);
    if (factory == SYMBOL("java/lang/invoke/StringConcatFactory")) {
        for (unsigned i = 1; i < argument_count(descriptor); i++) {
            ArgumentType type = {type_seen_by(method->owner, argument_type(descriptor, i))};
            if (type_is_reference(*argument_type(descriptor, i)))
                note_foreign(scope, purity_of_call(METHOD("java/lang/Object", "toString"), &type), loose, conduct);
        }
    } else if (!lambda_at(method->owner, at->c) && factory != SYMBOL("java/lang/runtime/SwitchBootstraps")) {
        note_foreign(scope, NULL, loose, conduct);
    }
}

static void note_foreign_call(Scope scope, const Instruction *at, const Method *callee, State loose, Conduct *conduct) {
    ArgumentType types[UINT8_MAX + 1] = {0};
    unsigned count = argument_count(call_descriptor(scope.flow->method, at));
    for (unsigned i = !call_has_receiver(at); i < count; i++)
        types[i] = type_of(scope, flow_argument(scope.flow, at, i));
    bool is_of_super = callee && at->op == OP_INVOKESPECIAL && callee->name[0] != '<';
    const Purity *purity = !callee ? NULL : is_of_super ? purity_of_body(callee) : purity_of_call(callee, types);
    for (unsigned i = 1; i < count && (!purity || purity->writes.elements); i++) {
        const char *type = argument_type(call_descriptor(scope.flow->method, at), i);
        if (may_be_array(type) && (!purity || purity->changed_arguments >> (i < 31 ? i : 31) & 1))
            conduct->written |= elements_in(scope, flow_argument(scope.flow, at, i));
    }
    conduct->writes_itself = conduct->written;
    conduct->dirtied |= conduct->written;
    conduct->changed |= conduct->written;
    note_foreign(scope, purity, loose, conduct);
    // The superclass's constructor is the one call that is known not to hand the object back.
    bool keeps_to_itself = purity && callee->name[0] == '<' && !(purity->changed_arguments & 1);
    if (loose && !keeps_to_itself) conduct->dirtied |= LOOSE;
    conduct->uses_receiver |= loose && (!keeps_to_itself || conduct->exposures.count);
}

static const Conduct *conduct_of(const Method *method, bool constructs);

static Conduct conduct_of_call(Scope scope, const Instruction *at) {
    const Flow *flow = scope.flow;
    const Method *callee = callee_named_by(flow->method, at);
    Conduct conduct = {0};
    for (unsigned i = 1; i < argument_count(call_descriptor(flow->method, at)); i++)
        conduct.uses_receiver |= may_be_this(scope, flow_argument(flow, at, i));
    bool is_on_this = call_has_receiver(at) && may_be_this(scope, flow_argument(flow, at, 0));
    State loose = conduct.uses_receiver || is_on_this ? LOOSE : 0;
    conduct.dirtied = conduct.uses_receiver ? LOOSE : 0;
    bool is_own = callee && callee->owner == flow->method->owner && (callee->name[0] != '<' || is_on_this) &&
                  (at->op == OP_INVOKESPECIAL || is_only_target(callee));
    bool stays_unfinished = is_on_this && flow_is_this(flow, flow_argument(flow, at, 0));
    const Conduct *helper = is_own ? conduct_of(callee, stays_unfinished) : NULL;
    if (at->op == OP_INVOKEDYNAMIC) {
        note_dynamic_call(scope, at, loose, &conduct);
    } else if (!helper) {
        note_foreign_call(scope, at, callee, loose, &conduct);
    } else {
        bool may_return_this = is_on_this && type_is_reference(*descriptor_result(callee->descriptor));
        if (may_return_this || is_on_this != stays_unfinished) conduct.dirtied |= LOOSE;
        State given = conduct.uses_receiver || is_on_this != stays_unfinished ? LOOSE : 0;
        VECTOR_EACH (exposure, helper->exposures)
            VECTOR_PUSH(conduct.exposures, (Exposure){exposure->before | given, exposure->after});
        conduct.written = helper->written;
        conduct.writes_itself = helper->writes_itself && !is_way_in(callee);
        conduct.dirtied |= helper->dirtied;
        conduct.changed = helper->changed;
        conduct.uses_receiver |= helper->uses_receiver || (is_on_this && callee->name[0] != '<');
    }
    return conduct;
}

static void add_exposure(Exposures *exposures, Exposure added) {
    VECTOR_EACH (known, *exposures)
        if (known->before == added.before && known->after == added.after) return;
    VECTOR_PUSH(*exposures, added);
}

// Gives each instruction what may be dirtied before it, and changed after it.
static void spread(const Code *code, const Conduct *steps, Exposure *around) {
    Indexes next = {0};
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t pass = 0; pass < 2 * code->instruction_count; pass++) {
            uint32_t i = pass < code->instruction_count ? pass : 2 * code->instruction_count - 1 - pass;
            next.count = 0;
            instruction_successors(code, i, &next);
            instruction_handlers(code, i, &next);
            VECTOR_EACH (to, next) {
                State before = around[i].before | steps[i].dirtied, after = around[*to].after | steps[*to].changed;
                has_grown |= before & ~around[*to].before || after & ~around[i].after;
                around[*to].before |= before;
                around[i].after |= after;
            }
        }
    }
    VECTOR_FREE(next);
}

static void find_conduct(Scope scope, Conduct *conduct) {
    const Code *code = scope.flow->code;
    Conduct *steps = allocate(code->instruction_count * sizeof *steps);
    Exposure *around = allocate(code->instruction_count * sizeof *around);
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const Instruction *at = &code->instructions[i];
        if (opcode_has(at->op, STORES_A)) steps[i] = conduct_of_store(scope, at);
        if (opcode_has(at->op, IS_CALL)) steps[i] = conduct_of_call(scope, at);
    }
    spread(code, steps, around);
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        conduct->written |= steps[i].written;
        conduct->dirtied |= steps[i].dirtied;
        conduct->changed |= steps[i].changed;
        conduct->writes_itself |= steps[i].writes_itself;
        conduct->uses_receiver |= steps[i].uses_receiver;
        VECTOR_EACH (inner, steps[i].exposures)
            add_exposure(&conduct->exposures,
                         (Exposure){inner->before | around[i].before, inner->after | around[i].after});
        VECTOR_FREE(steps[i].exposures);
    }
    free(around);
    free(steps);
}

// NULL for a method without code that can be read.
static const Conduct *conduct_of(const Method *method, bool constructs) {
    static Map known;
    uint64_t key = (uint64_t)handle_of(method) << 1 | constructs;
    Conduct *conduct = (Conduct *)(uintptr_t)map_get(&known, key);
    const Flow *flow = flow_of(method);
    if (conduct || !flow) return conduct;
    conduct = allocate(sizeof *conduct);
    *map_slot(&known, key) = (uintptr_t)conduct;
    // A recursive call sees this estimate.
    const Class *class = method->owner;
    const Purity *purity = purity_of_body(method);
    note_foreign((Scope){flow}, purity, constructs ? LOOSE : 0, conduct);
    conduct->changed |= purity->writes.elements ? all_arrays(class) : 0;
    conduct->written = conduct->changed;
    conduct->dirtied = conduct->changed | (constructs ? LOOSE : 0);
    conduct->writes_itself = conduct->written;
    conduct->uses_receiver = constructs;
    Conduct found = {0};
    find_conduct((Scope){flow, constructs}, &found);
    VECTOR_FREE(conduct->exposures);
    *conduct = found;
    return conduct;
}

static bool is_constructor(const Method *method) { return method->name == SYMBOL("<init>"); }

State state_written_by(const Method *method) {
    const Conduct *conduct = conduct_of(method, is_constructor(method));
    return conduct ? conduct->written : method->access & ACC_ABSTRACT ? 0 : ALL_STATE;
}

bool writes_state_itself(const Method *method) {
    const Conduct *conduct = conduct_of(method, is_constructor(method));
    return conduct ? conduct->writes_itself : !(method->access & ACC_ABSTRACT);
}

bool uses_receiver_early(const Method *constructor) {
    const Conduct *conduct = conduct_of(constructor, true);
    return !conduct || conduct->uses_receiver;
}

void find_exposures(const Method *method, Exposures *exposures) {
    const Conduct *conduct = conduct_of(method, is_constructor(method));
    if (!conduct) {
        add_exposure(exposures, (Exposure){ALL_STATE, ALL_STATE});
        return;
    }
    VECTOR_EACH (exposure, conduct->exposures)
        add_exposure(exposures, (Exposure){exposure->before & LOOSE ? ALL_STATE : exposure->before, exposure->after});
}
