#include "code/superinstructions.h"

_Static_assert(SUPERINSTRUCTION_COUNT <= UINT8_MAX + 1, "a superinstruction fits a byte");

static bool is_intrinsic(const Instruction *at) {
    switch (at->superinstruction) {
#define INTRINSIC_CASE(name) case INTRINSIC_##name:
        INTRINSICS(INTRINSIC_CASE)
        return true;
    default: return false;
    }
}

static Superinstruction pair_of(const Instruction *at) {
    switch (at[0].op << 8 | at[1].op) {
#define PAIR_CASE(first, second) \
    case OP_##first << 8 | OP_##second: return SUPERINSTRUCTION_##first##_THEN_##second;
        PAIRS(PAIR_CASE)
    default: return SUPERINSTRUCTION_NONE;
    }
}

static Superinstruction single_of(const Instruction *at) {
#define SINGLE_ENTRY(name, properties) [OP_##name] = SUPERINSTRUCTION_##name,
    static const uint8_t singles[] = {OPCODES(SINGLE_ENTRY)};
    return singles[at->op];
}

void superinstruction_choose(const Code *code, Instruction *at) {
    if (is_intrinsic(at)) return;
    bool has_next = at + 1 < code->instructions + code->instruction_count && !is_intrinsic(at + 1);
    Superinstruction pair = has_next ? pair_of(at) : SUPERINSTRUCTION_NONE;
    at->superinstruction = (uint8_t)(pair ? pair : single_of(at));
}
