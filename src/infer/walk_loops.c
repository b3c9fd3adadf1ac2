// Turns a counting loop into quantifiers, exactly.
//
// One iteration is walked on all its paths, with a variable for each thing that the loop assigns. That gives the
// condition C(k) for going round again. If C speaks of no variable but the counter, the loop stops at the first k where
// C fails. The other variables are then sums or folds up to that k, and the walk goes on with the last iteration.
#include "code/bytecodes.h"
#include "infer/conditions.h"
#include "infer/walker.h"

enum { MOST_ITERATION_RUNS = 64 };

// A register, or else a field, that the loop assigns.
typedef struct {
    uint32_t number;
    Location at;
    Expr start, variable;
    Exprs next;  // its value after each path round the loop
    Expr step;   // the same for all paths in one term
    Expr closed; // or its value as a function of the counter
} Carried;

typedef struct {
    Walker *walker;
    Activation *activation;
    uint32_t end;
    VECTOR(Carried) carried;
    Exprs rounds;         // the condition of each path round the loop
    VECTOR(Write) stores; // of elements; `guard` is the path's condition
    Locations reads;      // of elements
    bool found_field;
    Carried *counter;
    bool counts_down;
    Expr before;  // what an iteration tests before its bound
    Expr is_sane; // nothing wraps
    Expr low, high;
    Expr goes_on; // C(k), for a k in range
} Loop;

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
    if (at->op >= OP_INVOKEVIRTUAL) return at->b == number;
    bool has_result = at->op < OP_GOTO || (at->op >= OP_BALOAD && at->op <= OP_AALOAD) || at->op == OP_ARRAY_LENGTH ||
                      (at->op >= OP_LDC && at->op != OP_PUTFIELD && at->op != OP_PUTSTATIC && at->op != OP_CHECKCAST);
    return has_result && at->a == number;
}

static void carry(Loop *loop, Carried carried, Symbol type) {
    const Activation *activation = loop->activation;
    Meaning meaning = {MEANS_BOUND, .type = type, .method = activation->method,
                       .number = (uint64_t)activation->at << 16 | loop->carried.count};
    carried.variable = term_make(meaning, NULL, 0);
    VECTOR_PUSH(loop->carried, carried);
}

static char sort_letter(Sort sort) {
    if (sort_is_float(sort)) return sort == SORT_FLOAT ? 'F' : 'D';
    return sort == SORT_LONG ? 'J' : 'I';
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
        if (at == last || !(live[number / 32] >> number % 32 & 1)) continue;
        char type = type_in(loop, number);
        if (type == 'L') return false;
        carry(loop, (Carried){number, .start = term_as(activation->registers[number], register_sort(type))},
              symbol_of_bytes(&type, 1));
    }
    return true;
}

static bool is_invariant(const Loop *loop, Expr term, const Carried *but, const Carried *also_but) {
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
    if (write->guard || !is_invariant(loop, write->at.object, NULL, NULL)) return false;
    if (!write->at.field) {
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

static bool always_adds(const Carried *carried, int32_t step) {
    if (carried->at.field || expr_sort(carried->variable) != SORT_INT) return false;
    VECTOR_EACH (next, carried->next)
        if (*next != term_plus(carried->variable, step)) return false;
    return true;
}

// Whether the literal keeps the counter from passing a bound, which then sets the range.
static bool bounds_counter(Loop *loop, Carried *counter, Expr literal) {
    bool is_strict = expr_op(literal) != EXPR_NOT;
    Expr relation = is_strict ? literal : expr_not(literal);
    if (expr_op(relation) != EXPR_LESS) return false;
    Expr lesser = expr_operand(relation, !is_strict);
    Expr greater = expr_operand(relation, is_strict);
    loop->counts_down = greater == counter->variable;
    Expr bound = loop->counts_down ? lesser : greater;
    if ((!loop->counts_down && lesser != counter->variable) || !is_invariant(loop, bound, NULL, NULL) ||
        !always_adds(counter, loop->counts_down ? -1 : 1))
        return false;
    loop->counter = counter;
    loop->low = loop->counts_down ? term_plus(bound, is_strict) : counter->start;
    loop->high = loop->counts_down ? term_plus(counter->start, 1) : term_plus(bound, !is_strict);
    // No end of the range may wrap, nor may the counter as it leaves.
    loop->is_sane = expr_bool(true);
    if (is_strict == loop->counts_down) loop->is_sane = term_less(bound, expr_int(INT32_MAX));
    if (loop->counts_down && !is_strict) loop->is_sane = term_less(expr_int(INT32_MIN), bound);
    if (loop->counts_down) loop->is_sane = expr_and(loop->is_sane, term_less(counter->start, expr_int(INT32_MAX)));
    return true;
}

static bool find_counter(Loop *loop) {
    Exprs literals = {0};
    term_split(loop->rounds.items[0], EXPR_AND, &literals);
    Expr any_round = term_join(loop->rounds.items, loop->rounds.count, EXPR_OR);
    loop->before = expr_bool(true);
    for (size_t i = 0; i < literals.count && !loop->counter; i++) {
        Expr literal = literals.items[i];
        if (!prove(any_round, literal)) break;
        VECTOR_EACH (carried, loop->carried)
            if (!loop->counter) bounds_counter(loop, carried, literal);
        if (!is_invariant(loop, literal, NULL, NULL)) break;
        loop->before = expr_and(loop->before, literal);
    }
    VECTOR_FREE(literals);
    return loop->counter != NULL;
}

static bool is_usable(const Loop *loop, Expr term, const Carried *also_but) {
    return is_invariant(loop, term, loop->counter, also_but) && !term_mentions(term, MEANS_UNKNOWN) &&
           !term_mentions(term, MEANS_FRESH);
}

static Expr in_bounds(const Loop *loop) { return term_within(loop->counter->variable, loop->low, loop->high); }

static Expr in_range(const Loop *loop) {
    return expr_and(expr_and(walker_condition(loop->walker), expr_and(loop->before, loop->is_sane)), in_bounds(loop));
}

static void replace_everywhere(Loop *loop, Expr variable, Expr value) {
    VECTOR_EACH (round, loop->rounds) *round = term_replace(*round, variable, value);
    VECTOR_EACH (other, loop->carried)
        VECTOR_EACH (next, other->next) *next = term_replace(*next, variable, value);
    VECTOR_EACH (read, loop->reads) read->index = term_replace(read->index, variable, value);
    VECTOR_EACH (store, loop->stores) {
        store->at.index = term_replace(store->at.index, variable, value);
        store->value = term_replace(store->value, variable, value);
        store->guard = term_replace(store->guard, variable, value);
    }
}

// A variable that steps with the counter is a function of it.
static void find_followers(Loop *loop) {
    const Carried *counter = loop->counter;
    VECTOR_EACH (carried, loop->carried) {
        bool goes_up = always_adds(carried, 1);
        if (!goes_up && !always_adds(carried, -1)) continue;
        Expr travelled = expr_binary(EXPR_SUBTRACT, counter->variable, counter->start);
        carried->closed =
            expr_binary(goes_up != loop->counts_down ? EXPR_ADD : EXPR_SUBTRACT, carried->start, travelled);
        if (carried == counter) carried->closed = counter->variable;
        replace_everywhere(loop, carried->variable, carried->closed);
    }
}

static bool calls_read_stores(const Loop *loop, Expr term) {
    Exprs parts = {0};
    expr_collect(&term, 1, &parts);
    const Effects stored = {.writes = {loop->stores.items, 1}};
    bool reads = false;
    VECTOR_EACH (part, parts) reads |= !term_means(*part, MEANS_ELEMENT) && effects_disturb_read(&stored, *part);
    VECTOR_FREE(parts);
    return reads;
}

// Each iteration was walked on the arrays as they were before the loop. That is right if all stores go to one array at
// the counter, and no iteration reads that array elsewhere.
static bool are_stores_independent(const Loop *loop) {
    if (!loop->stores.count) return true;
    Location target = loop->stores.items[0].at;
    VECTOR_EACH (store, loop->stores)
        if (store->at.index != loop->counter->variable || store->at.object != target.object ||
            calls_read_stores(loop, store->value))
            return false;
    VECTOR_EACH (read, loop->reads)
        if (read->type == target.type && read->index != target.index &&
            !expr_is(term_same_object(read->object, target.object), false))
            return false;
    VECTOR_EACH (round, loop->rounds)
        if (calls_read_stores(loop, *round)) return false;
    VECTOR_EACH (carried, loop->carried)
        VECTOR_EACH (next, carried->next)
            if (calls_read_stores(loop, *next)) return false;
    return true;
}

static bool join_stores(Loop *loop, Expr context) {
    if (!loop->stores.count) return true;
    Exprs guards = {0};
    Exprs values = {0};
    VECTOR_EACH (store, loop->stores) {
        VECTOR_PUSH(guards, store->guard);
        VECTOR_PUSH(values, store->value);
    }
    Write *joined = &loop->stores.items[0];
    joined->guard = condition_simplified(context, term_join(guards.items, guards.count, EXPR_OR));
    joined->value = value_of_cases(expr_and(context, joined->guard), guards.items, values.items, values.count);
    VECTOR_FREE(guards);
    VECTOR_FREE(values);
    return is_usable(loop, joined->guard, NULL) && is_usable(loop, joined->value, NULL);
}

static bool find_closed_form(Loop *loop) {
    if (!carry_registers(loop) || !walk_rounds(loop) || !find_counter(loop)) return false;
    find_followers(loop);
    loop->goes_on = condition_simplified(in_range(loop), term_join(loop->rounds.items, loop->rounds.count, EXPR_OR));
    if (!is_usable(loop, loop->goes_on, NULL) || !is_usable(loop, expr_and(loop->before, in_bounds(loop)), NULL))
        return false;
    Expr context = expr_and(in_range(loop), loop->goes_on);
    VECTOR_EACH (carried, loop->carried) {
        if (carried->closed) continue;
        carried->step = value_of_cases(context, loop->rounds.items, carried->next.items, loop->rounds.count);
        if (!is_usable(loop, carried->step, carried)) return false;
    }
    return are_stores_independent(loop) && join_stores(loop, context);
}

// The variable's value after the iterations with low <= k < high.
static Expr accumulated(const Loop *loop, const Carried *carried, Expr low, Expr high) {
    Expr k = loop->counter->variable;
    Expr variable = carried->variable;
    Expr step = carried->step;
    Sort sort = expr_sort(variable);
    Expr keeps = expr_bool(step == variable);
    Expr assigned = step;
    if (expr_op(step) == EXPR_ITE && (expr_operand(step, 1) == variable || expr_operand(step, 2) == variable)) {
        bool keeps_if = expr_operand(step, 1) == variable;
        keeps = keeps_if ? expr_operand(step, 0) : expr_not(expr_operand(step, 0));
        assigned = expr_operand(step, keeps_if ? 2 : 1);
    }
    if (step == variable) return carried->start;
    if (!expr_contains(keeps, variable) && !expr_contains(assigned, variable)) {
        Expr latest = term_quantifier(loop->counts_down ? MEANS_FIRST : MEANS_LAST, k, low, high, keeps);
        return expr_ite(term_quantifier(MEANS_FORALL, k, low, high, keeps), carried->start,
                        term_replace(assigned, k, latest));
    }
    Expr summand = term_replace(step, variable, expr_constant(sort, 0));
    if (!sort_is_float(sort) && !expr_contains(keeps, variable) &&
        prove(expr_bool(true), term_equal(step, expr_binary(EXPR_ADD, variable, summand))))
        return expr_binary(EXPR_ADD, carried->start, term_quantifier(MEANS_SUM, k, low, high, summand));
    if (loop->counts_down)
        step = term_replace(step, k, expr_binary(EXPR_SUBTRACT, term_plus(expr_binary(EXPR_ADD, low, high), -1), k));
    return term_make((Meaning){MEANS_FOLD, .type = term_meaning(variable)->type},
                     (Expr[]){k, low, high, step, variable, carried->start}, PART_START + 1);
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
    Effects *effects = &walker->path.effects;
    Oracle oracle = walker_oracle(walker);
    Expr k = loop->counter->variable;
    Expr low = loop->low;
    Expr high = loop->high;
    Expr stop = expr_ite(term_less(low, high), loop->counts_down ? term_plus(low, -1) : high, loop->counter->start);
    if (walker_decide(walker, term_quantifier(MEANS_FORALL, k, low, high, loop->goes_on))) {
        if (prove(walker_condition(walker), term_at_most(low, high)))
            stop = loop->counts_down ? term_plus(low, -1) : high;
    } else {
        stop = term_quantifier(loop->counts_down ? MEANS_LAST : MEANS_FIRST, k, low, high, loop->goes_on);
        *(loop->counts_down ? &low : &high) = term_plus(stop, loop->counts_down);
    }
    VECTOR_EACH (carried, loop->carried) {
        if (carried->at.field) carried->start = effects_read(effects, carried->at, &oracle);
        Expr value = carried->closed ? term_replace(carried->closed, k, stop) : accumulated(loop, carried, low, high);
        if (carried->at.field)
            walker_write(walker, (Write){carried->at, value});
        else
            loop->activation->registers[carried->number] = value;
    }
    const Write *store = loop->stores.items;
    if (loop->stores.count) walker_write(walker, (Write){store->at, store->value, low, high, store->guard});
    skip_to_last_iteration(loop->activation, loop->end);
}

void walk_loop(Walker *walker, Activation *activation) {
    Loop loop = {walker, activation, loop_end(activation->code, activation->at)};
    if (!loop.end || !walker_is_running(walker)) return;
    while (activation->ending_loops.count && VECTOR_LAST(activation->ending_loops) >= activation->at)
        activation->ending_loops.count--;
    if (find_closed_form(&loop) && walker_decide(walker, loop.before)) {
        // A loop whose counter wraps is not one that a test saw end.
        if (activation->trace) walker_assume(walker, loop.is_sane);
        if (activation->trace || walker_decide(walker, loop.is_sane)) run_iterations(&loop);
    }
    VECTOR_EACH (carried, loop.carried) VECTOR_FREE(carried->next);
    VECTOR_FREE(loop.carried);
    VECTOR_FREE(loop.rounds);
    VECTOR_FREE(loop.stores);
    VECTOR_FREE(loop.reads);
}
