// Follows the interpreter for plug-ins, and lets them replace the instruction that is about to run.
//
// Observers hear only of instructions about to run. What became of one is read from the thread at the next.
#include "base/text.h"
#include "plugin/internal.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"

enum { LOCAL_ENTRY_SIZE = 10 };

// The instruction that was observed last.
static struct {
    const Instruction *at;
    const Thread *thread;
    uint32_t depth, flags;
    bool is_seen; // it is the application's, and the rest is filled in
    bool was_replaced;
    const Frame *executed_in; // the top frame while `executed` is being told, else NULL
    CupperInstruction seen;
    Method *callee;
} latest;

static bool is_application(const Method *method) {
    return !method->owner->in_jdk && !method->is_stub && method->member->code;
}

static bool is_return(uint16_t op) { return op == OP_RETURN || op == OP_RETURN_VOID; }

static bool at_handler(const Frame *frame) {
    const Code *code = frame->method->code;
    for (uint32_t i = 0; i < code->handler_count; i++)
        if (code->instructions + code->handlers[i].target == frame->at) return true;
    return false;
}

// The entry of the local variable table for this slot and position, or NULL.
static const uint8_t *local_entry(const Bytecode *code, uint16_t slot, uint32_t position) {
    const Attribute *table = attribute_find(code->attributes, SYMBOL("LocalVariableTable"));
    for (uint32_t at = 2; table && at < table->length; at += LOCAL_ENTRY_SIZE) {
        const uint8_t *entry = table->data + at;
        if (read_u16(entry + 8) == slot && position - read_u16(entry) < read_u16(entry + 2)) return entry;
    }
    return NULL;
}

// The register that an instruction writes, or -1.
static int written_register(const Instruction *at) {
    if (opcode_has(at->op, IS_CALL)) return at->b;
    return opcode_has(at->op, WRITES_A) ? at->a : -1;
}

// The frame has just come from the instruction before its present one.
static void tell_assignment(const Frame *frame) {
    const Method *method = frame->method;
    int slot = written_register(frame->at - 1);
    if (!is_application(method) || slot < 0 || slot >= method->member->code->max_locals) return;
    CupperPlace place = instruction_outline(method, frame->at - 1).place;
    // A variable's scope starts after its first store, and may end with its last.
    const Instruction *next = frame->at + (frame->at->op == OP_CAST || frame->at->op == OP_CHECKCAST);
    uint32_t later = method->code->positions[next - method->code->instructions];
    const uint8_t *entry = local_entry(method->member->code, (uint16_t)slot, later);
    if (!entry) entry = local_entry(method->member->code, (uint16_t)slot, (uint32_t)place.position);
    if (!entry) return;
    const Constant *constants = method->owner->file->constants;
    CupperValue value = value_of_slot(constants[read_u16(entry + 6)].text[0], frame->registers[slot]);
    PLUGINS_TELL(assigned, &place, constants[read_u16(entry + 4)].text, value);
}

static void tell_executed(const Frame *frame) {
    CupperInstruction *seen = &latest.seen;
    if (!latest.is_seen) return;
    if (seen->operation == CUPPER_BRANCH)
        seen->result = value_of_slot('I', frame->at != latest.at + 1);
    else if (seen->operation != CUPPER_CALL && instruction_result_type(seen))
        seen->result = value_of_slot(instruction_result_type(seen), frame->registers[latest.at->a]);
    latest.executed_in = frame;
    PLUGINS_TELL(executed, seen);
    latest.executed_in = NULL;
}

static void tell_outcome(const Thread *thread, const Frame *frame) {
    uint32_t depth = thread->state.depth;
    uint16_t op = latest.at->op;
    bool is_same_frame = depth == latest.depth;
    if (opcode_has(op, IS_JUMP)) {
        tell_executed(frame);
    } else if (is_return(op) && depth + 1 == latest.depth) {
        tell_executed(frame);
        if (!(latest.flags & FRAME_RETRY) && frame->at != frame->method->code->instructions) tell_assignment(frame);
    } else if (depth > latest.depth) {
        if (opcode_has(op, IS_CALL) && !(frame->flags & FRAME_RETRY)) tell_executed(frame);
    } else if (at_handler(frame) && !(is_same_frame && frame->at == latest.at && op != OP_THROW)) {
        if (op == OP_THROW) tell_executed(frame);
        if (!is_application(frame->method)) return;
        CupperPlace place = instruction_outline(frame->method, frame->at).place;
        PLUGINS_TELL(caught, &place, (Ref)frame->registers[frame->method->code->stack_base]);
    } else if (is_same_frame && frame->at == latest.at + 1) {
        tell_executed(frame);
        tell_assignment(frame);
    }
}

static bool is_unchanged(const Thread *thread) {
    return !vm.stop && !thread->state.exception && !latest.was_replaced && thread->state.depth == latest.depth;
}

static void run_native(Thread *thread, const CupperNative *native) {
    for (; native && native->class_name; native++) {
        if (strcmp(native->method, latest.seen.member) != 0 || strcmp(native->class_name, latest.seen.owner) != 0)
            continue;
        bool is_static = latest.callee->access & ACC_STATIC;
        if (is_static ? !class_initialise(thread, latest.callee->owner) : !latest.seen.object) return;
        native->function(&latest.seen);
        if (is_unchanged(thread)) watch_give((CupperValue){0});
        return;
    }
}

bool plugins_watch_instruction(Thread *thread) {
    if (vm.phase == PHASE_HOST_CALL) return true; // the checker itself is calling, to describe an error
    const Frame *frame = thread_top(thread);
    bool starts_transition = action_opens_transition();
    if (!starts_transition && latest.thread == thread) tell_outcome(thread, frame);
    latest.thread = thread;
    latest.at = frame->at;
    latest.depth = thread->state.depth;
    latest.flags = frame->flags;
    latest.was_replaced = false;
    latest.is_seen = is_application(frame->method);
    if (!latest.is_seen || vm.stop) return !vm.stop;

    latest.seen = instruction_outline(frame->method, frame->at);
    latest.seen.thread = thread->index;
    latest.seen.depth = thread->state.depth;
    latest.callee = instruction_add_operands(frame, &latest.seen);
    VECTOR_EACH (plugin, plugins.all) {
        if (plugins.is_replaying && (*plugin)->only_watches) continue;
        if (is_unchanged(thread) && (*plugin)->instruction) (*plugin)->instruction(&latest.seen);
        if (is_unchanged(thread) && latest.callee) run_native(thread, (*plugin)->natives);
    }
    return is_unchanged(thread);
}

// NULL if there is no such argument. A callee's first registers are its caller's arguments; a native's are gone.
static Slot *argument_slot(unsigned index, char *type) {
    const Frame *frame = latest.executed_in;
    if (!latest.callee || (frame && (frame->method != latest.callee || vm.current->state.depth == latest.depth)))
        return NULL;
    Slot *slot = vm.current->frames[latest.depth - 1].registers + latest.at->a + !(latest.callee->access & ACC_STATIC);
    const char *at = latest.callee->descriptor + 1;
    for (; index && *at != ')'; index--, at = descriptor_skip(at)) slot += type_slots(*at);
    *type = *at;
    return *at == ')' ? NULL : slot;
}

CupperValue watch_argument(unsigned index) {
    char type = 0;
    const Slot *slot = argument_slot(index, &type);
    return slot ? value_of_slot(type, *slot) : (CupperValue){0};
}

CupperValue watch_annotation(unsigned index, const char *class_name) {
    if (!latest.callee) return (CupperValue){0};
    char *descriptor = format_text("L%s;", class_name);
    text_replace(descriptor, '.', '/');
    AnnotationQuery query = {SYMBOL("RuntimeVisibleParameterAnnotations"), symbol_of(descriptor), SYMBOL("value"),
                             index + 1};
    free(descriptor);
    Constants values = {0};
    CupperValue value = {0};
    if (attributes_read_annotation(latest.callee->owner->file, latest.callee->member->attributes, query, &values))
        value.type = 'V';
    if (values.count && values.items[0].tag == CONSTANT_INTEGER) value = value_of_slot('I', values.items[0].bits);
    VECTOR_FREE(values);
    return value;
}

static Slot *changeable_slot(const Frame *frame, unsigned index, char *type) {
    const CupperInstruction *seen = &latest.seen;
    if (seen->operation == CUPPER_CALL) return argument_slot(index, type);
    if (seen->operation == CUPPER_RETURN) {
        *type = seen->operands[0].type;
        bool is_received = *type && !(latest.flags & FRAME_RETRY) && frame->at != frame->method->code->instructions &&
                           opcode_has(frame->at[-1].op, IS_CALL);
        return is_received ? frame->registers + frame->at[-1].b : NULL;
    }
    *type = instruction_result_type(seen);
    return *type && seen->operation != CUPPER_NEW ? frame->registers + latest.at->a : NULL;
}

void watch_change(unsigned index, CupperValue value) {
    char type = 0;
    Slot *slot = latest.executed_in ? changeable_slot(latest.executed_in, index, &type) : NULL;
    if (slot)
        *slot = slot_of_value(type, value);
    else
        vm_bad_input("a plug-in or listener tried to change a value of %s, which cannot be changed",
                     latest.seen.mnemonic);
}

// All switch points write one location, so that no reduction takes two of them to commute.
bool watch_switch_point(void) {
    Touch touch = {plugin_variable(""), ARRAY_DATA, ACCESS_WRITE | ACCESS_SYNCHRONISING | ACCESS_UNPROTECTED,
                   sizeof(int64_t)};
    return !access_needs_gate(touch.object) || action_begin(vm.current, &(Action){ACTION_ACCESS, TOUCHING(touch)});
}

// Once it has its choice, the instruction passes its own scheduling point, so the other threads get their turn here.
int32_t watch_choose(int32_t count, const char *reason) {
    if (count < 1) vm_bad_input("a plug-in asked for a choice among %d values", count);
    if (count < 1 || !action_begin(vm.current, &(Action){ACTION_CHOICE, VISIBLE_ALWAYS})) return -1;
    return action_choose(vm.current, (uint32_t)count, symbol_of(reason));
}

void watch_give(CupperValue result) {
    Frame *frame = thread_top(vm.current);
    char type = instruction_result_type(&latest.seen);
    if (!is_unchanged(vm.current)) return;
    if (latest.seen.operation == CUPPER_NEW || (!type && latest.seen.operation != CUPPER_WRITE)) {
        vm_bad_input("a plug-in tried to replace %s, which cannot be replaced", latest.seen.mnemonic);
        return;
    }
    if (type) frame->registers[written_register(frame->at)] = slot_of_value(type, result);
    frame->at++;
    latest.was_replaced = true;
}

void watch_throw_new(const char *class_name, const char *message) {
    char *name = format_text("%s", class_name);
    text_replace(name, '.', '/');
    Class *class = loader_peek(thread_top(vm.current)->method->owner, symbol_of(name));
    free(name);
    if (!class || !class_is_subtype(class, CLASS("java/lang/Throwable"))) {
        vm_bad_input("a plug-in or listener tried to throw %s, which is no exception on the class path", class_name);
    } else if (class_initialise(vm.current, class)) {
        throw_object(vm.current, throwable_of_class(vm.current, class, message));
    }
}
