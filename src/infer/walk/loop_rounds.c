// Walks one iteration of a loop on all its paths, and notes what those that go round again have done.
#include "base/hash.h"
#include "code/bytecodes.h"
#include "infer/terms/freezing.h"
#include "infer/walk/loop.h"

enum { MOST_ITERATION_RUNS = 64, MOST_WALKS = 16 };
#define OBJECT SYMBOL("Ljava/lang/Object;")

static bool assigns(const Instruction *at, uint32_t number) {
    if (opcode_has(at->op, IS_CALL)) return at->b == number;
    return opcode_has(at->op, WRITES_A) && at->a == number;
}

// All streams share a few loops of the models, so those are told apart by how they were reached.
static uint64_t loop_identity(const Loop *loop) {
    uint64_t identity = loop->activation->at;
    if (!class_is_model(loop->activation->method->owner)) return identity;
    for (const Activation *caller = loop->activation->caller; caller; caller = caller->caller)
        identity = hash_pair(identity, (uint64_t)handle_of(caller->method) << 32 | caller->at);
    return identity;
}

Expr loop_variable(const Loop *loop, Symbol type, size_t number) {
    Meaning meaning = {MEANS_BOUND, .type = type, .method = loop->activation->method,
                       .number = loop_identity(loop) << 12 | number};
    return term_make(meaning, NULL, 0);
}

void loop_carry(Loop *loop, Carried carried, Symbol type) {
    carried.variable = loop_variable(loop, type, loop->carried.count);
    VECTOR_PUSH(loop->carried, carried);
}

// A reference begins with the type of its first value, and is widened if a later one does not fit.
static Symbol first_type(char letter, Expr start) {
    if (letter != 'L') return symbol_of_bytes(strchr("JFD", letter) ? &letter : "I", 1);
    return term_type(start) ? term_type(start) : OBJECT;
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
    return 0;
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
        if (!type) return false;
        Expr start = term_as(activation->registers[number], register_sort(type));
        if (term_mentions(start, MEANS_FRESH)) return false;
        loop_carry(loop, (Carried){number, .start = start}, first_type(type, start));
    }
    return true;
}

bool loop_is_invariant(const Loop *loop, Expr term, const Carried *but, const Carried *also_but) {
    VECTOR_EACH (carried, loop->carried)
        if (term && carried != but && carried != also_but && expr_contains(term, carried->variable)) return false;
    return true;
}

// Whether the object was there before the iteration.
static bool outlives(const Loop *loop, Expr object) {
    return object_is_old(object) || effects_fresh(&loop->entry, object);
}

// A value that an iteration leaves behind. What it made itself is named by its construction; 0 if it has no name.
static Expr lasting(Loop *loop, Effects *effects, Expr value) {
    if (!term_mentions(value, MEANS_FRESH)) return value;
    bool *is_reached = allocate(effects->fresh.count);
    effects_reach(effects, value, is_reached);
    bool holds_older = false;
    for (size_t i = 0; i < loop->entry.fresh.count; i++) holds_older |= is_reached[i];
    free(is_reached);
    if (holds_older) effects_share(effects, value);
    return holds_older ? 0 : term_frozen(effects, value);
}

// What a new array held before the loop is no name for it in a later iteration, nor for an object that holds it.
static void note_flux(Loop *loop, Expr object) {
    FreshObject *array = effects_fresh(&loop->entry, object);
    if (!array || array->is_in_flux) return;
    loop->must_walk_again |= term_frozen(&loop->entry, object) != 0;
    VECTOR_EACH (holder, loop->entry.fresh) loop->must_walk_again |= holder->construction != 0;
    array->is_in_flux = true;
    effects_thaw(&loop->entry, object);
}

// Whether the invariants of the method's class may speak of this part of an object that the iteration made, and its
// constructor does not answer for it.
static bool is_own_state(const Loop *loop, const Effects *effects, Location at) {
    const Class *owner = loop->walker->root->owner;
    if (at.field && at.field->owner != owner) return false;
    for (size_t i = loop->entry.fresh.count; i < effects->fresh.count; i++) {
        const FreshObject *fresh = &effects->fresh.items[i];
        if (!fresh->construction && class_is_subtype(fresh->class, owner)) return true;
    }
    return false;
}

static bool note_write(Loop *loop, Effects *effects, const Write *write, Expr round) {
    if (write->is_before_iteration) return true;
    if (!outlives(loop, write->at.object)) {
        loop->walker->path.hides_writes |= is_own_state(loop, effects, write->at);
        return true;
    }
    if (write->guard || !loop_is_invariant(loop, write->at.object, NULL, NULL) ||
        term_mentions(write->at.object, MEANS_UNKNOWN))
        return false;
    if (location_is_element(write->at)) {
        note_flux(loop, write->at.object);
        Expr value = lasting(loop, effects, write->value);
        if (value) VECTOR_PUSH(loop->stores, (Write){write->at, value, .guard = round});
        return value != 0;
    }
    VECTOR_EACH (carried, loop->carried) {
        if (carried->at.field != write->at.field || carried->at.observer != write->at.observer) continue;
        if (carried->at.object == write->at.object) return true;
        if (!expr_is(term_same_object(carried->at.object, write->at.object), false)) return false;
    }
    Expr start = effects_read(&loop->entry, write->at, NULL);
    if (strchr("BCS", write->at.type) || term_mentions(start, MEANS_FRESH)) return false;
    loop_carry(loop, (Carried){.at = write->at}, first_type(write->at.type, start));
    loop->must_walk_again = true;
    return true;
}

// Once a collection is known to change, an iteration finds it unknown, so nothing can rest on what it held before.
static bool note_change(Loop *loop, Effects *effects, Change change, Expr round, size_t first_of_round) {
    if (!outlives(loop, change.object)) return true;
    if (!loop_is_invariant(loop, change.object, NULL, NULL)) return false;
    bool is_known = false;
    VECTOR_EACH (changed, loop->changed) is_known |= term_core(*changed) == term_core(change.object);
    if (!is_known) {
        VECTOR_PUSH(loop->changed, change.object);
        effects_thaw(&loop->entry, change.object);
        VECTOR_PUSH(loop->entry.changes, (Change){CHANGE_UNKNOWN, change.object});
        loop->must_walk_again = true;
    }
    bool is_single = !change.guard;
    for (size_t i = first_of_round; i < loop->changes.count; i++)
        is_single &= term_core(loop->changes.items[i].object) != term_core(change.object);
    Expr key = lasting(loop, effects, change.key);
    Expr value = lasting(loop, effects, change.value);
    VECTOR_PUSH(loop->changes,
                (Change){is_single ? change.kind : CHANGE_UNKNOWN, change.object, key, value, .guard = round});
    return true;
}

static void note_calls(Loop *loop, const Effects *effects, size_t forgotten) {
    for (size_t i = loop->entry.calls.count; i < effects->calls.count; i++) {
        bool is_known = false;
        VECTOR_EACH (call, loop->calls)
            is_known |= term_meaning(*call)->method == term_meaning(effects->calls.items[i])->method;
        if (!is_known) VECTOR_PUSH(loop->calls, effects->calls.items[i]);
    }
    bool shares_more = false;
    for (size_t i = 0; i < loop->entry.fresh.count; i++) {
        FreshObject *fresh = &loop->entry.fresh.items[i];
        const FreshObject *after = &effects->fresh.items[i];
        shares_more |= after->is_shared != fresh->is_shared || after->is_frozen != fresh->is_frozen;
        fresh->is_shared |= after->is_shared;
        fresh->is_frozen |= after->is_frozen;
    }
    loop->must_walk_again |= shares_more;
    for (size_t i = forgotten; i < effects->forgotten.count; i++) {
        bool is_known = false;
        for (size_t j = loop->walker->path.effects.forgotten.count; j < loop->entry.forgotten.count; j++)
            is_known |= loop->entry.forgotten.items[j] == effects->forgotten.items[i];
        if (is_known && !shares_more) continue;
        effects_forget(&loop->entry, effects->forgotten.items[i]);
        loop->must_walk_again = true;
    }
}

static bool note_next(Loop *loop, Carried *carried, Expr next) {
    if (!next) return false;
    VECTOR_PUSH(carried->next, term_as(next, expr_sort(carried->variable)));
    Class *type = type_class(term_type(carried->variable));
    Class *later = type_class(term_type(next));
    if (!term_type(carried->variable) || expr_is(next, 0) || !type || (later && class_is_subtype(later, type)))
        return true;
    Symbol wider = later && class_is_subtype(type, later) ? term_type(next) : OBJECT;
    loop->must_walk_again |= wider != term_type(carried->variable);
    carried->variable = loop_variable(loop, wider, (size_t)(carried - loop->carried.items));
    return true;
}

static bool note_round(Loop *loop, Walker *inner, const Activation *iteration, size_t given) {
    Effects *effects = &inner->path.effects;
    Expr round = term_join(inner->conditions.items + given, inner->conditions.count - given, EXPR_AND);
    size_t forgotten = loop->entry.forgotten.count;
    size_t first_change = loop->entry.changes.count;
    size_t first_of_round = loop->changes.count;
    VECTOR_EACH (write, effects->writes)
        if (!note_write(loop, effects, write, round)) return false;
    for (size_t i = first_change; i < effects->changes.count; i++)
        if (!note_change(loop, effects, effects->changes.items[i], round, first_of_round)) return false;
    VECTOR_PUSH(loop->rounds, round);
    VECTOR_EACH (read, inner->reads) VECTOR_PUSH(loop->reads, *read);
    VECTOR_EACH (carried, loop->carried) {
        Expr next = carried_is_in_heap(carried) ? effects_read(effects, carried->at, NULL)
                                                : iteration->registers[carried->number];
        if (!note_next(loop, carried, lasting(loop, effects, next))) return false;
    }
    note_calls(loop, effects, forgotten);
    Path *path = &loop->walker->path;
    path->is_observed |= inner->path.is_observed;
    path->is_circular |= inner->path.is_circular;
    path->hides_writes |= inner->path.hides_writes;
    path->has_choice |= inner->path.has_choice;
    return true;
}

static bool walk_iteration(Loop *loop, Decisions *decisions) {
    Walker *outer = loop->walker;
    Walker inner = {outer->root,
                    outer->style,
                    outer->is_traced,
                    outer,
                    .decisions = decisions,
                    .steps = outer->steps,
                    .has_proviso = outer->has_proviso};
    size_t given = outer->conditions.count;
    VECTOR_EACH (condition, outer->conditions) VECTOR_PUSH(inner.conditions, *condition);
    effects_copy(&inner.path.effects, &loop->entry);
    VECTOR_EACH (write, inner.path.effects.writes) write->is_before_iteration = true;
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
    VECTOR_EACH (carried, loop->carried) {
        if (carried_is_in_heap(carried))
            walker_write(&inner, (Write){carried->at, carried->variable});
        else
            iteration.registers[carried->number] = carried->variable;
    }
    walker_run(&inner, &iteration);
    // The outer walk has insisted on more, so the decisions so far do not fit the next run.
    loop->must_walk_again |= outer->conditions.count > given;
    bool is_understood = inner.is_impossible ||
                         (!inner.path.gap && (!iteration.is_repeating || note_round(loop, &inner, &iteration, given)));
    VECTOR_FREE(iteration.ending_loops);
    free(iteration.registers);
    VECTOR_EACH (read, inner.reads) VECTOR_PUSH(outer->reads, *read);
    VECTOR_FREE(inner.reads);
    VECTOR_FREE(inner.conditions);
    effects_free(&inner.path.effects);
    return is_understood;
}

bool loop_walk_rounds(Loop *loop) {
    effects_copy(&loop->entry, &loop->walker->path.effects);
    bool is_understood = carry_registers(loop);
    loop->must_walk_again = true;
    for (unsigned walks = 0; is_understood && loop->must_walk_again; walks++) {
        Decisions decisions = {0};
        loop->must_walk_again = false;
        loop->rounds.count = loop->stores.count = loop->reads.count = loop->changes.count = loop->calls.count = 0;
        VECTOR_EACH (carried, loop->carried) carried->next.count = 0;
        unsigned runs = 0;
        do
            is_understood = walks < MOST_WALKS && !allowance_is_spent() && runs++ < MOST_ITERATION_RUNS &&
                            walk_iteration(loop, &decisions);
        while (is_understood && !loop->must_walk_again && decisions_advance(&decisions));
        is_understood &= !decisions.is_astray;
        VECTOR_FREE(decisions.made);
    }
    return is_understood && loop->rounds.count;
}
