#include "runtime/threads/instants.h"

#include "base/hash.h"
#include "base/map.h"
#include "code/register_flow.h"
#include "runtime/classes/loader.h"
#include "runtime/threads/action.h"
#include "runtime/threads/time_flow.h"

// What a register may hold. An instant must have exactly one of these marks wherever it is used.
enum { NO_INSTANT = 1, NANOSECONDS = 2, MILLISECONDS = 4, ANY_INSTANT = NANOSECONDS | MILLISECONDS };

// Arguments have the marks of their instants in two bits each.
typedef uint64_t Arguments;
enum { MOST_ARGUMENTS = 32, DEEPEST_CALL = 8 };

// For one method with given arguments.
typedef struct {
    bool escapes;
    struct {
        bool holds;          // an instant is live before the instruction
        Arguments arguments; // of a call
    } at[];
} Summary;

typedef struct {
    RegisterFlow registers;
    const Method *method;
    unsigned depth;
    bool escapes;
} Flow;

static const Summary *summary_of(const Method *method, Arguments arguments, unsigned depth);

static bool is_instant(unsigned marks) { return marks == NANOSECONDS || marks == MILLISECONDS; }

static Arguments arguments_at(Flow *flow, const Instruction *at, const uint8_t *marks) {
    const Code *code = flow->registers.code;
    Arguments arguments = 0;
    for (unsigned i = at->a; i < code->register_count; i++) {
        if (!map_has_register(code_live_map(code, at), i) || !(marks[i] & ANY_INSTANT)) continue;
        if (is_instant(marks[i]) && i - at->a < MOST_ARGUMENTS)
            arguments |= (Arguments)(marks[i] >> 1) << 2 * (i - at->a);
        else
            flow->escapes = true;
    }
    return arguments;
}

// The one piece of bytecode that the call can run, or NULL.
static const Method *only_callee(const Method *caller, MemberReference callee) {
    bool is_named = callee.class_name && callee.class_name[0] != '[';
    const Class *class = is_named ? loader_peek(caller->owner, callee.class_name) : NULL;
    const Method *method = class ? class_find_method(class, callee.name, callee.descriptor) : NULL;
    bool is_only = method && method->access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL);
    return is_only && !method->owner->in_jdk && method->member->code ? method : NULL;
}

static unsigned call_result(Flow *flow, const Instruction *at, const uint8_t *marks) {
    MemberReference callee = class_file_member(flow->method->owner->file, at->c);
    if (time_is_read_by(callee)) return callee.name == SYMBOL("nanoTime") ? NANOSECONDS : MILLISECONDS;
    Arguments arguments = arguments_at(flow, at, marks);
    if (!arguments || flow->escapes) return NO_INSTANT;
    const Method *method = flow->depth < DEEPEST_CALL ? only_callee(flow->method, callee) : NULL;
    flow->escapes = !method || summary_of(method, arguments, flow->depth + 1)->escapes;
    return NO_INSTANT;
}

// Gives 0 if the result depends on what time it is, and is no instant.
static unsigned result_of(Opcode op, unsigned left, unsigned right) {
    if (op == OP_MOVE || (op == OP_LADD_K && is_instant(left))) return left;
    if ((op == OP_LADD || op == OP_LSUB) && is_instant(left) && right == NO_INSTANT) return left;
    if (op == OP_LADD && left == NO_INSTANT && is_instant(right)) return right;
    return (op == OP_LSUB || op == OP_LCMP) && is_instant(left) && left == right ? NO_INSTANT : 0;
}

static void execute(RegisterFlow *registers, const Instruction *at, uint8_t *marks) {
    Flow *flow = (Flow *)registers;
    if (opcode_has(at->op, IS_CALL)) {
        marks[at->b] = (uint8_t)call_result(flow, at, marks);
        return;
    }
    unsigned left = opcode_has(at->op, READS_B) ? marks[at->b] : 0;
    unsigned right = opcode_has(at->op, READS_C) ? marks[at->c] : 0;
    unsigned stored = opcode_has(at->op, STORES_A) ? marks[at->a] : 0;
    unsigned result = (left | right | stored) & ANY_INSTANT ? result_of(at->op, left, right) : NO_INSTANT;
    flow->escapes |= !result;
    if (opcode_has(at->op, WRITES_A)) marks[at->a] = (uint8_t)result;
}

static Summary *summarise(const Method *method, Arguments arguments, unsigned depth) {
    // A method that has not run yet has the same instructions when it does.
    const Code *code = method->code ?: code_decode(method->owner->file, method->member, NULL, &(Error){0});
    Flow flow = {{code, execute, NO_INSTANT}, method, depth};
    uint8_t *entry = code ? register_flow_begin(&flow.registers) : NULL;
    Summary *summary = allocate(sizeof *summary + (entry ? code->instruction_count : 0) * sizeof *summary->at);
    if (!entry) return summary->escapes = true, summary;
    for (unsigned i = 0; i < code->register_count; i++, arguments >>= 2)
        entry[i] = arguments & 3 ? (arguments & 3) << 1 : NO_INSTANT;
    register_flow_solve(&flow.registers);
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const Instruction *at = &code->instructions[i];
        const uint8_t *marks = register_flow_marks(&flow.registers, at);
        summary->at[i].holds = register_flow_live_marks(code, at, marks, 0) & ANY_INSTANT;
        if (opcode_has(at->op, IS_CALL)) summary->at[i].arguments = arguments_at(&flow, at, marks);
    }
    register_flow_end(&flow.registers);
    summary->escapes = flow.escapes;
    return summary;
}

static const Summary *summary_of(const Method *method, Arguments arguments, unsigned depth) {
    static Map summaries;
    uint64_t key = hash_pair((uintptr_t)method, arguments) | 1;
    Summary *summary = (Summary *)map_get(&summaries, key);
    if (summary) return summary;
    summary = summarise(method, arguments, depth);
    *map_slot(&summaries, key) = (uintptr_t)summary;
    return summary;
}

// NULL for a frame that holds none. Had a method from which they escape been given one, or read one, that would be
// known.
static const Summary *summary_of_frame(const Frame *frame, Arguments arguments) {
    if (frame->method->is_stub || frame->method->owner->in_jdk) return NULL;
    const Summary *summary = summary_of(frame->method, arguments, 0);
    return summary->escapes ? NULL : summary;
}

static size_t index_of(const Frame *frame) { return (size_t)(frame->at - frame->method->code->instructions); }

static MemberReference callee_at(const Frame *frame) {
    return class_file_member(frame->method->owner->file, frame->at->c);
}

static bool reading_stays_in_frames(const Thread *reader) {
    const Frame *top = thread_top(reader);
    const Summary *summary = NULL;
    for (const Frame *frame = &reader->frames[reader->state.instant_frame - 1]; frame <= top; frame++) {
        Arguments arguments = summary ? summary->at[index_of(frame - 1)].arguments : 0;
        // Before the call itself, a class loader or an initialiser may run.
        const Method *callee = arguments ? only_callee(frame[-1].method, callee_at(frame - 1)) : NULL;
        if (!callee || callee != frame->method) arguments = 0;
        summary = summary_of_frame(frame, arguments);
    }
    return summary && opcode_has(top->at->op, IS_CALL) && time_is_read_by(callee_at(top));
}

void instants_escape(void) {
    vm.state.instant_has_escaped = true;
    if (vm.state.time_was_forgotten) action_learn_fact(FACT_EXACT_TIME);
}

void instants_note_reading(Thread *reader) {
    ThreadState *state = &reader->state;
    if (vm.state.instant_has_escaped || !vm.is_checking) return;
    vm.state.instant_holders += !state->instant_frame;
    if (!state->instant_frame || state->instant_frame > state->depth) state->instant_frame = state->depth;
    if (!reading_stays_in_frames(reader)) instants_escape();
}

// An instant that a frame has passed on is still live at its call, so arguments need not be followed.
static bool holds_instant(const Thread *thread) {
    for (uint32_t i = thread->state.instant_frame - 1; i < thread->state.depth; i++) {
        const Summary *summary = summary_of_frame(&thread->frames[i], 0);
        if (summary && summary->at[index_of(&thread->frames[i])].holds) return true;
    }
    return false;
}

bool instants_are_forgotten(Thread *thread) {
    INVARIANT(thread->state.instant_frame && vm.state.instant_holders);
    if (vm.state.instant_has_escaped || holds_instant(thread)) return false;
    thread->state.instant_frame = 0;
    if (--vm.state.instant_holders) return false;
    if (!vm.reducing || vm.clock_is_held || vm.facts & FACT_EXACT_TIME || vm.revision < REVISION_PLATFORM) return false;
    vm.state.time_was_forgotten = true;
    return true;
}
