// The flow of control within methods, and exceptions.
#include "explore/proving/sweep.h"

#include "explore/proving/attempt.h"
#include "explore/proving/claims.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/resolve.h"
#include "runtime/vm.h"
#include "shadow/meanings.h"

// Frames of this many words in all fit any stack that a proof accepts, even if they are interpreted.
enum { MOST_STACK_WORDS = 16384, WORDS_PER_FRAME = 16, WORK_PER_INSTRUCTION = 10 };

typedef struct {
    const Code *code;
    uint32_t *loop_ends;
} Body;

Sweep sweep;

// A loop reaches to the last jump back to its head, and further if another that begins in it does. So loops nest.
static uint32_t *find_loops(const Code *code) {
    uint32_t *ends = allocate(code->instruction_count * sizeof *ends);
    for (uint32_t i = 0; i < code->instruction_count; i++)
        if (code->instructions[i].op == OP_LOOP) ends[(int32_t)i + code->instructions[i].k] = i;
    for (uint32_t head = code->instruction_count; head--;)
        for (uint32_t inner = head + 1; inner <= ends[head]; inner++)
            if (ends[inner] > ends[head]) ends[head] = ends[inner];
    return ends;
}

static Body body_of(const Method *method) {
    static VECTOR(Body) bodies;
    static Map numbers;
    uint64_t *number = map_slot(&numbers, handle_of(method));
    if (!*number) {
        Error ignored;
        bool has_code = method->member && method->member->code;
        const Code *code = has_code ? code_decode(method->owner->file, method->member, NULL, &ignored) : NULL;
        VECTOR_PUSH(bodies, ((Body){code, code ? find_loops(code) : NULL}));
        *number = bodies.count;
    }
    return bodies.items[*number - 1];
}

const Code *sweep_code_of(const Method *method) { return body_of(method).code; }

static void end_runs(State *state) {
    for (Loop *loop = sweep.loop; loop; loop = loop->outer) loop->was_left = true;
    state_free(state);
}

void sweep_refuse(State *state) {
    if (!state) return;
    if (!sweep.is_probing) claims_rule_out(state->guard);
    end_runs(state);
}

static void deliver(Activation *activation, uint32_t index, State *state) {
    if (!state) return;
    for (Loop *loop = sweep.loop; loop && loop->activation->stack_words >= activation->stack_words;
         loop = loop->outer) {
        if (loop->activation == activation && index >= loop->head && index <= loop->end) break;
        loop->was_left = true;
        if (!loop->is_probed) continue;
        state_free(state);
        return;
    }
    const Code *code = activation->code;
    const uint32_t *live = index < code->instruction_count ? code_live_map(code, code->instructions + index) : NULL;
    activation->waiting[index] = state_merge(activation->waiting[index], state, live);
}

static uint32_t position_in(const Activation *activation) {
    return (uint32_t)(activation->at - activation->code->instructions);
}

// A jump back is to the head of a loop that is being swept, which looks there when its round is over.
static void jump(State *state, int32_t distance) {
    bool is_known = distance > 0 || sweep.top->loop_ends[(int32_t)position_in(sweep.top) + distance];
    if (is_known)
        deliver(sweep.top, position_in(sweep.top) + (uint32_t)distance, state);
    else
        sweep_refuse(state);
}

void sweep_on(State *state, Expr result) {
    if (state && result) state->registers.items[sweep.top->at->a] = result;
    jump(state, 1);
}

static const Handler *find_handler(const Activation *activation, Class *thrown) {
    for (uint32_t i = 0; i < activation->code->handler_count; i++) {
        const Handler *handler = &activation->code->handlers[i];
        if (position_in(activation) < handler->start || position_in(activation) >= handler->end) continue;
        if (!handler->catch_type) return handler;
        const Class *caught = resolve_class(vm.threads[0], activation->method->owner, handler->catch_type);
        if (!caught) attempt_give_up();
        if (class_is_subtype(thrown, caught)) return handler;
    }
    return NULL;
}

// The innermost frame that has a handler or is sealed; or NULL.
static Activation *find_catcher(Class *thrown) {
    Activation *activation = sweep.top;
    while (activation && !activation->is_sealed && !find_handler(activation, thrown)) activation = activation->caller;
    return activation;
}

bool sweep_may_end_in(Class *thrown) { return !find_catcher(thrown) && !attempt_counts_as_error(thrown); }

static void throw_known(State *state, Expr exception) {
    Class *thrown = object_at(exception).class;
    if (sweep_may_end_in(thrown)) {
        end_runs(state);
        return;
    }
    Activation *catcher = find_catcher(thrown);
    const Handler *handler = catcher ? find_handler(catcher, thrown) : NULL;
    if (!handler || handler->target <= position_in(catcher)) {
        sweep_refuse(state);
        return;
    }
    if (catcher != sweep.top) {
        state->registers.count = 0;
        VECTOR_EACH (value, catcher->registers) VECTOR_PUSH(state->registers, *value);
    }
    state->registers.items[catcher->code->stack_base] = exception;
    deliver(catcher, handler->target, state);
}

State *sweep_require(State *state, Expr condition, const char *exception) {
    State *failing = state_split(&state, expr_not(condition));
    if (failing) throw_known(failing, object_opaque(loader_known_class(exception), 0, NULL));
    return state;
}

static void compute(State *state, const Instruction *at) {
    Expr left = value_as(state->registers.items[at->b], meaning_first_sort(at));
    Expr right = opcode_has(at->op, READS_C) ? value_as(state->registers.items[at->c], meaning_second_sort(at)) : 0;
    if (opcode_has(at->op, CAN_THROW))
        state = sweep_require(state, expr_not(expr_same(right, expr_constant(expr_sort(right), 0))),
                              "java/lang/ArithmeticException");
    if (state) sweep_on(state, meaning_of_arithmetic(at, left, right));
}

static void branch(State *state, const Instruction *at) {
    Expr left = value_as(state->registers.items[at->b], SORT_INT);
    Expr right = opcode_has(at->op, READS_C) ? value_as(state->registers.items[at->c], SORT_INT) : expr_int(0);
    Expr condition = 0;
    if (!opcode_has(at->op, TESTS_SAME)) {
        condition = meaning_of_jump(at, left, right);
    } else if (opcode_has(at->op, READS_C) && reference_may_be_opaque(left) && reference_may_be_opaque(right)) {
        sweep_refuse(state);
        return;
    } else {
        condition = opcode_has(at->op, IS_NEGATED) ? expr_not(expr_same(left, right)) : expr_same(left, right);
    }
    recursion_note_term(condition);
    jump(state_split(&state, condition), at->k);
    jump(state, 1);
}

static void select_case(State *state, const Instruction *at) {
    const Switch *table = handle_target(at->x);
    Expr selector = value_as(state->registers.items[at->b], SORT_INT);
    for (uint32_t i = 0; i < table->count; i++)
        jump(state_split(&state, expr_same(selector, expr_int(table->cases[i].key))), table->cases[i].jump);
    jump(state, at->k);
}

static void leave(State *state, const Instruction *at) {
    Expr result = at->op == OP_RETURN ? state->registers.items[at->b] : 0;
    if (result) recursion_note_term(result);
    state->registers.count = 0;
    VECTOR_PUSH(state->registers, result);
    deliver(sweep.top, sweep.top->code->instruction_count, state);
}

static void execute(State *state, const Instruction *at) {
    attempt_charge(WORK_PER_INSTRUCTION);
    if (at->op == OP_MOVE) {
        state->registers.items[at->a] = state->registers.items[at->b];
        sweep_on(state, 0);
    } else if (at->op == OP_CONST) {
        sweep_on(state, expr_constant(at->bits >> SORT_INT ? SORT_LONG : SORT_INT, at->bits));
    } else if (opcode_has(at->op, IS_ARITHMETIC | IS_CONVERSION)) {
        compute(state, at);
    } else if (opcode_has(at->op, IS_CONDITIONAL)) {
        branch(state, at);
    } else if (opcode_has(at->op, IS_SWITCH)) {
        select_case(state, at);
    } else if (opcode_has(at->op, IS_JUMP)) {
        jump(state, at->k);
    } else if (opcode_has(at->op, IS_CALL)) {
        sweep_call(state);
    } else if (at->op == OP_RETURN || at->op == OP_RETURN_VOID) {
        leave(state, at);
    } else if (at->op == OP_THROW) {
        sweep_each_target(state, at->b, throw_known);
    } else {
        sweep_memory(state);
    }
}

void sweep_range(uint32_t first, uint32_t last) {
    Activation *activation = sweep.top;
    attempt_charge(last - first + 1);
    for (uint32_t index = first; index <= last; index++) {
        bool is_entered = sweep.loop && sweep.loop->activation == activation && sweep.loop->head == index;
        State *state = activation->waiting[index];
        if (activation->loop_ends[index] && !is_entered) {
            sweep_loop(index);
            index = activation->loop_ends[index];
        } else if (state) {
            activation->waiting[index] = NULL;
            activation->at = activation->code->instructions + index;
            execute(state, activation->at);
        }
    }
}

State *sweep_method(Method *method, State *state, bool is_sealed) {
    Body body = body_of(method);
    const Code *code = body.code;
    uint32_t words = (sweep.top ? sweep.top->stack_words : 0) + WORDS_PER_FRAME + (code ? code->register_count : 0U);
    // In a summary the stack may be of any depth, so a handler might catch its overflow.
    if (!state || !code || words > MOST_STACK_WORDS || (code->handler_count && recursion_is_summarising())) {
        sweep_refuse(state);
        return NULL;
    }
    while (state->registers.count < code->register_count) VECTOR_PUSH(state->registers, 0);
    Activation activation = {.method = method,
                             .code = code,
                             .loop_ends = body.loop_ends,
                             .waiting = allocate((code->instruction_count + 1) * sizeof(State *)),
                             .caller = sweep.top,
                             .stack_words = words,
                             .is_sealed = is_sealed};
    activation.waiting[0] = state;
    sweep.top = &activation;
    sweep_range(0, code->instruction_count - 1);
    sweep.top = activation.caller;
    State *returned = activation.waiting[code->instruction_count];
    // A state that was left behind would be runs that nothing accounts for.
    for (uint32_t i = 0; i < code->instruction_count; i++)
        if (activation.waiting[i]) attempt_give_up();
    free(activation.waiting);
    VECTOR_FREE(activation.registers);
    return returned;
}
