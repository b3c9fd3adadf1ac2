#include "runtime/threads/loops.h"

#include "base/files.h"
#include "base/map.h"
#include "runtime/classes/test_frameworks.h"

// A counter with a larger step could wrap round within a search.
enum { LARGEST_STEP = 1 << 10, RECENT_ANSWERS = 1 << 10 };

// Beside the LOOP_ bits, in the answer for one instruction.
enum { IN_RUNNER = 8, IS_KNOWN = 16 };

// What is known of each instruction, and of the writes to each register.
enum { REACHED = 1, RETURNS = 2, ON_CYCLE = REACHED | RETURNS, COUNTS = 4 };
enum { RISES = 1, FALLS = 2, IS_SET = RISES | FALLS };

typedef VECTOR(uint32_t) Indexes;

static void list_successors(const Code *code, uint32_t index, bool with_handlers, Indexes *successors) {
    const Instruction *at = code->instructions + index;
    successors->count = 0;
    // Linking may rewrite an instruction as one that cannot throw, and the answer must stay the same.
    for (uint32_t i = 0; with_handlers && !opcode_has(at->op, IS_JUMP) && i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        if (handler->start <= index && index < handler->end) VECTOR_PUSH(*successors, handler->target);
    }
    const Switch *table = opcode_has(at->op, IS_SWITCH) ? handle_target(at->x) : NULL;
    for (uint32_t i = 0; table && i < table->count; i++)
        VECTOR_PUSH(*successors, index + (uint32_t)table->cases[i].jump);
    if (opcode_has(at->op, IS_JUMP)) VECTOR_PUSH(*successors, index + (uint32_t)at->k);
    if (!opcode_has(at->op, ENDS_FLOW)) VECTOR_PUSH(*successors, index + 1);
}

static Indexes successors;

// Marks the instructions on the cycles through `start` that pass no counting one.
static void mark_cycles(const Code *code, uint32_t start, uint8_t *marks) {
    for (uint32_t i = 0; i < code->instruction_count; i++) marks[i] &= COUNTS;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t sweep = 0; sweep < 2 * code->instruction_count; sweep++) {
            uint32_t i = sweep < code->instruction_count ? sweep : 2 * code->instruction_count - 1 - sweep;
            if (marks[i] & COUNTS || (i != start && !(marks[i] & REACHED))) continue;
            list_successors(code, i, true, &successors);
            VECTOR_EACH (next, successors) {
                bool returns = *next == start || marks[*next] & RETURNS;
                has_changed |= !(marks[*next] & REACHED) || (returns && !(marks[i] & RETURNS));
                marks[*next] |= REACHED;
                marks[i] |= returns ? RETURNS : 0;
            }
        }
    }
}

static bool is_on_cycle(uint8_t mark) { return (mark & ON_CYCLE) == ON_CYCLE; }

static unsigned kind_of_write(const Instruction *at) {
    if (at->a != at->b || (at->op != OP_IADD_K && at->op != OP_LADD_K)) return IS_SET;
    int64_t step = at->op == OP_IADD_K ? (int32_t)at->bits : (int64_t)at->bits;
    return step > 0 && step <= LARGEST_STEP ? RISES : step < 0 && step >= -LARGEST_STEP ? FALLS : IS_SET;
}

// A cycle that only ever adds to a local does not bring it back. False if there is no such local.
static bool mark_counting(const Code *code, uint8_t *marks) {
    uint8_t *writes = allocate(code->register_count + 1U);
    bool has_marked = false;
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const Instruction *at = code->instructions + i;
        if (is_on_cycle(marks[i]) && opcode_has(at->op, WRITES_A)) writes[at->a] |= kind_of_write(at);
        if (is_on_cycle(marks[i]) && opcode_has(at->op, IS_CALL)) writes[at->b] = IS_SET;
    }
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const Instruction *at = code->instructions + i;
        if (!is_on_cycle(marks[i]) || kind_of_write(at) == IS_SET || at->a >= code->stack_base ||
            writes[at->a] == IS_SET)
            continue;
        marks[i] |= COUNTS;
        has_marked = true;
    }
    free(writes);
    return has_marked;
}

static bool ends_program(const Method *method, const Instruction *at) {
    if (!opcode_has(at->op, IS_CALL) || method->is_stub) return false;
    MemberReference callee = class_file_member(method->owner->file, at->c);
    return (callee.class_name == SYMBOL("java/lang/System") || callee.class_name == SYMBOL("java/lang/Runtime")) &&
           (callee.name == SYMBOL("exit") || callee.name == SYMBOL("halt"));
}

static bool has_way_out(const Method *method, const uint8_t *marks) {
    const Code *code = method->code;
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        if (!is_on_cycle(marks[i])) continue;
        if (ends_program(method, code->instructions + i)) return true;
        list_successors(code, i, false, &successors);
        VECTOR_EACH (next, successors) {
            if (!is_on_cycle(marks[*next])) return true;
        }
    }
    return false;
}

static unsigned analyse(const Frame *frame) {
    const Class *owner = frame->method->owner;
    const Code *code = frame->method->code;
    if (class_is_of_test_framework(owner) || text_starts_with(owner->name, "cupper/junit/")) return IN_RUNNER;
    uint32_t start = (uint32_t)(frame->at - code->instructions);
    uint8_t *marks = allocate(code->instruction_count);
    do mark_cycles(code, start, marks);
    while (is_on_cycle(marks[start]) && mark_counting(code, marks));
    unsigned answer = 0;
    if (is_on_cycle(marks[start]))
        answer = LOOP_MAY_RECUR |
                 (owner->in_jdk ? 0 : LOOP_IS_OWN | (has_way_out(frame->method, marks) ? 0 : LOOP_IS_ENDLESS));
    free(marks);
    return answer;
}

static unsigned answer_for(const Frame *frame) {
    static Map answers;
    static struct {
        const Instruction *at;
        unsigned answer;
    } recent[RECENT_ANSWERS];
    __typeof__(&recent[0]) entry = &recent[(uintptr_t)frame->at / sizeof *frame->at % RECENT_ANSWERS];
    if (LIKELY(entry->at == frame->at)) return entry->answer;
    uint64_t *answer = map_slot(&answers, handle_of(frame->at));
    if (!*answer) *answer = analyse(frame) | IS_KNOWN;
    entry->at = frame->at;
    return entry->answer = (unsigned)*answer;
}

bool frame_may_recur(const Frame *frame) { return answer_for(frame) & LOOP_MAY_RECUR; }

unsigned thread_loops(const Thread *thread) {
    unsigned loops = thread->state.clinging == CLINGS_FOR_EVER ? LOOP_MAY_RECUR | LOOP_IS_OWN : 0;
    bool is_for_runner = false;
    for (const Frame *frame = thread->frames; frame < thread->frames + thread->state.depth; frame++) {
        unsigned answer = answer_for(frame);
        if (!frame->method->owner->in_jdk) is_for_runner = answer & IN_RUNNER;
        if (!is_for_runner) loops |= answer;
        if (!frame->method->owner->in_jdk && loops & LOOP_MAY_RECUR) loops |= LOOP_RUNS_OWN_CODE;
    }
    return loops & (LOOP_MAY_RECUR | LOOP_IS_OWN | LOOP_IS_ENDLESS | LOOP_RUNS_OWN_CODE);
}

static bool only_updates(const Instruction *at, uint32_t local) {
    return opcode_has(at->op, IS_ARITHMETIC) && !opcode_has(at->op, CAN_THROW) && at->a == local;
}

static bool reads(const Instruction *at, uint32_t local) {
    return (opcode_has(at->op, READS_B) && at->b == local) || (opcode_has(at->op, READS_C) && at->c == local) ||
           (opcode_has(at->op, STORES_A) && at->a == local);
}

// A call's arguments are copied to the operand stack first, so a call reads no local.
static bool is_tally(const Code *code, const bool *is_in_loop, uint32_t local) {
    bool is_updated = false;
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const Instruction *at = code->instructions + i;
        bool updates = only_updates(at, local);
        bool sets = opcode_has(at->op, IS_CALL) ? at->b == local : opcode_has(at->op, WRITES_A) && at->a == local;
        if (is_in_loop[i] && !updates && (sets || reads(at, local))) return false;
        is_updated |= is_in_loop[i] && updates;
    }
    return is_updated;
}

LoopShape loop_shape_of(const Frame *frame) {
    const Code *code = frame->method->code;
    LoopShape shape = {allocate(code->instruction_count * sizeof(bool)),
                       allocate((code->stack_base + 1U) * sizeof(bool))};
    uint8_t *marks = allocate(code->instruction_count);
    mark_cycles(code, (uint32_t)(frame->at - code->instructions), marks);
    for (uint32_t i = 0; i < code->instruction_count; i++) shape.has_instruction[i] = is_on_cycle(marks[i]);
    free(marks);
    for (uint32_t local = 0; local < code->stack_base; local++) {
        shape.is_tally[local] = is_tally(code, shape.has_instruction, local);
        shape.has_tallies |= shape.is_tally[local];
    }
    return shape;
}

void loop_shape_free(LoopShape *shape) {
    free(shape->has_instruction);
    free(shape->is_tally);
}
