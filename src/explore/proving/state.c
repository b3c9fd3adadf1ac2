#include "explore/proving/state.h"

#include "explore/proving/attempt.h"
#include "explore/proving/contents.h"

static VECTOR(LocationKind) locations;

Location location_new(LocationKind kind) {
    VECTOR_PUSH(locations, kind);
    return (Location)locations.count - 1;
}

LocationKind location_kind(Location location) { return locations.items[location]; }

Held state_read(const State *state, Location location) {
    Held held = location < state->heap.count ? state->heap.items[location] : 0;
    return held ? held : locations.items[location].initial;
}

void state_write(State *state, Location location, Held held) {
    while (state->heap.count <= location) VECTOR_PUSH(state->heap, 0);
    state->heap.items[location] = held;
}

bool state_find_change(const State *before, const State *after, Location *location) {
    attempt_charge(locations.count - *location);
    for (; *location < locations.count; ++*location)
        if (state_read(before, *location) && state_read(before, *location) != state_read(after, *location)) return true;
    return false;
}

State *state_new(void) {
    State *state = allocate(sizeof *state);
    state->guard = expr_bool(true);
    return state;
}

State *state_copy(const State *state) {
    State *copy = state_new();
    attempt_charge(state->registers.count + state->heap.count);
    copy->guard = state->guard;
    VECTOR_EACH (value, state->registers) VECTOR_PUSH(copy->registers, *value);
    VECTOR_EACH (held, state->heap) VECTOR_PUSH(copy->heap, *held);
    return copy;
}

void state_free(State *state) {
    if (!state) return;
    VECTOR_FREE(state->registers);
    VECTOR_FREE(state->heap);
    free(state);
}

// A guard is a chain of conjunctions, with the latest condition last.
static Expr earlier_part(Expr guard) { return expr_op(guard) == EXPR_AND ? expr_operand(guard, 0) : expr_bool(true); }
static Expr last_condition(Expr guard) { return expr_op(guard) == EXPR_AND ? expr_operand(guard, 1) : guard; }

// Code often tests again what it has just tested.
static Expr in_view_of(Expr guard, Expr condition) {
    enum { RECENT_CONDITIONS = 64 };
    if (expr_is_constant(condition)) return condition;
    Expr opposite = expr_not(condition);
    for (unsigned i = 0; i < RECENT_CONDITIONS && !expr_is_constant(guard); i++, guard = earlier_part(guard))
        if (last_condition(guard) == condition || last_condition(guard) == opposite)
            return expr_bool(last_condition(guard) == condition);
    return condition;
}

State *state_assume(State *state, Expr condition) {
    if (!state) return NULL;
    state->guard = expr_and(state->guard, in_view_of(state->guard, condition));
    if (!expr_is(state->guard, false)) return state;
    state_free(state);
    return NULL;
}

State *state_split(State **state, Expr condition) {
    State *whole = *state;
    if (!whole) return NULL;
    condition = in_view_of(whole->guard, condition);
    if (expr_is(condition, false)) return NULL;
    *state = expr_is(condition, true) ? NULL : state_assume(state_copy(whole), expr_not(condition));
    return state_assume(whole, condition);
}

static Expr conjoined_backwards(Exprs *conditions) {
    Expr all = expr_bool(true);
    while (conditions->count) all = expr_and(all, VECTOR_POP(*conditions));
    return all;
}

// !a || a && b is !(a && !b). In that form the guards of `if (a && !b)` are seen to be opposites when they meet.
static Expr either(Expr first, Expr second) {
    if (expr_op(second) == EXPR_AND && earlier_part(second) == expr_not(first))
        return expr_not(expr_and(earlier_part(second), expr_not(last_condition(second))));
    return expr_or(first, second);
}

// Gives the guard of both, and in `is_first` what tells them apart under it.
static Expr join_guards(Expr first, Expr second, Expr *is_first) {
    static Exprs own[2];
    Expr guards[2] = {first, second};
    while (guards[0] != guards[1]) {
        // A term is numbered after its parts, so the later one is no part of the other.
        bool side = expr_is(guards[0], true) || (!expr_is(guards[1], true) && guards[1] > guards[0]);
        VECTOR_PUSH(own[side], last_condition(guards[side]));
        guards[side] = earlier_part(guards[side]);
    }
    attempt_charge(own[0].count + own[1].count);
    *is_first = conjoined_backwards(&own[0]);
    return expr_and(guards[0], either(*is_first, conjoined_backwards(&own[1])));
}

State *state_merge(State *first, State *second, const uint32_t *live) {
    if (!first || !second) return first ? first : second;
    INVARIANT(first->registers.count == second->registers.count);
    Expr is_first = 0;
    first->guard = join_guards(first->guard, second->guard, &is_first);
    for (unsigned i = 0; i < first->registers.count; i++) {
        Expr one = first->registers.items[i], other = second->registers.items[i];
        bool is_kept = one && other && (!live || map_has_register(live, i));
        first->registers.items[i] = is_kept ? value_choose(is_first, one, other) : 0;
    }
    size_t count = first->heap.count > second->heap.count ? first->heap.count : second->heap.count;
    attempt_charge(count);
    for (Location location = 0; location < count; location++) {
        Held one = state_read(first, location), other = state_read(second, location);
        if (!other || one == other) continue;
        if (one) other = (locations.items[location].is_array ? contents_choose : value_choose)(is_first, one, other);
        state_write(first, location, other);
    }
    state_free(second);
    return first;
}

Expr value_as(Expr value, Sort sort) {
    if (!value) attempt_give_up();
    if (expr_sort(value) == sort) return value;
    Expr bits = expr_resize(value, sort_width(sort), false);
    return sort_is_float(sort) ? expr_as_float(bits) : bits;
}

Expr value_choose(Expr condition, Expr then, Expr otherwise) {
    bool is_other = expr_width(then) == expr_width(otherwise) ? sort_is_float(expr_sort(otherwise))
                                                              : expr_width(then) < expr_width(otherwise);
    Sort sort = expr_sort(is_other ? otherwise : then);
    return expr_ite(condition, value_as(then, sort), value_as(otherwise, sort));
}

Sort sort_of_type(char type) {
    return type == 'J' ? SORT_LONG : type == 'D' ? SORT_DOUBLE : type == 'F' ? SORT_FLOAT : SORT_INT;
}

Expr value_narrowed(Expr value, char type) {
    value = value_as(value, sort_of_type(type));
    if (type == 'Z') return expr_binary(EXPR_BIT_AND, value, expr_int(1));
    if (type_size(type) >= sizeof(int32_t)) return value;
    return expr_resize(expr_extract(value, 0, 8 * type_size(type)), SORT_INT, type != 'C');
}

// A float is made of unknown bits, since a program can tell its NaNs apart.
Expr value_unknown(Sort sort) {
    static unsigned count;
    Expr bits = expr_variable(symbol_format("unknown%u", count++), sort_is_float(sort) ? (Sort)sort_width(sort) : sort);
    return value_as(bits, sort);
}

Expr value_unknown_of_type(char type) {
    return type == 'Z' ? expr_as_bits(value_unknown(SORT_BOOL))
                       : value_narrowed(value_unknown(sort_of_type(type)), type);
}
