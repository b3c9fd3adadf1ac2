#include "debug/activations.h"

#include "code/bytecodes.h"
#include "debug/timeline.h"

enum { LOCKING_INSTRUCTIONS = 2 }; // at each end of a synchronized method

static VECTOR(Activation) stacks[MAX_THREADS];

Activation *activations_advance(const Thread *thread) {
    __typeof__(&stacks[0]) stack = &stacks[thread->index];
    uint32_t depth = thread->state.depth;
    if (stack->count && VECTOR_LAST(*stack).is_over) stack->count--;
    if (stack->count > depth) stack->count = depth;
    // An exception may have ended a call that the machine made itself.
    while (stack->count && VECTOR_LAST(*stack).method != thread->frames[stack->count - 1].method) stack->count--;
    while (stack->count < depth) {
        const Method *method = thread->frames[stack->count].method;
        VECTOR_PUSH(*stack, (Activation){method, .began = timeline.now});
    }
    Activation *top = &VECTOR_LAST(*stack);
    const Instruction *at = thread_top(thread)->at;
    if (at == top->at && at->op != OP_LOOP) return top;
    top->previous = top->at;
    top->at = at;
    top->arrived = timeline.now;
    top->position = UNSHOWN;
    top->is_over = at->op == OP_RETURN || at->op == OP_RETURN_VOID;
    return top;
}

void activations_unwind(const Thread *thread) {
    if (stacks[thread->index].count > thread->state.depth) stacks[thread->index].count = thread->state.depth;
}

const Activation *activation_at(const Thread *thread, uint32_t depth) {
    if (!depth || depth > stacks[thread->index].count || depth > thread->state.depth) return NULL;
    const Activation *activation = &stacks[thread->index].items[depth - 1];
    return activation->method == thread->frames[depth - 1].method && activation->at ? activation : NULL;
}

static bool is_locking(const Method *method) { return method->code->stack_base > method->member->code->max_locals; }

bool instruction_has_no_bytecode(const Method *method, const Instruction *at) {
    if (!is_locking(method)) return false;
    const Code *code = method->code;
    uint32_t index = (uint32_t)(at - code->instructions);
    // The handler that unlocks is the last.
    return index < LOCKING_INSTRUCTIONS ||
           (code->handler_count && index - code->handlers[code->handler_count - 1].target < LOCKING_INSTRUCTIONS);
}

bool activation_is_entering(const Activation *activation) {
    const Method *method = activation->method;
    if (!is_locking(method)) return !activation->previous;
    return activation->previous == method->code->instructions + LOCKING_INSTRUCTIONS - 1;
}

uint32_t bytecode_block_start(const Bytecode *code, uint32_t position) {
    uint32_t start = 0;
    for (unsigned i = 0; i < code->exception_count; i++) {
        uint32_t handler = code->exceptions[i].handler;
        if (handler <= position && handler > start) start = handler;
    }
    for (Operation operation = {0}; operation.next < code->length;) {
        operation = operation_at(code, operation.next);
        uint32_t count = operation_target_count(operation);
        if (count && operation.next <= position && operation.next > start) start = operation.next;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t target = (uint32_t)operation_target(code, operation, i);
            if (target <= position && target > start) start = target;
        }
    }
    return start;
}

uint32_t activation_first_bytecode(const Activation *activation) {
    const Method *method = activation->method;
    const Bytecode *bytecode = method->member->code;
    const Instruction *at = activation->at, *previous = activation->previous;
    if (instruction_has_no_bytecode(method, at)) return UNSHOWN;
    if (activation_is_entering(activation) || !previous) return 0;
    uint32_t own = method->code->positions[at - method->code->instructions];
    uint32_t before = method->code->positions[previous - method->code->instructions];
    if (own == before && previous->op != OP_LOOP) return UNSHOWN;
    bool has_fallen = previous + 1 == at && !opcode_has(previous->op, ENDS_FLOW) && before < own;
    return has_fallen ? operation_at(bytecode, before).next : bytecode_block_start(bytecode, own);
}

uint32_t position_to_show(const Thread *thread, uint32_t depth) {
    const Frame *frame = &thread->frames[depth - 1];
    const Activation *activation = activation_at(thread, depth);
    uint32_t own = frame_position(frame);
    if (!activation || activation->at != frame->at) return own;
    uint32_t position = activation->position == UNSHOWN ? activation_first_bytecode(activation) : activation->position;
    return position < own ? position : own;
}
