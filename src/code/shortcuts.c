#include "code/shortcuts.h"

_Static_assert(SHORTCUT_COUNT <= UINT8_MAX + 1, "a shortcut fits a byte");

static bool is_intrinsic(const Instruction *at) {
    return at->shortcut >= INTRINSIC_INT_MIN && at->shortcut < SHORTCUT_MOVE_THEN_MOVE;
}

static Shortcut pair_of(const Instruction *at) {
    switch (at[0].op << 8 | at[1].op) {
#define PAIR_CASE(first, second) \
    case OP_##first << 8 | OP_##second: return SHORTCUT_##first##_THEN_##second;
        PAIRS(PAIR_CASE)
    default: return SHORTCUT_NONE;
    }
}

void shortcut_choose(const Code *code, Instruction *at) {
    if (is_intrinsic(at)) return;
    bool has_next = at + 1 < code->instructions + code->instruction_count && !is_intrinsic(at + 1);
    Shortcut pair = has_next ? pair_of(at) : SHORTCUT_NONE;
    at->shortcut = (uint8_t)(pair ? pair : SHORTCUT_NONE + 1U + at->op);
}
