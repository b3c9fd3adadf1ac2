// Loops: round by round while it is plain which runs go on, and by induction from there.
//
// Induction gives a new variable to each value that a round changes, and sweeps one round from that state. Each real
// round begins in such a state, so the runs that leave this one stand for those that leave any. Guesses about the
// variables are checked on entry and after the round. A round may not change a reference, so the objects that it makes
// are garbage when it is over.
#include "explore/proving/sweep.h"

#include "explore/proving/attempt.h"
#include "explore/proving/claims.h"
#include "explore/proving/contents.h"

// A round counts as doubtful if only some runs leave the loop in it.
enum { MOST_DOUBTFUL_ROUNDS = 130, MOST_ROUNDS_BEFORE_INDUCTION = 2000, MOST_BOUNDS = 16, MOST_GUESSED_VALUES = 8 };

typedef struct {
    bool is_register;
    uint32_t index; // of the register or the location
    Sort sort;      // 0 for the elements of an array
    Expr variable;
    Expr step; // the constant that a round adds, or 0
} Change;

typedef VECTOR(Change) Changes;

static Held held_in(const State *state, const Change *change) {
    return change->is_register ? state->registers.items[change->index] : state_read(state, change->index);
}

static Expr value_of(const State *state, const Change *change) {
    return value_as(held_in(state, change), change->sort);
}

// Gives the runs that come back to the head.
static State *sweep_round(Loop *loop) {
    loop->was_left = false;
    sweep_range(loop->head, loop->end);
    State *back = sweep.top->waiting[loop->head];
    sweep.top->waiting[loop->head] = NULL;
    return back;
}

static State *round_from(Loop *loop, const State *start) {
    sweep.top->waiting[loop->head] = state_copy(start);
    return sweep_round(loop);
}

static State *generalise(const State *entry, Changes *changes) {
    State *state = state_copy(entry);
    VECTOR_EACH (change, *changes) {
        if (change->sort) change->variable = value_unknown(change->sort);
        if (change->is_register)
            state->registers.items[change->index] = change->variable;
        else
            state_write(state, change->index,
                        change->sort ? change->variable : contents_unknown(location_kind(change->index).type));
    }
    return state;
}

// True if that is news. A register's constant may have hidden that it is a long.
static bool note_change(Changes *changes, Change found) {
    VECTOR_EACH (change, *changes) {
        if (change->is_register != found.is_register || change->index != found.index) continue;
        if (!found.sort || sort_width(found.sort) <= sort_width(change->sort)) return false;
        change->sort = found.sort;
        return true;
    }
    VECTOR_PUSH(*changes, found);
    return true;
}

static bool note_changes(const Loop *loop, const State *start, const State *back, Changes *changes) {
    const Code *code = sweep.top->code;
    const Instruction *head = code->instructions + loop->head;
    bool has_news = false;
    for (uint32_t i = 0; i < code->register_count; i++) {
        Expr before = start->registers.items[i], after = back->registers.items[i];
        if (!map_has_register(code_live_map(code, head), i) || before == after) continue;
        if (!before || !after || map_has_register(code_reference_map(code, head), i)) attempt_give_up();
        Sort sort = expr_sort(expr_width(before) > expr_width(after) ? before : after);
        has_news |= note_change(changes, (Change){true, i, .sort = sort});
    }
    for (Location location = 0; state_find_change(start, back, &location); location++) {
        LocationKind kind = location_kind(location);
        if (type_is_reference(kind.type)) attempt_give_up();
        has_news |=
            note_change(changes, (Change){false, location, .sort = kind.is_array ? 0 : sort_of_type(kind.type)});
    }
    return has_news;
}

static bool is_counted(const Change *change) { return change->sort == SORT_INT || change->sort == SORT_LONG; }

static void note_steps(const State *back, Changes *changes) {
    VECTOR_EACH (change, *changes) {
        Expr step = is_counted(change) ? expr_binary(EXPR_SUBTRACT, value_of(back, change), change->variable) : 0;
        change->step = step && expr_is_constant(step) ? step : 0;
    }
}

// Sweeps rounds for nothing but their changes, until no more come to light.
static void find_changes(Loop *loop, const State *entry, Changes *changes) {
    bool was_probing = sweep.is_probing;
    sweep.is_probing = loop->is_probed = true;
    for (bool has_news = true; has_news;) {
        State *start = generalise(entry, changes);
        State *back = round_from(loop, start);
        has_news = back && note_changes(loop, start, back, changes);
        if (back && !has_news) note_steps(back, changes);
        state_free(start);
        state_free(back);
    }
    loop->is_probed = false;
    sweep.is_probing = was_probing;
}

static void add_bound(Exprs *bounds, Expr term) {
    if (!term || (expr_sort(term) != SORT_INT && expr_sort(term) != SORT_LONG) || bounds->count >= MOST_BOUNDS) return;
    VECTOR_EACH (bound, *bounds)
        if (*bound == term) return;
    VECTOR_PUSH(*bounds, term);
}

// What a changing value may stay below or above: the locals, the lengths of their arrays, and the constants in tests.
static void find_bounds(const Loop *loop, const State *start, Exprs *bounds) {
    const Code *code = sweep.top->code;
    const Instruction *head = code->instructions + loop->head;
    add_bound(bounds, expr_int(0));
    add_bound(bounds, expr_int(-1));
    for (uint32_t i = 0; i < code->register_count; i++) {
        Expr value = start->registers.items[i];
        if (!value || !map_has_register(code_live_map(code, head), i)) continue;
        if (!map_has_register(code_reference_map(code, head), i))
            add_bound(bounds, value);
        else if (expr_is_constant(value) && !expr_is(value, 0))
            add_bound(bounds, object_at(value).length);
    }
    for (const Instruction *at = head; at < code->instructions + code->instruction_count; at++)
        if (opcode_has_both(at->op, IS_CONDITIONAL, HAS_CONSTANT)) add_bound(bounds, expr_constant(SORT_INT, at->x));
}

static void guess_order(Guesses *guesses, Expr value, Expr bound) {
    if (expr_width(bound) > expr_width(value)) return;
    bound = expr_resize(bound, expr_width(value), true);
    guesses_add(guesses, expr_relation(EXPR_LESS, value, bound));
    guesses_add(guesses, expr_relation(EXPR_LESS_EQUAL, value, bound));
    guesses_add(guesses, expr_relation(EXPR_LESS, bound, value));
    guesses_add(guesses, expr_relation(EXPR_LESS_EQUAL, bound, value));
}

// How far the value has moved since the entry, times the other's step.
static Expr scaled_distance(const State *entry, const Change *change, const Change *other) {
    return expr_binary(EXPR_MULTIPLY, expr_binary(EXPR_SUBTRACT, change->variable, value_of(entry, change)),
                       other->step);
}

static void guess_invariants(const Loop *loop, const State *entry, const State *start, const Changes *changes,
                             Guesses *guesses) {
    Exprs bounds = {0};
    unsigned guessed = 0;
    find_bounds(loop, start, &bounds);
    VECTOR_EACH (change, *changes) {
        if (!is_counted(change) || guessed++ >= MOST_GUESSED_VALUES) continue;
        Expr first = value_of(entry, change), one = expr_constant(change->sort, 1);
        guess_order(guesses, change->variable, first);
        VECTOR_EACH (bound, bounds) guess_order(guesses, change->variable, *bound);
        if (change->step && !(expr_node(change->step)->bits & 1))
            guesses_add(guesses, expr_same(expr_binary(EXPR_BIT_AND, change->variable, one),
                                           expr_binary(EXPR_BIT_AND, first, one)));
        for (const Change *other = changes->items; change->step && other < change; other++)
            if (other->step && other->sort == change->sort)
                guesses_add(guesses,
                            expr_same(scaled_distance(entry, change, other), scaled_distance(entry, other, change)));
    }
    VECTOR_FREE(bounds);
}

static void check_in(const State *state, const Changes *changes, const Guesses *guesses) {
    Map values = {0};
    VECTOR_EACH (change, *changes)
        if (is_counted(change)) *map_slot(&values, change->variable) = value_of(state, change);
    claims_check(state->guard, guesses, &values);
    map_free(&values);
}

// An integer has finitely many values, so the loop ends if one rises in every round, or falls in every round.
static void require_end(const State *back, const Changes *changes) {
    Guesses moves = {0};
    VECTOR_EACH (change, *changes) {
        if (!is_counted(change)) continue;
        guesses_add(&moves, expr_relation(EXPR_LESS, change->variable, value_of(back, change)));
        guesses_add(&moves, expr_relation(EXPR_LESS, value_of(back, change), change->variable));
    }
    claims_check(back->guard, &moves, NULL);
    Expr may_go_on = back->guard;
    VECTOR_EACH (move, moves) may_go_on = expr_and(may_go_on, expr_not(move->flag));
    claims_rule_out(may_go_on);
    VECTOR_FREE(moves);
}

static void induct(Loop *loop, State *entry) {
    Changes changes = {0};
    Guesses guesses = {0};
    attempt.has_guessed = true;
    find_changes(loop, entry, &changes);
    State *start = generalise(entry, &changes);
    if (!sweep.is_probing) {
        guess_invariants(loop, entry, start, &changes, &guesses);
        check_in(entry, &changes, &guesses);
        start->guard = expr_and(start->guard, guesses_assumed(&guesses));
    }
    State *back = round_from(loop, start);
    if (back && note_changes(loop, start, back, &changes)) attempt_give_up();
    if (back && !sweep.is_probing) {
        check_in(back, &changes, &guesses);
        if (attempt_counts_hangs()) require_end(back, &changes);
    }
    state_free(entry);
    state_free(start);
    state_free(back);
    VECTOR_FREE(changes);
    VECTOR_FREE(guesses);
}

void sweep_loop(uint32_t head) {
    Loop loop = {.activation = sweep.top, .head = head, .end = sweep.top->loop_ends[head], .outer = sweep.loop};
    sweep.loop = &loop;
    State *back = sweep_round(&loop);
    for (unsigned rounds = 0, doubtful = 0; back; rounds++) {
        if (attempt.plan == PLAN_INDUCTION && (loop.was_left || rounds > MOST_ROUNDS_BEFORE_INDUCTION)) {
            induct(&loop, back);
            break;
        }
        if (loop.was_left && !claims_may_hold(back->guard)) {
            state_free(back);
            break;
        }
        if (loop.was_left && ++doubtful > MOST_DOUBTFUL_ROUNDS) attempt_give_up();
        sweep.top->waiting[head] = back;
        back = sweep_round(&loop);
    }
    sweep.loop = loop.outer;
}
