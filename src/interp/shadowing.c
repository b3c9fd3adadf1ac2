// The interpreter that carries symbolic values.
#include "interp/edges.h"
#include "shadow/step.h"

#define INTERPRET interpret_shadowing
#define CHECKING 1
#define SHADOWING

static __attribute__((noinline)) void cover(const Frame *frame, const Instruction *at, uint8_t mark) {
    *coverage_of(at) |= mark;
    ++*(frame->method->owner->in_jdk ? &jdk_news : &shadow_news);
}

static __attribute__((noinline)) bool record_jump(Thread *thread, const Instruction *at, const Slot *r, bool taken) {
    if (!opcode_has(at->op, TESTS_SAME)) return shadow_branch(thread, shadow_jump_condition(at, r), taken, BRANCH_JUMP);
    if (opcode_has(at->op, READS_C))
        return shadow_same_object(thread, value_in(&r[at->b]), value_in(&r[at->c])) == (at->op == OP_IF_SAME);
    shadow_check_null(thread, value_in(&r[at->b]), BRANCH_JUMP);
    return taken;
}

static inline __attribute__((always_inline)) bool follow_jump(Thread *thread, Frame *frame, Instruction *at,
                                                              const Slot *r, Opcode op, bool taken) {
    uint32_t terms = *shadow_register(&r[at->b]);
    if (opcode_has(op, READS_C)) terms |= *shadow_register(&r[at->c]);
    if (op == OP_IF_SAME || op == OP_IF_NOT_SAME) terms |= shadow_bytes[(Ref)r[at->b]] | shadow_bytes[(Ref)r[at->c]];
    if (UNLIKELY(terms)) {
        frame->at = at;
        taken = record_jump(thread, at, r, taken);
    }
    if (frame->method->owner->source == shadow_own_code.source)
        shadow_own_code.last_jump = 2 * (uint64_t)handle_of(at) + taken;
    uint8_t mark = taken ? COVERED_TAKEN : COVERED_NOT_TAKEN;
    if (UNLIKELY(!(*coverage_of(at) & mark))) cover(frame, at, mark);
    return taken;
}

static inline int32_t follow_case(const Frame *frame, const Instruction *at, int32_t jump) {
    if (UNLIKELY(!(*coverage_of(at + jump) & COVERED_CASE))) cover(frame, at + jump, COVERED_CASE);
    return jump;
}

static void unwind(Thread *thread) {
    exception_unwind(thread);
    if (!thread->state.exception)
        *shadow_register(&thread_top(thread)->registers[thread_top(thread)->method->code->stack_base]) = 0;
}

#define TAKEN(name, condition) follow_jump(thread, frame, at, registers, OP_##name, condition)
#define CASE(jump) follow_case(frame, at, jump)
#define UNWIND unwind
#define HANDLER_ADDRESS(name, properties) &&shadow_##name,
#define INTRINSIC_ADDRESS(name) &&no_superinstruction,
#define PAIR_ADDRESS(first, second) &&shadow_##first##_THEN_##second,

#include "interp/body.inc"
