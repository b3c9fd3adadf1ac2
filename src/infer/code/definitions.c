#include "infer/code/definitions.h"

#include <string.h>

enum { MOST_CELLS = 1 << 22 };

static IdPool pool;

// After the registers comes a cell that is empty until the instruction is reached.
static size_t row_width(const Flow *flow) { return flow->code->register_count + 1U; }
static const IdSet **row_at(const Flow *flow, uint32_t index) { return flow->rows + index * row_width(flow); }

void instruction_successors(const Code *code, uint32_t index, Indexes *next) {
    const Instruction *at = code->instructions + index;
    const Switch *table = opcode_has(at->op, IS_SWITCH) ? handle_target(at->x) : NULL;
    for (uint32_t i = 0; table && i < table->count; i++) VECTOR_PUSH(*next, index + (uint32_t)table->cases[i].jump);
    if (opcode_has(at->op, IS_JUMP)) VECTOR_PUSH(*next, index + (uint32_t)at->k);
    if (!opcode_has(at->op, ENDS_FLOW)) VECTOR_PUSH(*next, index + 1);
}

void instruction_handlers(const Code *code, uint32_t index, Indexes *next) {
    for (uint32_t i = 0; i < code->handler_count && opcode_has(code->instructions[index].op, CAN_THROW); i++)
        if (index >= code->handlers[i].start && index < code->handlers[i].end)
            VECTOR_PUSH(*next, code->handlers[i].target);
}

// Whether it changed an instruction that is not after `from`.
static bool pass_on(Flow *flow, const IdSet *const *row, uint32_t from, uint32_t to) {
    const IdSet **target = row_at(flow, to);
    const uint32_t *live = code_live_map(flow->code, flow->code->instructions + to);
    bool has_changed = false;
    for (unsigned i = 0; i < row_width(flow); i++) {
        if (i < flow->code->register_count && !map_has_register(live, i)) continue;
        const IdSet *both = ids_union(&pool, target[i], row[i]);
        has_changed |= both != target[i];
        target[i] = both;
    }
    flow->has_cycles |= to <= from;
    return has_changed && to <= from;
}

static void execute(const Flow *flow, uint32_t index, const IdSet **row) {
    const Instruction *at = flow->code->instructions + index;
    bool gives_result = opcode_has(at->op, IS_CALL) && *descriptor_result(call_descriptor(flow->method, at)) != 'V';
    if (at->op == OP_MOVE)
        row[at->a] = row[at->b];
    else if (opcode_has(at->op, WRITES_A))
        row[at->a] = ids_single(&pool, index);
    else if (at->op == OP_CHECKCAST || gives_result)
        row[at->b] = ids_single(&pool, index);
}

static bool follow(Flow *flow, uint32_t index, const IdSet **row, Indexes *next) {
    const Code *code = flow->code;
    bool must_repeat = false;
    for (uint32_t i = 0; i < code->handler_count && opcode_has(code->instructions[index].op, CAN_THROW); i++) {
        if (index < code->handlers[i].start || index >= code->handlers[i].end) continue;
        memcpy(row, row_at(flow, index), row_width(flow) * sizeof *row);
        row[code->stack_base] = ids_single(&pool, flow->first_handler + i);
        must_repeat |= pass_on(flow, row, index, code->handlers[i].target);
    }
    memcpy(row, row_at(flow, index), row_width(flow) * sizeof *row);
    execute(flow, index, row);
    next->count = 0;
    instruction_successors(code, index, next);
    VECTOR_EACH (to, *next) must_repeat |= pass_on(flow, row, index, *to);
    return must_repeat;
}

static void solve(Flow *flow) {
    const Method *method = flow->method;
    const Code *code = flow->code;
    unsigned slot = 0;
    uint32_t argument = flow->first_argument;
    if (!(method->access & ACC_STATIC)) flow->rows[slot++] = ids_single(&pool, argument);
    for (const char *type = method->descriptor + 1; *type != ')';
         slot += type_slots(*type), type = descriptor_skip(type))
        flow->rows[slot] = ids_single(&pool, ++argument);
    flow->rows[code->register_count] = ids_single(&pool, 0);
    Indexes next = {0};
    for (bool must_repeat = true; must_repeat;) {
        must_repeat = false;
        for (uint32_t index = 0; index < code->instruction_count; index++)
            if (flow_reaches(flow, code->instructions + index))
                must_repeat |= follow(flow, index, row_at(flow, code->instruction_count), &next);
    }
    VECTOR_FREE(next);
}

const Flow *flow_of(const Method *method) {
    static Map known;
    Flow *flow = (Flow *)(uintptr_t)map_get(&known, handle_of(method));
    if (flow) return flow;
    const Code *code = instructions_of(method);
    size_t cells = code ? (code->instruction_count + (size_t)1) * (code->register_count + 1U) : 0;
    if (!code || cells > MOST_CELLS) return NULL;
    uint32_t first_handler = code->instruction_count + argument_count(method->descriptor);
    flow = allocate(sizeof *flow);
    *flow = (Flow){method,
                   code,
                   code->instruction_count,
                   first_handler,
                   first_handler + code->handler_count,
                   .rows = allocate(cells * sizeof *flow->rows)};
    solve(flow);
    *map_slot(&known, handle_of(method)) = (uintptr_t)flow;
    return flow;
}

static bool holds_through_casts(const Flow *flow, const IdSet *definitions, uint32_t definition, Map *seen) {
    FOR_EACH_ID (id, definitions) {
        const Instruction *at = flow_instruction(flow, *id);
        if (*id == definition || (at && at->op == OP_CHECKCAST && !(*map_slot(seen, *id + 1))++ &&
                                  holds_through_casts(flow, flow_definitions(flow, at, at->b), definition, seen)))
            return true;
    }
    return false;
}

bool flow_may_hold(const Flow *flow, const IdSet *definitions, uint32_t definition) {
    Map seen = {0};
    bool holds = holds_through_casts(flow, definitions, definition, &seen);
    map_free(&seen);
    return holds;
}

int32_t flow_array_length(const Flow *flow, const Instruction *at) {
    if (!at || (at->op != OP_NEWARRAY && at->op != OP_ANEWARRAY)) return -1;
    const Instruction *length = flow_sole_instruction(flow, flow_definitions(flow, at, at->b));
    return length && length->op == OP_CONST && length->k >= 0 ? length->k : -1;
}

const Instruction *flow_construction(const Flow *flow, const Instruction *made) {
    const Instruction *found = NULL;
    for (const Instruction *at = flow->code->instructions; at < flow->code->instructions + flow->first_argument; at++) {
        if (at->op != OP_INVOKESPECIAL || flow_sole_instruction(flow, flow_argument(flow, at, 0)) != made ||
            class_file_member(flow->method->owner->file, at->c).name[0] != '<')
            continue;
        if (found) return NULL;
        found = at;
    }
    return found;
}

bool flow_can_repeat(const Flow *flow, const Instruction *at, uint32_t definition) {
    if (!flow->has_cycles) return false;
    uint32_t start = (uint32_t)(at - flow->code->instructions);
    bool *is_seen = allocate(flow->code->instruction_count);
    Indexes pending = {0};
    instruction_successors(flow->code, start, &pending);
    while (pending.count && !is_seen[start]) {
        uint32_t index = VECTOR_POP(pending);
        if (is_seen[index]) continue;
        is_seen[index] = true;
        if (index != definition) instruction_successors(flow->code, index, &pending);
        instruction_handlers(flow->code, index, &pending);
    }
    bool repeats = is_seen[start];
    VECTOR_FREE(pending);
    free(is_seen);
    return repeats;
}
