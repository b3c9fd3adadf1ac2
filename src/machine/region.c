// Tarjan's algorithm, stopped at the first component that is complete, which is a sink. Until then every state found
// leads back to the present path, so a way on from there is a way on from them all.
#include "machine/region.h"

#include "machine/moves.h"
#include "machine/trial.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/guard.h"
#include "runtime/threads/loops.h"

enum { FIRST_ROOM = 1 << 10, REMEMBERED_STATES = 1 << 19 };
enum { INSTRUCTIONS_PER_STEP = 128, MOST_STEPS_TO_REST = 64, TOUR_STEPS = 4096 };

typedef struct {
    Mark mark;
    size_t state, lowest;           // the first state that those from here lead back to
    size_t first_move, next, count; // its moves are taken in turn, from the one after the last thread's
    size_t start;
    int32_t choice;
} Level;

static VECTOR(Level) levels;
static Moves moves;

// States that are in no sink. It may forget any.
static uint64_t open_states[REMEMBERED_STATES], generation;

// A short search uses only the beginning of the table, and so touches few pages.
static size_t room = FIRST_ROOM, remembered;

void region_forget_all(void) { generation++; }

static uint64_t tag_of(const Scope *scope, Fingerprint key) { return key.low + hash_pair(scope->salt, generation); }
static uint64_t *entry_of(const Scope *scope, Fingerprint key) {
    return &open_states[(key.high + hash_word(scope->salt)) & (room - 1)];
}

static void remember_as_open(const Scope *scope, const Region *region, size_t from, size_t to) {
    for (remembered += scope->salt ? to - from : 0; remembered > room / 2 && room < REMEMBERED_STATES; room *= 2)
        memcpy(open_states + room, open_states, room * sizeof *open_states);
    for (size_t i = from; scope->salt && i < to; i++)
        *entry_of(scope, region->states.items[i].key) = tag_of(scope, region->states.items[i].key);
}

static bool is_in_scope(const Scope *scope, const Thread *thread) {
    return scope->thread == ALL_THREADS || scope->thread == (int)thread->index;
}

Fingerprint region_key(const Scope *scope) {
    Fingerprint key = state_hash_timeless();
    for (uint32_t i = 0; !scope->has_timeouts && i < vm.state.thread_count; i++) {
        if (thread_is_due(vm.threads[i])) key = fingerprint_add(key, fingerprint_term('D', i));
    }
    return key;
}

// A thread that has a move is in a sink only if it can come back to where it is.
static bool movers_may_recur(const Scope *scope) {
    bool has_mover = false;
    FOR_EACH_LIVE (i) {
        const Thread *thread = vm.threads[i];
        if (!is_in_scope(scope, thread) || !moves_thread_has_one(thread, scope->has_timeouts)) continue;
        // The others never get a turn in an atomic section that does not end.
        if (vm.state.exclusive && vm.state.exclusive != i + 1 && vm.threads[vm.state.exclusive - 1]->state.atomic_depth)
            continue;
        if (!(thread_loops(thread) & LOOP_MAY_RECUR)) return false;
        has_mover = true;
    }
    return has_mover;
}

bool region_may_close(const Scope *scope) {
    if (!movers_may_recur(scope)) return false;
    if (!scope->salt) return true;
    Fingerprint key = region_key(scope);
    return *entry_of(scope, key) != tag_of(scope, key);
}

static bool push_level(const Scope *scope, Region *region, Fingerprint key, unsigned last_thread) {
    size_t first = moves.count = levels.count ? VECTOR_LAST(levels).first_move + VECTOR_LAST(levels).count : 0;
    if (!region_may_close(scope) || (scope->needs_runner && clock_idle_until(NULL) > vm.state.now)) return false;
    moves_list_forced(&moves, scope->has_timeouts);
    size_t end = first, start = 0;
    for (size_t i = first; i < moves.count; i++) {
        if (!is_in_scope(scope, vm.threads[moves.items[i].thread])) continue;
        start += moves.items[i].thread <= last_thread;
        moves.items[end++] = moves.items[i];
    }
    if (end == first) return false;
    size_t state = region->states.count;
    VECTOR_PUSH(region->states, (RegionState){key});
    *map_slot(&region->numbers, key.low | 1) = state + 1;
    VECTOR_PUSH(levels,
                (Level){.state = state, .lowest = state, .first_move = first, .count = end - first, .start = start});
    machine_mark(&VECTOR_LAST(levels).mark);
    return true;
}

static Move take_move(Level *level) {
    Move move = moves.items[level->first_move + (level->start + level->next) % level->count];
    if (move.choice >= 0) move.choice = level->choice++;
    if (move.choice < 0 || vm.state.choice_is_unforced || (uint32_t)level->choice == vm.state.choice_count)
        level->next++;
    return move;
}

// False if the step ends the path, leaves some behaviour out, or cannot be taken back by later ones.
static bool step_stays(Move move) {
    uint32_t threads = vm.state.thread_count;
    bool clock_was_read = vm.state.clock_was_read;
    Stop stop = machine_step(move);
    return (stop_continues(stop) || stop == STOP_RACE) && !vm.incomplete.text[0] && vm.state.thread_count == threads &&
           vm.state.clock_was_read == clock_was_read;
}

static bool try_move(Scope *scope, Move move, RegionState *from) {
    VmState before = vm.state;
    uint64_t instructions = vm.instructions;
    bool stays = step_stays(move);
    scope->budget -= 1 + (int64_t)((vm.instructions - instructions) / INSTRUCTIONS_PER_STEP);
    if (!stays) return false;
    scope->has_left_out |= vm.stop == STOP_RACE || (vm.state.choice_count && vm.state.choice_is_unforced) ||
                           vm.state.own_reading_count != before.own_reading_count;
    from->movers |= mover_bit(move.thread);
    from->reads_clock |= vm.state.reading_count != before.reading_count;
    if (vm.state.clock_was_read && vm.state.now != before.now) trial_shift_clock(before.now - vm.state.now);
    return true;
}

static Extent descend(Scope *scope, Region *region, bool stops_at_sink) {
    levels.count = 0;
    if (!push_level(scope, region, region_key(scope), vm.current->index)) return REGION_OPEN;
    for (bool is_on_top = true; scope->budget > 0;) {
        Level *level = &VECTOR_LAST(levels);
        if (level->next == level->count) {
            if (levels.count == 1 || (stops_at_sink && level->lowest == level->state)) {
                region->sink = level->state;
                machine_undo(&level->mark);
                return REGION_CLOSED;
            }
            if (level->lowest < level[-1].lowest) level[-1].lowest = level->lowest;
            levels.count--;
            continue;
        }
        if (!is_on_top) machine_undo(&level->mark);
        Move move = take_move(level);
        if (!try_move(scope, move, &region->states.items[level->state])) return REGION_OPEN;
        Fingerprint key = region_key(scope);
        uint64_t number = map_get(&region->numbers, key.low | 1);
        is_on_top = !number;
        if (number && number - 1 < level->lowest) level->lowest = number - 1;
        if (!number && !push_level(scope, region, key, move.thread)) return REGION_OPEN;
    }
    return REGION_TOO_LARGE;
}

Extent region_find_sink(Scope *scope, Region *region) {
    *region = (Region){0};
    Extent extent = descend(scope, region, true);
    if (extent != REGION_TOO_LARGE)
        remember_as_open(scope, region, 0, extent == REGION_OPEN ? region->states.count : region->sink);
    for (size_t i = region->sink; extent == REGION_CLOSED && i < region->states.count; i++) {
        region->movers |= region->states.items[i].movers;
        region->reads_clock |= region->states.items[i].reads_clock;
    }
    return extent;
}

Extent region_close(Scope *scope) {
    Region region = {0};
    uint64_t salt = scope->salt;
    scope->salt = 0; // a state on the way to a sink is open too
    Extent extent = descend(scope, &region, false);
    scope->salt = salt;
    region_free(&region);
    return extent;
}

bool region_sink_has(const Region *region, Fingerprint key) {
    return map_get(&region->numbers, key.low | 1) > region->sink;
}

// The threads that can run take turns. If `waits_expire`, the earliest one does when none can, and now and then.
static const Move *next_in_turn(unsigned last, bool waits_expire, bool is_due) {
    const Move *next = NULL, *expiring = NULL;
    moves.count = 0;
    moves_list_forced(&moves, waits_expire);
    VECTOR_EACH (move, moves) {
        if (!move->times_out && (!next || (next->thread <= last && move->thread > last))) next = move;
        if (move->times_out && waits_expire &&
            (!expiring ||
             vm.threads[move->thread]->state.guard.nanoseconds < vm.threads[expiring->thread]->state.guard.nanoseconds))
            expiring = move;
    }
    return expiring && (is_due || !next) ? expiring : next;
}

bool region_come_to_rest(void) {
    const Move *next = NULL;
    for (unsigned steps = 0, last = 0; steps < MOST_STEPS_TO_REST && (next = next_in_turn(last, false, false));
         steps++) {
        last = next->thread;
        if (!step_stays(*next)) return false;
    }
    return true;
}

// False if the threads leave the sink.
static bool let_time_run(const Scope *scope) {
    for (unsigned steps = 1, last = 0; steps <= TOUR_STEPS; steps++) {
        const Move *next = next_in_turn(last, true, steps % MOST_STEPS_TO_REST == 0);
        if (!next) return false;
        last = next->thread;
        if (!step_stays(*next) || !movers_may_recur(scope)) return false;
    }
    return region_come_to_rest();
}

static Extent return_to(Scope *scope, int64_t time, Fingerprint key) {
    Region region;
    trial_shift_clock(time - vm.state.now);
    Extent extent = region_find_sink(scope, &region);
    if (extent == REGION_CLOSED && !region_sink_has(&region, key)) extent = REGION_OPEN;
    region_free(&region);
    return extent;
}

Extent region_outlasts_tour(const Scope *scope) {
    Scope later = {scope->thread, scope->has_timeouts, .budget = scope->budget};
    Fingerprint key = region_key(scope);
    int64_t now = vm.state.now;
    Trial trial;
    trial_begin(&trial);
    Extent extent = let_time_run(&later) ? return_to(&later, now, key) : REGION_OPEN;
    trial_end(&trial);
    return extent;
}

// Readings that the threads keep make the later states differ. So the clock is put back, and the threads must then come
// back to where they were.
Extent region_outlasts(Scope *scope, int64_t nanoseconds, bool is_thorough) {
    Scope later = {scope->thread, scope->has_timeouts, .budget = scope->budget};
    Fingerprint key = region_key(scope);
    Region region = {0};
    Trial trial;
    trial_begin(&trial);
    trial_shift_clock(nanoseconds);
    Extent extent = is_thorough ? region_close(&later) : REGION_CLOSED;
    if (extent == REGION_CLOSED) extent = region_find_sink(&later, &region);
    region_free(&region);
    if (extent == REGION_CLOSED && scope->has_timeouts && !region_come_to_rest()) extent = REGION_OPEN;
    if (extent == REGION_CLOSED) extent = return_to(&later, vm.state.now - nanoseconds, key);
    trial_end(&trial);
    return extent;
}

void region_retire_sink(const Scope *scope, const Region *region) {
    remember_as_open(scope, region, region->sink, region->states.count);
}

void region_free(Region *region) {
    VECTOR_FREE(region->states);
    map_free(&region->numbers);
}
