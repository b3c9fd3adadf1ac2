// The terms of arithmetic instructions, and the conditions of jumps and switches.
#include "shadow/step.h"

#include "shadow/meanings.h"

static Expr operand(const Slot *slot, Sort sort) {
    Expr term = shadow_of(*shadow_register(slot));
    if (!term) return expr_constant(sort, *slot);
    return sort_is_float(sort) ? expr_as_float(term) : expr_as_bits(term);
}

Expr shadow_compute(const Instruction *at, const Slot *r) {
    Expr left = operand(&r[at->b], meaning_first_sort(at));
    Expr right = opcode_has(at->op, READS_C) ? operand(&r[at->c], meaning_second_sort(at)) : 0;
    return shadow_of(meaning_of_arithmetic(at, left, right));
}

Expr shadow_jump_condition(const Instruction *at, const Slot *r) {
    Expr left = operand(&r[at->b], SORT_INT);
    return meaning_of_jump(at, left, opcode_has(at->op, READS_C) ? operand(&r[at->c], SORT_INT) : 0);
}

// All the keys that lead to one place are one case.
void shadow_switch(Thread *thread, const Instruction *at, const Slot *r) {
    const Switch *table = handle_target(at->x);
    Expr selector = operand(&r[at->b], SORT_INT);
    int32_t jump = at->k;
    for (uint32_t i = 0; i < table->count; i++)
        if (table->cases[i].key == (int32_t)r[at->b]) jump = table->cases[i].jump;
    Expr listed = expr_bool(false);
    for (uint32_t i = 0; i < table->count; i++)
        if ((table->cases[i].jump == jump) != (jump == at->k))
            listed = expr_or(listed, expr_same(selector, expr_int(table->cases[i].key)));
    shadow_branch(thread, listed, jump != at->k, BRANCH_CASE);
}

void shadow_check_null(Thread *thread, Value reference, BranchKind kind) {
    if (reference.term) shadow_branch(thread, expr_same(reference.term, expr_int(0)), !reference.bits, kind);
}

void shadow_check_divisor(Thread *thread, Value divisor, Sort sort) {
    if (divisor.term)
        shadow_branch(thread, expr_same(divisor.term, expr_constant(sort, 0)), !divisor.bits, BRANCH_CHECK);
}

void shadow_note_message(Thread *thread, Value value) {
    if (!shadow_of(value.term) || !thread->state.exception) return;
    Expr condition = expr_same(value.term, expr_constant(SORT_INT, value.bits));
    Expr earlier = shadow_note(thread->state.exception);
    shadow_branch(thread, condition, true, BRANCH_LAYOUT);
    shadow_set_note(thread->state.exception, earlier ? expr_and(earlier, condition) : condition);
}
