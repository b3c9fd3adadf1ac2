// A forward analysis of one method: for each instruction and register, a set of up to eight marks that its value may
// have. Where ways meet, the sets are joined.
#pragma once

#include "code/code.h"

typedef struct RegisterFlow RegisterFlow;
struct RegisterFlow {
    const Code *code;
    // Changes the marks, one byte for each register, as the instruction does.
    void (*execute)(RegisterFlow *flow, const Instruction *at, uint8_t *marks);
    uint8_t marks_of_exception; // when a handler is entered
    uint8_t *rows;
    bool has_changed;
};

// Gives the marks on entry, all empty, for the caller to fill; or NULL if the method is too large.
uint8_t *register_flow_begin(RegisterFlow *flow);

void register_flow_solve(RegisterFlow *flow);

// The marks before the instruction runs.
uint8_t *register_flow_marks(const RegisterFlow *flow, const Instruction *at);

// The join of the marks of the registers from `first` on that are live before the instruction.
unsigned register_flow_live_marks(const Code *code, const Instruction *at, const uint8_t *marks, unsigned first);

void register_flow_end(RegisterFlow *flow);
