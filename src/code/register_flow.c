#include "code/register_flow.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 1 << 24 };

// After the registers comes a byte that says whether the instruction is reached.
static size_t row_width(const Code *code) { return code->register_count + 1U; }

uint8_t *register_flow_marks(const RegisterFlow *flow, const Instruction *at) {
    return flow->rows + (size_t)(at - flow->code->instructions) * row_width(flow->code);
}

unsigned register_flow_live_marks(const Code *code, const Instruction *at, const uint8_t *marks, unsigned first) {
    const uint32_t *live = code_live_map(code, at);
    unsigned join = 0;
    for (unsigned i = first; i < code->register_count; i++) join |= map_has_register(live, i) ? marks[i] : 0;
    return join;
}

uint8_t *register_flow_begin(RegisterFlow *flow) {
    const Code *code = flow->code;
    if (code->instruction_count * row_width(code) > MOST_CELLS) return NULL;
    flow->rows = allocate((code->instruction_count + 1) * row_width(code));
    flow->rows[code->register_count] = true;
    return flow->rows;
}

static void pass_on(RegisterFlow *flow, const uint8_t *marks, const Instruction *to) {
    uint8_t *target = register_flow_marks(flow, to);
    for (size_t i = 0; i < row_width(flow->code); i++) {
        flow->has_changed |= (marks[i] & ~target[i]) != 0;
        target[i] |= marks[i];
    }
}

static void follow(RegisterFlow *flow, const Instruction *at, uint8_t *marks) {
    const Code *code = flow->code;
    uint32_t index = (uint32_t)(at - code->instructions);
    for (const Handler *handler = code->handlers; handler < code->handlers + code->handler_count; handler++) {
        if (index < handler->start || index >= handler->end) continue;
        memcpy(marks, register_flow_marks(flow, at), row_width(code));
        marks[code->stack_base] = flow->marks_of_exception;
        pass_on(flow, marks, code->instructions + handler->target);
    }
    memcpy(marks, register_flow_marks(flow, at), row_width(code));
    flow->execute(flow, at, marks);
    const Switch *table = opcode_has(at->op, IS_SWITCH) ? handle_target(at->x) : NULL;
    for (uint32_t i = 0; table && i < table->count; i++) pass_on(flow, marks, at + table->cases[i].jump);
    if (opcode_has(at->op, IS_JUMP)) pass_on(flow, marks, at + at->k);
    if (!opcode_has(at->op, ENDS_FLOW)) pass_on(flow, marks, at + 1);
}

void register_flow_solve(RegisterFlow *flow) {
    const Code *code = flow->code;
    const Instruction *end = code->instructions + code->instruction_count;
    uint8_t *scratch = register_flow_marks(flow, end);
    do {
        flow->has_changed = false;
        for (const Instruction *at = code->instructions; at < end; at++) {
            if (register_flow_marks(flow, at)[code->register_count]) follow(flow, at, scratch);
        }
    } while (flow->has_changed);
}

void register_flow_end(RegisterFlow *flow) { free(flow->rows); }
