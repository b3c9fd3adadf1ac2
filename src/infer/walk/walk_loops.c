// Applies the closed form that is found for a loop.
#include "infer/terms/conditions.h"
#include "infer/walk/loop.h"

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

static bool find_closed_form(Loop *loop) {
    if (!loop_walk_rounds(loop)) return false;
    // Inside an iteration, a field has no variable until the walk has found it, so its start is read only now.
    VECTOR_EACH (carried, loop->carried)
        if (carried_is_in_heap(carried)) carried->start = effects_read(&loop->entry, carried->at, NULL);
    loop_carry(loop, (Carried){.start = expr_int(0), .is_imagined = true}, SYMBOL("I"));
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

// Of the calls in the loop, which follow those that came before it.
static void forget_writes(const Loop *loop, size_t before) {
    for (size_t i = before; i < loop->entry.forgotten.count; i++)
        effects_forget(&loop->walker->path.effects, loop->entry.forgotten.items[i]);
}

// The calls of all iterations stand in the proviso as one, whose arguments have no names.
static void assume_calls(Loop *loop, size_t forgotten) {
    Walker *walker = loop->walker;
    Effects *effects = &walker->path.effects;
    // A variable's start may be one of the entry's unknowns.
    if (effects->unknown_count < loop->entry.unknown_count) effects->unknown_count = loop->entry.unknown_count;
    for (size_t i = 0; i < effects->fresh.count; i++) {
        effects->fresh.items[i].is_shared |= loop->entry.fresh.items[i].is_shared;
        effects->fresh.items[i].is_frozen |= loop->entry.fresh.items[i].is_frozen;
    }
    forget_writes(loop, forgotten);
    VECTOR_EACH (call, loop->calls) {
        Expr arguments[EXPR_MOST_ARGUMENTS];
        size_t count = term_arguments(*call, arguments);
        arguments[0] = effects_unknown(effects, SYMBOL("Ljava/lang/Object;"));
        for (size_t i = 1; i < count; i++) arguments[i] = expr_constant(expr_sort(arguments[i]), 0);
        VECTOR_PUSH(effects->calls, term_outcome(term_meaning(*call)->method, arguments, count));
    }
    if (loop->calls.count && !walker->is_traced && !walker->outer &&
        !walker_decide(walker, term_truth(effects_unknown(effects, SYMBOL("Z")))))
        walker_give_up(walker, "a call in a loop may throw");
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
    size_t forgotten = walker->path.effects.forgotten.count;
    assume_calls(loop, forgotten);
    VECTOR_EACH (carried, loop->carried) {
        Expr value = carried->closed && !carried->is_folded ? term_replace(carried->closed, k, stop)
                                                            : loop_accumulated(loop, carried, low, high);
        if (carried_is_in_heap(carried))
            walker_write(walker, (Write){carried->at, value});
        else if (!carried->is_imagined)
            loop->activation->registers[carried->number] = value;
    }
    VECTOR_EACH (store, loop->stores) walker_write(walker, loop_stored(loop, store, low, high));
    VECTOR_EACH (change, loop->changes) walker_change(walker, loop_changed(loop, change, low, high));
    // A later iteration's call may undo what an earlier one did.
    if (loop->stores.count || loop->changes.count) forget_writes(loop, forgotten);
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
    if (!find_closed_form(&loop) || !walker_is_running(walker)) {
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
    VECTOR_FREE(loop.changes);
    VECTOR_FREE(loop.changed);
    VECTOR_FREE(loop.calls);
    effects_free(&loop.entry);
}
