#include "code/additions.h"

enum { LONGEST_ADDITION = 16, MOST_REGISTERS = 256 };

static bool is_live_after(const Code *code, const Instruction *at, unsigned reg) {
    return map_has_register(code_live_map(code, at + 1), reg);
}

static bool reads(const Instruction *at, unsigned reg) {
    return (opcode_has(at->op, READS_B) && at->b == reg) || (opcode_has(at->op, READS_C) && at->c == reg) ||
           (opcode_has(at->op, STORES_A) && at->a == reg);
}

static bool is_access(const Instruction *at) { return opcode_has(at->op, USES_FIELD | USES_STATIC | USES_ELEMENT); }
static bool is_load(const Instruction *at) { return is_access(at) && opcode_has(at->op, WRITES_A); }

static bool only_computes(const Instruction *at) {
    return opcode_has(at->op, IS_COPY | IS_ARITHMETIC | IS_CONVERSION) || is_load(at) || at->op == OP_ARRAY_LENGTH;
}

// Whether the result is `sum` plus something else.
static bool adds_to(const Instruction *at, unsigned sum) {
    switch (at->op) {
    case OP_MOVE:
    case OP_IADD_K:
    case OP_LADD_K: return at->b == sum;
    case OP_IADD:
    case OP_LADD: return (at->b == sum) != (at->c == sum);
    case OP_ISUB:
    case OP_LSUB: return at->b == sum && at->c != sum;
    default: return false;
    }
}

static bool is_between(const Instruction *target, const Instruction *first, const Instruction *last) {
    return target > first && target <= last;
}

static bool is_entered_midway(const Code *code, const Instruction *first, const Instruction *last) {
    for (const Instruction *at = code->instructions; at < code->instructions + code->instruction_count; at++) {
        if (opcode_has(at->op, IS_JUMP) && is_between(at + at->k, first, last)) return true;
        const Switch *table = opcode_has(at->op, IS_SWITCH) ? handle_target(at->x) : NULL;
        for (uint32_t i = 0; table && i < table->count; i++) {
            if (is_between(at + table->cases[i].jump, first, last)) return true;
        }
    }
    for (uint32_t i = 0; i < code->handler_count; i++) {
        if (is_between(code->instructions + code->handlers[i].target, first, last)) return true;
    }
    return false;
}

// Numbers the registers' values, so that copies of one reference or index are seen to be equal.
typedef struct {
    uint16_t of[MOST_REGISTERS], next;
} Values;

static void note_write(Values *values, const Instruction *at) {
    values->of[at->a] = at->op == OP_MOVE ? values->of[at->b] : values->next++;
}

static uint64_t place_of(const Instruction *at, const Values *values) {
    if (opcode_has(at->op, USES_STATIC)) return at->c;
    bool is_element = opcode_has(at->op, USES_ELEMENT);
    return (uint64_t)(1 + is_element) << 32 | (uint32_t)values->of[at->b] << 16 |
           (is_element ? values->of[at->c] : at->c);
}

// The store that puts the sum back, or NULL. It looks from `first` on, for the copies that lead up to the load.
static const Instruction *store_after(const Code *code, const Instruction *first, const Instruction *load) {
    Values values = {.next = MOST_REGISTERS};
    for (unsigned i = 0; i < code->register_count; i++) values.of[i] = (uint16_t)i;
    for (const Instruction *at = first; at < load; at++) note_write(&values, at);
    uint64_t place = place_of(load, &values);
    note_write(&values, load);
    unsigned sum = load->a;
    bool has_added = false;
    for (const Instruction *at = load + 1; at < load + LONGEST_ADDITION; at++) {
        if (opcode_has(at->op, STORES_A)) {
            bool is_index = opcode_has(at->op, READS_C) && at->c == sum;
            bool fits = has_added && at->a == sum && !is_index && place_of(at, &values) == place;
            return fits && !is_live_after(code, at, sum) && !is_entered_midway(code, first, at) ? at : NULL;
        }
        if (adds_to(at, sum) && (at->a == sum || !is_live_after(code, at, sum))) {
            sum = at->a;
            has_added |= at->op != OP_MOVE;
        } else if (!only_computes(at) || reads(at, sum) || at->a == sum || sum < code->stack_base) {
            return NULL; // a local would show to a handler
        }
        note_write(&values, at);
    }
    return NULL;
}

static const Instruction *store_of(const Code *code, const Instruction *load) {
    if (!is_load(load)) return NULL;
    const Instruction *first = load;
    while (first > code->instructions && first[-1].op == OP_MOVE) first--;
    return store_after(code, first, load);
}

// Of two loads that lead to one store, as in `x += x`, the later is an ordinary read.
static const Instruction *load_of(const Code *code, const Instruction *store) {
    ptrdiff_t room = store - code->instructions;
    for (const Instruction *at = store - (room < LONGEST_ADDITION ? room : LONGEST_ADDITION); at < store; at++) {
        if (store_of(code, at) == store) return at;
    }
    return NULL;
}

bool code_adds_in_place(const Code *code, const Instruction *at) {
    if (!is_access(at) || code->register_count > MOST_REGISTERS) return false;
    if (!is_load(at)) return load_of(code, at);
    const Instruction *store = store_of(code, at);
    return store && load_of(code, store) == at;
}

ResultFate code_fate_of_result(const Code *code, const Instruction *call) {
    unsigned result = call->b;
    for (const Instruction *at = call + 1;; at++) {
        if (!map_has_register(code_live_map(code, at), result)) return RESULT_DROPPED;
        if (at->op == OP_RETURN) return RESULT_RETURNED;
        if (!opcode_has(at->op, IS_COPY | IS_ARITHMETIC | IS_CONVERSION) || opcode_has(at->op, CAN_THROW))
            return RESULT_USED;
        if (!reads(at, result)) continue;
        if (at->a != result && is_live_after(code, at, result)) return RESULT_USED;
        result = at->a;
    }
}
