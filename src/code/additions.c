#include "code/additions.h"

enum { LONGEST_ADDITION = 16, MOST_REGISTERS = 256, SMALL_CONSTANTS = 1 << 14 };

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
    bool is_small_constant = at->op == OP_CONST && at->bits < SMALL_CONSTANTS;
    values->of[at->a] = at->op == OP_MOVE   ? values->of[at->b]
                        : is_small_constant ? (uint16_t)(UINT16_MAX - at->bits)
                                            : values->next++;
}

static uint64_t place_of(const Instruction *at, const Values *values) {
    if (opcode_has(at->op, USES_STATIC)) return at->c;
    bool is_element = opcode_has(at->op, USES_ELEMENT);
    return (uint64_t)(1 + is_element) << 32 | (uint32_t)values->of[at->b] << 16 |
           (is_element ? values->of[at->c] : at->c);
}

static bool is_live_in_a_handler(const Code *code, unsigned reg) {
    for (uint32_t i = 0; reg < code->stack_base && i < code->handler_count; i++) {
        if (map_has_register(code_live_map(code, code->instructions + code->handlers[i].target), reg)) return true;
    }
    return false;
}

// Of what the register holds after that instruction.
static ResultFate fate_of(const Code *code, const Instruction *at, unsigned value) {
    for (at++;; at++) {
        if (!map_has_register(code_live_map(code, at), value)) return RESULT_DROPPED;
        if (at->op == OP_RETURN) return RESULT_RETURNED;
        bool is_pure = opcode_has(at->op, IS_COPY | IS_ARITHMETIC | IS_CONVERSION) && !opcode_has(at->op, CAN_THROW);
        bool is_argument = opcode_has(at->op, IS_CALL) && value >= at->a;
        if (opcode_has(at->op, IS_JUMP | ENDS_FLOW) || is_argument ||
            (!is_pure && (reads(at, value) || is_live_in_a_handler(code, value))))
            return RESULT_USED;
        if (!reads(at, value)) continue;
        if (at->a != value && is_live_after(code, at, value)) return RESULT_USED;
        value = at->a;
    }
}

typedef struct {
    const Instruction *store; // or NULL
    ResultFate fate;          // of the value before or after, as in `return count++`
} Addition;

// It looks from `first` on, for the copies that lead up to the load.
static Addition addition_from(const Code *code, const Instruction *first, const Instruction *load) {
    enum { NONE = MOST_REGISTERS };
    Values values = {.next = MOST_REGISTERS};
    for (unsigned i = 0; i < code->register_count; i++) values.of[i] = (uint16_t)i;
    for (const Instruction *at = first; at < load; at++) note_write(&values, at);
    uint64_t place = place_of(load, &values);
    note_write(&values, load);
    unsigned sum = load->a, copy = NONE;
    bool has_added = false;
    const Instruction *at = load + 1;
    for (; !opcode_has(at->op, STORES_A); note_write(&values, at++)) {
        if (at == load + LONGEST_ADDITION || !only_computes(at) || is_live_in_a_handler(code, sum))
            return (Addition){0};
        if (at->op == OP_MOVE && at->b == copy && at->a != sum && !is_live_after(code, at, copy)) {
            copy = at->a;
        } else if (reads(at, copy) || at->a == copy) {
            return (Addition){0};
        } else if (adds_to(at, sum)) {
            if (at->a != sum && is_live_after(code, at, sum) && copy != NONE) return (Addition){0};
            if (at->a != sum && is_live_after(code, at, sum)) copy = sum;
            sum = at->a;
            has_added |= at->op != OP_MOVE;
        } else if (reads(at, sum) || at->a == sum) {
            return (Addition){0};
        }
        if (copy != NONE && is_live_in_a_handler(code, copy)) return (Addition){0};
    }
    bool is_kept = is_live_after(code, at, sum);
    if (!has_added || at->a != sum || place_of(at, &values) != place || (is_kept && copy != NONE) ||
        is_entered_midway(code, first, at))
        return (Addition){0};
    return (Addition){at, fate_of(code, at, copy == NONE ? sum : copy)};
}

static Addition addition_of(const Code *code, const Instruction *load) {
    if (!is_load(load)) return (Addition){0};
    const Instruction *first = load;
    while (first > code->instructions && load - first < LONGEST_ADDITION &&
           (first[-1].op == OP_MOVE || first[-1].op == OP_CONST))
        first--;
    return addition_from(code, first, load);
}

// Of two loads that lead to one store, as in `x += x`, the later is an ordinary read.
static const Instruction *load_of(const Code *code, const Instruction *store) {
    ptrdiff_t room = store - code->instructions;
    for (const Instruction *at = store - (room < LONGEST_ADDITION ? room : LONGEST_ADDITION); at < store; at++) {
        if (addition_of(code, at).store == store) return at;
    }
    return NULL;
}

ResultFate code_fate_of_addition(const Code *code, const Instruction *at) {
    if (!is_access(at) || code->register_count > MOST_REGISTERS) return RESULT_USED;
    const Instruction *load = is_load(at) ? at : load_of(code, at);
    Addition addition = load ? addition_of(code, load) : (Addition){0};
    return addition.store && load_of(code, addition.store) == load ? addition.fate : RESULT_USED;
}

ResultFate code_fate_of_result(const Code *code, const Instruction *call) { return fate_of(code, call, call->b); }
