// The walk's control flow: decisions, jumps, exceptions, and the enumeration of paths.
#include "infer/walk/walker.h"

#include "infer/terms/freezing.h"
#include "infer/terms/library.h"
#include "runtime/classes/loader.h"

enum { MOST_STEPS = 20000, MOST_RUNS = 128, MOST_RUNS_PER_TRACE = 48, DEEPEST_CALL = 48 };
enum {
    STEPS_PER_WORK = 4,
    MOST_UNROLLED = 2,
    LONGEST_UNROLLED = 32,
    LONGEST_CONDITION = 250,
    LARGEST_CONDITION = 3000
};
#define NO_CLOSED_FORM "a loop has no closed form"

bool decisions_advance(Decisions *decisions) {
    decisions->made.count = decisions->next;
    decisions->next = 0;
    while (decisions->made.count && !VECTOR_LAST(decisions->made).has_alternative) decisions->made.count--;
    if (!decisions->made.count) return false;
    VECTOR_LAST(decisions->made) = (Decision){VECTOR_LAST(decisions->made).condition, .is_fork = true};
    return true;
}

Expr walker_condition(const Walker *walker) {
    return term_join(walker->conditions.items, walker->conditions.count, EXPR_AND);
}

static bool is_assumed(const Walker *walker, Expr condition) {
    VECTOR_EACH (known, walker->conditions)
        if (*known == condition) return true;
    return expr_is(condition, true);
}

void walker_assume(Walker *walker, Expr condition) {
    walker->is_impossible |= is_assumed(walker, expr_not(condition));
    term_split(condition, EXPR_AND, &walker->conditions);
    Expr whole = walker_condition(walker);
    if (term_size(whole) > LARGEST_CONDITION ||
        (term_size(whole) > LONGEST_CONDITION && term_distinct_size(&whole, 1) > LONGEST_CONDITION))
        walker_give_up(walker, "a path has too many conditions");
}

bool walker_decide(Walker *walker, Expr condition) {
    if (is_assumed(walker, condition)) return true;
    if (is_assumed(walker, expr_not(condition))) return false;
    Decisions *decisions = walker->decisions;
    if (decisions->next == decisions->made.count) {
        Expr known = walker_condition(walker);
        bool can_hold = possible(expr_and(known, condition));
        bool is_fork = can_hold && possible(expr_and(known, expr_not(condition)));
        VECTOR_PUSH(decisions->made, (Decision){condition, can_hold, is_fork, is_fork});
    }
    Decision decision = decisions->made.items[decisions->next++];
    // A question that timed out in one run may have an answer in the next.
    if (decision.condition != condition) {
        decisions->is_astray = true;
        walker_give_up(walker, "the solver's answers varied");
    }
    walker->has_forked = true;
    if (decision.is_fork) walker_assume(walker, decision.holds ? condition : expr_not(condition));
    return decision.holds;
}

void walker_insist(Walker *walker, Expr condition, const char *reason) {
    Walker *outer = walker->outer;
    if (outer && !term_mentions(condition, MEANS_BOUND) && prove(walker_condition(outer), term_defined(condition))) {
        walker_insist(outer, condition, reason);
        if (!walker_is_running(outer)) walker_give_up(walker, reason);
    }
    if (outer || walker->is_traced)
        walker_assume(walker, condition);
    else if (!walker_decide(walker, condition))
        walker_give_up(walker, reason);
}

static bool ask_walker(void *walker, Expr condition) { return walker_decide(walker, condition); }
Oracle walker_oracle(Walker *walker) { return (Oracle){ask_walker, walker}; }

static void thaw(Walker *walker, Expr object) {
    if (object && !effects_thaw(&walker->path.effects, object))
        walker_give_up(walker, "it changes an object that a call has made");
}

void walker_write(Walker *walker, Write write) {
    Oracle oracle = walker_oracle(walker);
    thaw(walker, write.at.object);
    effects_write(&walker->path.effects, write, &oracle);
}

void walker_change(Walker *walker, Change change) {
    thaw(walker, change.object);
    VECTOR_PUSH(walker->path.effects.changes, change);
}

void walker_give_up(Walker *walker, const char *reason) {
    if (!walker->path.gap) walker->path.gap = reason;
}

void walker_throw(Walker *walker, Class *class) {
    walker->exception = effects_allocate(&walker->path.effects, class, 0);
}

static bool follow(Walker *walker, const Activation *activation, Expr condition, bool held) {
    if (!activation->trace) return walker_decide(walker, condition);
    walker_assume(walker, held ? condition : expr_not(condition));
    return held;
}

bool walker_check(Walker *walker, const Activation *activation, Expr condition, const char *exception) {
    Class *class = loader_known_class(exception);
    if (follow(walker, activation, condition, activation->event.thrown != class)) return true;
    walker_throw(walker, class);
    return false;
}

static int32_t take_switch(Walker *walker, const Activation *activation, const Instruction *at) {
    int32_t distance = activation->trace ? (int32_t)(activation->event.target - activation->at) : at->k;
    const Switch *table = handle_target(at->x);
    for (uint32_t i = 0; !activation->trace && i < table->count; i++) {
        int32_t jump = table->cases[i].jump;
        if (jump != at->k && walker_decide(walker, switch_condition(activation, at, jump))) return jump;
    }
    walker_assume(walker, switch_condition(activation, at, distance));
    return distance;
}

// Iterations that test nothing unknown are free. The others soon make a contract that no one would read.
static bool may_unroll(const Walker *walker, Activation *activation) {
    const Trace *trace = activation->trace;
    if (trace && activation->next_event < trace->event_count && trace->events[activation->next_event].skips_iterations)
        return false;
    bool was_tested = walker->conditions.count > activation->tested_conditions;
    activation->tested_conditions = walker->conditions.count;
    return !was_tested || ++activation->jumps_back <= MOST_UNROLLED;
}

static bool is_unrolled_too_far(const Walker *walker, const Activation *activation) {
    Unrolled loop = activation->unrolled;
    return activation->at >= loop.start && activation->at < loop.end &&
           term_size(walker_condition(walker)) > loop.size + LONGEST_UNROLLED;
}

static void jump_back(Walker *walker, Activation *activation, uint32_t header) {
    while (activation->ending_loops.count && VECTOR_LAST(activation->ending_loops) > header)
        activation->ending_loops.count--;
    if (activation->is_iteration && header <= activation->loop_start)
        activation->is_repeating = header == activation->loop_start;
    else if (activation->ending_loops.count && VECTOR_LAST(activation->ending_loops) == header)
        walker->is_impossible = true;
    else if (!may_unroll(walker, activation))
        walker_give_up(walker, NO_CLOSED_FORM);
}

static void throw_value(Walker *walker, Expr exception) {
    if (effects_fresh(&walker->path.effects, exception))
        walker->exception = term_core(exception);
    else
        walker_give_up(walker, "it throws an exception that it did not make");
}

static bool catch_exception(Walker *walker, Activation *activation) {
    const Class *owner = activation->method->owner;
    Class *thrown = term_meaning(walker->exception)->class;
    for (uint32_t i = 0; i < activation->code->handler_count; i++) {
        const Handler *handler = &activation->code->handlers[i];
        if (activation->at < handler->start || activation->at >= handler->end) continue;
        const Class *caught =
            handler->catch_type ? loader_peek(owner, owner->file->constants[handler->catch_type].text) : NULL;
        if (handler->catch_type && (!caught || walker->path.is_vague)) {
            walker_give_up(walker, "it catches what a call that is not followed throws");
            return false;
        }
        if (caught && !class_is_subtype(thrown, caught)) continue;
        activation->registers[activation->code->stack_base] = walker->exception;
        activation->at = handler->target;
        walker->exception = 0;
        return true;
    }
    return false;
}

static void take_event(Activation *activation) {
    const Trace *trace = activation->trace;
    activation->event = (TraceEvent){0};
    if (trace && activation->next_event < trace->event_count &&
        trace->events[activation->next_event].at == activation->at)
        activation->event = trace->events[activation->next_event++];
}

// Whether the term's object is one that another term may stand for too, though the two terms differ.
static bool has_other_names(const Walker *walker, Expr object) {
    const FreshObject *fresh = effects_fresh(&walker->path.effects, object);
    return fresh ? fresh->is_frozen : term_is_made(object);
}

// Two equal calls are one term, but may give two objects.
static bool compares_made_objects(const Walker *walker, const Activation *activation, const Instruction *at) {
    if (at->op != OP_IF_SAME && at->op != OP_IF_NOT_SAME) return false;
    Expr sides[] = {activation->registers[at->b], activation->registers[at->c]};
    if (expr_is(sides[0], 0) || expr_is(sides[1], 0)) return false;
    for (size_t i = 0; i < 2; i++) {
        const FreshObject *fresh = effects_fresh(&walker->path.effects, sides[i]);
        if (fresh && fresh->is_stand_in) return true;
        // Whether a string or a box is shared with an older one depends on the JDK and its flags.
        if (term_is_made(sides[i]) && library_is_value(term_type(sides[i])) && !term_calls(sides[i], "java/math/", "*"))
            return true;
    }
    return has_other_names(walker, sides[0]) && has_other_names(walker, sides[1]);
}

// Gives how far control moves.
static int32_t step(Walker *walker, Activation *activation, const Instruction *at) {
    if (opcode_has(at->op, IS_COPY | IS_ARITHMETIC | IS_CONVERSION)) {
        walk_arithmetic(walker, activation, at);
    } else if (at->op == OP_GOTO) {
        return at->k;
    } else if (at->op == OP_LOOP) {
        jump_back(walker, activation, activation->at + (uint32_t)at->k);
        return at->k;
    } else if (opcode_has(at->op, IS_CONDITIONAL)) {
        if (at->k == 1) return 1;
        bool jumped = activation->event.target != activation->at + 1;
        if (compares_made_objects(walker, activation, at)) walker_give_up(walker, "it compares new objects with ==");
        return follow(walker, activation, jump_condition(activation, at), jumped) ? at->k : 1;
    } else if (opcode_has(at->op, IS_SWITCH)) {
        return take_switch(walker, activation, at);
    } else if (at->op == OP_THROW) {
        throw_value(walker, activation->registers[at->b]);
    } else if (opcode_has(at->op, IS_CALL)) {
        walk_call(walker, activation, at);
    } else {
        walk_memory(walker, activation, at);
    }
    return 1;
}

// A decision that the trace leaves open can lead where the recorded call did not go.
static bool agrees_with_trace(const Walker *walker, const Activation *activation, const Instruction *at) {
    if (!activation->trace || walker->path.gap) return true;
    if (opcode_has(at->op, IS_CONDITIONAL | IS_SWITCH) && !activation->event.target) return false;
    return activation->event.thrown == term_meaning(walker->exception)->class;
}

Expr walker_run(Walker *walker, Activation *activation) {
    for (bool came_back = activation->is_iteration;;) {
        if (!came_back) walk_loop(walker, activation);
        if (is_unrolled_too_far(walker, activation)) walker_give_up(walker, NO_CLOSED_FORM);
        if (walker->outer && walker->steps % STEPS_PER_WORK == 0) allowance_spend(1);
        if (++walker->steps > MOST_STEPS) walker_give_up(walker, "a path is too long");
        if (!walker_is_running(walker)) return 0;
        const Instruction *at = &activation->code->instructions[activation->at];
        if (at->op == OP_RETURN_VOID) return 0;
        if (at->op == OP_RETURN)
            return term_as(activation->registers[at->b],
                           register_sort(*descriptor_result(activation->method->descriptor)));
        take_event(activation);
        int32_t distance = step(walker, activation, at);
        if (walker->path.is_untested) activation->trace = NULL;
        walker->is_impossible |= !agrees_with_trace(walker, activation, at);
        came_back = at->op == OP_LOOP;
        if (!walker->exception)
            activation->at += (uint32_t)distance;
        else if (!catch_exception(walker, activation))
            return 0;
        if (activation->is_iteration && (activation->is_repeating || activation->at < activation->loop_start ||
                                         activation->at > activation->loop_end))
            return 0;
    }
}

Expr walker_invoke(Walker *walker, const Activation *caller, const Method *method, const Expr *arguments,
                   const Trace *trace) {
    const Code *code = instructions_of(method);
    unsigned depth = 0;
    for (const Activation *outer = caller; outer; outer = outer->caller) depth++;
    if (!code || depth > DEEPEST_CALL) {
        walker_give_up(walker, "its calls are nested too deeply");
        return 0;
    }
    Activation activation = {method, code, allocate((code->register_count + 2U) * sizeof(Expr)), trace,
                             .caller = caller};
    unsigned slot = 0;
    if (!(method->access & ACC_STATIC)) activation.registers[slot++] = arguments[0];
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        activation.registers[slot] = *++arguments;
        slot += type_slots(*type);
    }
    Expr result = walker_run(walker, &activation);
    VECTOR_FREE(activation.ending_loops);
    free(activation.registers);
    return result;
}

static void keep_path(Path *path, Paths *paths) {
    path_settle(path);
    VECTOR_PUSH(*paths, *path);
}

static void walk_once(Walker *walker, const Trace *trace, Paths *paths) {
    const Method *method = walker->root;
    Path *path = &walker->path;
    Expr parameters[EXPR_MOST_ARGUMENTS];
    term_parameters(method, parameters);
    if (method->name == SYMBOL("<init>")) parameters[0] = effects_allocate_receiver(&path->effects, method->owner);
    Expr result = walker_invoke(walker, NULL, method, parameters, trace);
    path->result = result;
    path->thrown = term_meaning(walker->exception)->class;
    path->condition = walker_condition(walker);
    if (walker->is_impossible || (trace && walker->has_forked && !possible(path->condition)))
        effects_free(&path->effects);
    else
        keep_path(path, paths);
    VECTOR_FREE(walker->conditions);
    VECTOR_FREE(walker->reads);
}

bool walk_method(const Method *method, const Trace *trace, Style style, Recursions *recursions, Paths *paths) {
    Decisions decisions = {0};
    bool has_more = true;
    for (unsigned runs = 0; has_more && runs < (trace ? MOST_RUNS_PER_TRACE : MOST_RUNS); runs++) {
        walk_once(&(Walker){method, style, trace != NULL, .decisions = &decisions, .recursions = recursions}, trace,
                  paths);
        has_more = decisions_advance(&decisions);
        // Without the solver, every way looks possible.
        if (!trace && allowance_is_spent()) break;
    }
    VECTOR_FREE(decisions.made);
    return !has_more && !decisions.is_astray;
}

bool walk_all_paths(const Method *method, Style style, Paths *paths) {
    return walk_method(method, NULL, style, NULL, paths);
}

void walk_trace(const Trace *trace, Style style, Paths *paths) {
    size_t before = paths->count;
    if (!walk_method(trace->method, trace, style, NULL, paths))
        VECTOR_PUSH(*paths, (Path){expr_bool(false), .gap = "it has too many paths"});
    if (paths->count == before)
        VECTOR_PUSH(*paths, (Path){expr_bool(false), .gap = "a recorded call went a way that is not modelled"});
}

void paths_free(Paths *paths) {
    VECTOR_EACH (path, *paths) effects_free(&path->effects);
    VECTOR_FREE(*paths);
}
