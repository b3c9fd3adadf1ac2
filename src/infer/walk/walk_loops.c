// Walks one iteration of a loop, and applies the closed form that loop_solve finds for it.
#include "code/bytecodes.h"
#include "infer/terms/conditions.h"
#include "infer/walk/loop.h"

enum { MOST_ITERATION_RUNS = 64 };

// The last instruction of the loop that begins at `header`, or 0.
static uint32_t loop_end(const Code *code, uint32_t header) {
    static Map ends;
    uint64_t key = (uint64_t)handle_of(code) << 32;
    if (!(*map_slot(&ends, key | UINT32_MAX))++) {
        for (uint32_t i = 0; i < code->instruction_count; i++)
            if (code->instructions[i].op == OP_LOOP)
                *map_slot(&ends, key | (i + (uint32_t)code->instructions[i].k)) = i;
    }
    return (uint32_t)map_get(&ends, key | header);
}

static bool assigns(const Instruction *at, uint32_t number) {
    if (opcode_has(at->op, IS_CALL)) return at->b == number;
    return opcode_has(at->op, WRITES_A) && at->a == number;
}

Expr loop_variable(const Loop *loop, Symbol type, size_t number) {
    Meaning meaning = {MEANS_BOUND, .type = type, .method = loop->activation->method,
                       .number = (uint64_t)loop->activation->at << 32 | number};
    return term_make(meaning, NULL, 0);
}

static void carry(Loop *loop, Carried carried, Symbol type) {
    carried.variable = loop_variable(loop, type, loop->carried.count);
    VECTOR_PUSH(loop->carried, carried);
}

// A constant in a register has no sort, so the loop's store to the variable has to tell.
static char type_in(const Loop *loop, uint32_t number) {
    Expr value = loop->activation->registers[number];
    if (!expr_is_constant(value)) return term_type(value) ? 'L' : sort_letter(expr_sort(value));
    const Bytecode *bytecode = loop->activation->method->member->code;
    const Code *code = loop->activation->code;
    for (uint32_t at = code->positions[loop->activation->at]; at < code->positions[loop->end];) {
        Operation operation = operation_at(bytecode, at);
        if (operation.opcode == BC_IINC && operation.index == number) return 'I';
        if (operation.opcode >= BC_ISTORE && operation.opcode <= BC_ASTORE && operation.index == number)
            return "IJFDL"[operation.opcode - BC_ISTORE];
        at = operation.next;
    }
    return 'L';
}

static bool carry_registers(Loop *loop) {
    const Activation *activation = loop->activation;
    const Instruction *first = &activation->code->instructions[activation->at];
    const Instruction *last = &activation->code->instructions[loop->end];
    const uint32_t *live = code_live_map(activation->code, first);
    for (uint32_t number = 0; number < activation->code->register_count; number++) {
        const Instruction *at = first;
        while (at < last && !assigns(at, number)) at++;
        if (at == last || !map_has_register(live, number)) continue;
        char type = type_in(loop, number);
        if (type == 'L') return false;
        carry(loop, (Carried){number, .start = term_as(activation->registers[number], register_sort(type))},
              symbol_of_bytes(&type, 1));
    }
    return true;
}

bool loop_is_invariant(const Loop *loop, Expr term, const Carried *but, const Carried *also_but) {
    VECTOR_EACH (carried, loop->carried)
        if (term && carried != but && carried != also_but && expr_contains(term, carried->variable)) return false;
    return true;
}

static bool is_same_write(const Write *first, const Write *second) {
    return first->at.field == second->at.field && first->at.object == second->at.object &&
           first->at.index == second->at.index && first->value == second->value && first->low == second->low;
}

static bool note_write(Loop *loop, const Write *write, Expr round) {
    const Effects *outside = &loop->walker->path.effects;
    VECTOR_EACH (older, outside->writes)
        if (is_same_write(older, write)) return true;
    if (!write_is_visible(write) && !effects_fresh(outside, write->at.object)) return true;
    if (write->guard || !loop_is_invariant(loop, write->at.object, NULL, NULL)) return false;
    if (!write->at.field) {
        if (term_mentions(write->value, MEANS_FRESH)) return false;
        VECTOR_PUSH(loop->stores, (Write){write->at, write->value, .guard = round});
        return true;
    }
    VECTOR_EACH (carried, loop->carried)
        if (carried->at.field == write->at.field) return carried->at.object == write->at.object;
    if (!strchr("IJFD", write->at.type)) return false;
    carry(loop, (Carried){.at = write->at}, write->at.field->descriptor);
    loop->found_field = true;
    return true;
}

static bool note_round(Loop *loop, Walker *inner, const Activation *iteration) {
    const Walker *outer = loop->walker;
    Effects *effects = &inner->path.effects;
    Expr round = term_join(inner->conditions.items + outer->conditions.count,
                           inner->conditions.count - outer->conditions.count, EXPR_AND);
    if (effects->calls.count > outer->path.effects.calls.count) return false;
    VECTOR_EACH (write, effects->writes)
        if (!note_write(loop, write, round)) return false;
    VECTOR_PUSH(loop->rounds, round);
    VECTOR_EACH (read, inner->reads) VECTOR_PUSH(loop->reads, *read);
    VECTOR_EACH (carried, loop->carried) {
        Expr next =
            carried->at.field ? effects_read(effects, carried->at, NULL) : iteration->registers[carried->number];
        VECTOR_PUSH(carried->next, term_as(next, expr_sort(carried->variable)));
    }
    loop->walker->path.is_observed |= inner->path.is_observed;
    return true;
}

static bool walk_iteration(Loop *loop, Decisions *decisions) {
    const Walker *outer = loop->walker;
    Walker inner = {outer->root, .decisions = decisions, .steps = outer->steps};
    VECTOR_EACH (condition, outer->conditions) VECTOR_PUSH(inner.conditions, *condition);
    effects_copy(&inner.path.effects, &outer->path.effects);
    const Activation *activation = loop->activation;
    size_t size = (activation->code->register_count + 2U) * sizeof(Expr);
    Activation iteration = {activation->method,
                            activation->code,
                            memcpy(allocate(size), activation->registers, size),
                            .at = activation->at,
                            .loop_start = activation->at,
                            .loop_end = loop->end,
                            .is_iteration = true,
                            .caller = activation->caller};
    Oracle oracle = walker_oracle(&inner);
    VECTOR_EACH (carried, loop->carried) {
        if (carried->at.field)
            effects_write(&inner.path.effects, (Write){carried->at, carried->variable}, &oracle);
        else
            iteration.registers[carried->number] = carried->variable;
    }
    walker_run(&inner, &iteration);
    bool is_understood =
        inner.is_impossible || (!inner.path.gap && (!iteration.is_repeating || note_round(loop, &inner, &iteration)));
    VECTOR_FREE(iteration.ending_loops);
    free(iteration.registers);
    VECTOR_EACH (read, inner.reads) VECTOR_PUSH(loop->walker->reads, *read);
    VECTOR_FREE(inner.reads);
    VECTOR_FREE(inner.conditions);
    effects_free(&inner.path.effects);
    return is_understood;
}

// Walks again whenever it finds a field that the loop assigns.
static bool walk_rounds(Loop *loop) {
    bool is_understood = true;
    do {
        Decisions decisions = {0};
        loop->found_field = false;
        loop->rounds.count = loop->stores.count = loop->reads.count = 0;
        VECTOR_EACH (carried, loop->carried) carried->next.count = 0;
        unsigned runs = 0;
        do is_understood = runs++ < MOST_ITERATION_RUNS && walk_iteration(loop, &decisions);
        while (is_understood && !loop->found_field && decisions_advance(&decisions));
        VECTOR_FREE(decisions.made);
    } while (is_understood && loop->found_field);
    return is_understood && loop->rounds.count;
}

static bool find_closed_form(Loop *loop) {
    if (!carry_registers(loop) || !walk_rounds(loop)) return false;
    // Inside an iteration, a field has no variable until the walk has found it, so its start is read only now.
    VECTOR_EACH (carried, loop->carried)
        if (carried->at.field) carried->start = effects_read(&loop->walker->path.effects, carried->at, NULL);
    carry(loop, (Carried){.start = expr_int(0), .is_imagined = true}, SYMBOL("I"));
    Carried *count = &VECTOR_LAST(loop->carried);
    for (size_t i = 0; i < loop->rounds.count; i++) VECTOR_PUSH(count->next, term_plus(count->variable, 1));
    return loop_solve(loop);
}

static void skip_to_last_iteration(Activation *activation, uint32_t end) {
    const Trace *trace = activation->trace;
    for (size_t i = activation->next_event; trace && i < trace->event_count; i++) {
        const TraceEvent *event = &trace->events[i];
        bool jumps_back = activation->code->instructions[event->at].op == OP_LOOP;
        if (event->at < activation->at || event->at > end || (jumps_back && event->target < activation->at)) break;
        if (jumps_back && event->target == activation->at) activation->next_event = i + 1;
    }
    VECTOR_PUSH(activation->ending_loops, activation->at);
}

static void run_iterations(Loop *loop) {
    Walker *walker = loop->walker;
    Expr k = loop->counter->variable;
    Expr low = loop->low;
    Expr high = loop->high;
    Expr stop = 0;
    if (!walker_decide(walker, term_quantifier(MEANS_FORALL, k, low, high, loop->goes_on))) {
        stop = term_quantifier(loop->counts_down ? MEANS_LAST : MEANS_FIRST, k, low, high, loop->goes_on);
        *(loop->counts_down ? &low : &high) = term_plus(stop, loop->counts_down);
    } else if (loop->is_unbounded) {
        walker_give_up(walker, "a loop may never end");
        return;
    } else {
        stop = value_simplified(walker_condition(walker), loop_past_range(loop));
    }
    VECTOR_EACH (carried, loop->carried) {
        Expr value =
            carried->closed ? term_replace(carried->closed, k, stop) : loop_accumulated(loop, carried, low, high);
        if (carried->at.field)
            walker_write(walker, (Write){carried->at, value});
        else if (!carried->is_imagined)
            loop->activation->registers[carried->number] = value;
    }
    VECTOR_EACH (store, loop->stores) walker_write(walker, loop_stored(loop, store, low, high));
    skip_to_last_iteration(loop->activation, loop->end);
}

static bool decide_each(Walker *walker, Expr conjunction) {
    Exprs literals = {0};
    term_split(conjunction, EXPR_AND, &literals);
    bool holds = true;
    VECTOR_EACH (literal, literals) holds = holds && walker_decide(walker, *literal);
    VECTOR_FREE(literals);
    return holds;
}

void walk_loop(Walker *walker, Activation *activation) {
    Loop loop = {walker, activation, loop_end(activation->code, activation->at)};
    if (!loop.end || !walker_is_running(walker)) return;
    while (activation->ending_loops.count && VECTOR_LAST(activation->ending_loops) >= activation->at)
        activation->ending_loops.count--;
    if (!find_closed_form(&loop)) {
        activation->unrolled = (Unrolled){activation->at, loop.end, term_size(walker_condition(walker))};
    } else if (decide_each(walker, loop.before)) {
        // A loop whose counter wraps is not one that a test saw end.
        if (activation->trace) walker_assume(walker, loop.is_sane);
        if (activation->trace || walker_decide(walker, loop.is_sane))
            run_iterations(&loop);
        else
            walker_give_up(walker, "a loop's counter may wrap");
    }
    VECTOR_EACH (carried, loop.carried) VECTOR_FREE(carried->next);
    VECTOR_FREE(loop.carried);
    VECTOR_FREE(loop.rounds);
    VECTOR_FREE(loop.stores);
    VECTOR_FREE(loop.reads);
}
