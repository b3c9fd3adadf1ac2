#include "check/common/search.h"

#include "base/text.h"
#include "check/common/errors.h"
#include "check/common/outcomes.h"
#include "jdk/concurrent/task_failures.h"
#include "machine/labels.h"
#include "machine/stress.h"
#include "runtime/allowed.h"

enum { INSTRUCTIONS_PER_WORK = 128, INSTRUCTIONS_PER_OBJECT = 16, BYTES_PER_INSTRUCTION = 8 };
enum { ADAPTING_BUDGET = 1 << 14, MOST_EARLY_ARRIVALS = 2 };

Search search;

static const CheckOptions *race_options;

static bool any_matches(const Strings *patterns, const char *name) {
    VECTOR_EACH (pattern, *patterns) {
        if (text_matches(*pattern, name)) return true;
    }
    return false;
}

static bool excuses_race(const Method *accessor) {
    Symbol name = symbol_format("%s.%s", class_java_name(accessor->owner), accessor->name);
    return (race_options->race_include.count && !any_matches(&race_options->race_include, name)) ||
           any_matches(&race_options->race_exclude, name);
}

void search_configure(const CheckOptions *options) {
    vm.is_checking = true;
    vm.races = options->races;
    vm.reducing = !options->no_reduction;
    vm.policies &= !options->no_reduction && !options->no_policies;
    vm.output = machine_discard_output;
    race_options = options;
    static const Observer filter = {.excuses_race = excuses_race};
    if (options->race_include.count || options->race_exclude.count) observers_add(&filter);
}

void search_rewind(const void *driver) {
    machine_undo(&search.root);
    vm.current = vm.threads[0];
    search.path.count = 1;
    search.driver = driver;
}

static Stop make_move(Move move) {
    Stop stop = machine_step(move);
    if (UNLIKELY(search.step_made)) search.step_made(move);
    return stop;
}

// A test that has a timeout runs in a thread of its own. What that sets up is then as old as if `main` had made it, so
// each object has a name of its own, and a lock among them is known to protect.
static Stop make_first_move(Move move) {
    Stop stop = make_move(move);
    for (unsigned i = 0;
         i < MOST_EARLY_ARRIVALS && stop == STOP_SWITCH && machine_arrival(&move) && machine_runnable_threads() == 1;
         i++)
        stop = make_move(move);
    return stop;
}

static Stop take_step(Move move) {
    static uint64_t counted;
#ifdef CUPPER_STRESS
    stress_check_restore(move);
#endif
    VECTOR_PUSH(search.path, move);
    Stop stop = search.path.count == 1 ? make_first_move(move) : make_move(move);
    uint64_t spent =
        (vm.instructions + vm.objects_hashed * INSTRUCTIONS_PER_OBJECT + vm.bulk_bytes / BYTES_PER_INSTRUCTION) /
        INSTRUCTIONS_PER_WORK;
    // What ran before the origin is no part of the search.
    search.work += 1 + (counted ? spent - counted : 0);
    counted = spent;
    return stop;
}

Stop search_repeat(Move move) {
    __typeof__(vm.output) output = vm.output;
    vm.output = machine_discard_output;
    Stop stop = take_step(move);
    vm.output = output;
    return stop;
}

static bool refuse_input(const char *text) {
    spin_lock(&board->lock);
    error_set(&board->bad_input, "%s", text);
    spin_unlock(&board->lock);
    board_halt(HALT_SEARCH);
    return false;
}

// Whether the path leaves something out or ends the search, as one that no real pool has must not.
static bool is_doubtful(Stop stop) {
    bool is_usual = stop_continues(stop) || stop == STOP_RACE || stop == STOP_EXIT || stop == STOP_DISCARD;
    if ((is_usual && !vm.incomplete.text[0]) || !machine_doubt_error()) return false;
    vm.incomplete.text[0] = 0;
    board_halt(HALT_RESTART);
    return true;
}

void search_note_omission(void) {
    if (UNLIKELY(vm.incomplete.text[0]))
        board_note_cause(vm.incomplete.is_bound ? CAUSE_LIMIT : CAUSE_UNSUPPORTED, "%s", vm.incomplete.text);
}

bool search_judge(Stop stop) {
    if (is_doubtful(stop)) return false;
    Error missing;
    if (!stop_continues(stop) && stop != STOP_RACE) machine_note_end();
    board->workers[search.worker].partial_paths += vm.incomplete.text[0] || stop == STOP_UNSUPPORTED;
    search_note_omission();
    if (stop == STOP_EXIT || stop == STOP_PROPERTY) outcomes_note_end(stop);
    switch (stop) {
    case STOP_SWITCH:
    case STOP_CHOICE:
    case STOP_BUDGET: return true;
    case STOP_EXIT:
        board->workers[search.worker].round.ends++;
        board->workers[search.worker].round.timely_ends += !vm.state.timed_out_early;
        return false;
    case STOP_DISCARD: return false;
    case STOP_UNCAUGHT:
    case STOP_FAILED_EXIT:
    case STOP_RACE:
    case STOP_PROPERTY:
        if (stop == STOP_UNCAUGHT && errors_is_missing_class(&missing)) return refuse_input(missing.text);
        errors_report(stop);
        return stop == STOP_RACE;
    case STOP_TERMINATE:
        board_note_incomplete("the program ended the search");
        board_halt(HALT_SEARCH);
        return false;
    case STOP_BAD_INPUT: return refuse_input(vm.problem.text);
    case STOP_UNSUPPORTED:
        board_note_cause(vm.is_over_budget ? CAUSE_LIMIT : CAUSE_UNSUPPORTED, "unsupported: %s", vm.problem.text);
        return false;
    default:
        board->workers[search.worker].partial_paths++;
        board_note_incomplete("a thread ran out of memory or stack while it was ending");
        return false;
    }
}

bool search_advance(Move move) {
    uint64_t before = vm.instructions;
    Stop stop = take_step(move);
    search.counts->transitions++;
    search.counts->instructions += vm.instructions - before;
    return LIKELY(stop == STOP_SWITCH && !vm.incomplete.text[0]) || search_judge(stop);
}

static void judge_deadlock(void) {
    machine_note_end();
    Standstill standstill = outcomes_note_standstill();
    if (standstill == STANDSTILL_FORBIDDEN || (standstill == STANDSTILL_PLAIN && !kind_is_allowed("deadlock")))
        errors_report(STOP_SWITCH);
    else if (unread_failure())
        board_note_incomplete("an assertion fails in a task, and a deadlock that is allowed leaves its future unread");
}

void search_moves(Moves *moves) {
    size_t first = moves->count;
    machine_moves(moves);
    search_order_moves(moves, first);
}

// An arrival does not take the turn from the thread that has started it.
static unsigned holder_of_turn(void) {
    const Move *move = &VECTOR_LAST(search.path);
    while (move->is_arrival) move--;
    return move->thread;
}

void search_order_moves(Moves *moves, size_t first) {
    unsigned last = holder_of_turn();
    if (moves->count == first) judge_deadlock();
    // Stalls stay last, so that a state is first met without one. A waiter that time has just passed for goes first,
    // and so does a thread that keeps it from passing.
    size_t end = moves->count;
    while (end > first && moves->items[end - 1].is_stall) end--;
    bool gave_way = machine_gave_way(last), is_awaited = VECTOR_LAST(search.path).passage;
    int neglected = machine_neglected_thread();
    if (UNLIKELY(neglected >= 0)) last = (unsigned)neglected, is_awaited = true;
    for (size_t at = first; at < end; at++) {
        Move move = moves->items[at];
        if (move.thread != last) continue;
        size_t to = (gave_way || move.times_out) && !is_awaited ? end - 1 : first;
        for (; at > to; at--) moves->items[at] = moves->items[at - 1];
        for (; at < to; at++) moves->items[at] = moves->items[at + 1];
        moves->items[to] = move;
        break;
    }
}

static const Move *find_like(const Moves *moves, Move move) {
    VECTOR_EACH (other, *moves) {
        if (other->thread != move.thread || other->times_out != move.times_out ||
            other->is_spurious != move.is_spurious || !other->passage != !move.passage)
            continue;
        bool fits = other->choice < 0 ? move.choice < 0 : (uint32_t)move.choice < vm.state.choice_count;
        return fits ? other : NULL;
    }
    return NULL;
}

bool search_adapt(const Moves *moves, Move *move) {
    const Move *like = find_like(moves, *move);
    bool is_reduced = move->is_reduced, is_strong = move->is_strong;
    if (like && like->choice < 0) *move = *like, move->is_reduced = is_reduced, move->is_strong = is_strong;
    return like ||
           (move->passage && machine_find_idle_passage((Inquiry){.budget = ADAPTING_BUDGET}, move) == REPLY_YES);
}

bool search_preempts(Move first, Move move) {
    return first.thread == VECTOR_LAST(search.path).thread && !first.times_out && move.thread != first.thread &&
           !machine_gave_way(first.thread);
}

// By the kinds that JPF's statistics have.
static void count_choice(void) {
    Statistics *counts = search.counts;
    if (vm.state.choice_count) {
        counts->data_choices++;
        return;
    }
    counts->thread_choices++;
    switch (action_traits(vm.current->state.pending.kind)->group) {
    case GROUP_SHARED: counts->shared_choices++; break;
    case GROUP_LOCK: counts->lock_choices++; break;
    case GROUP_RESCHEDULE: counts->reschedule_choices++; break;
    case GROUP_SIGNAL: counts->signal_choices++; break;
    case GROUP_THREAD: counts->thread_api_choices++; break;
    }
}

static bool observe(StateEvent event) {
    if (!search.observer || !search.observer->state_advanced) return true;
    event.depth = search.path.count;
    event.move = VECTOR_LAST(search.path);
    if (search.observer->state_advanced(&event)) return true;
    errors_report(STOP_PROPERTY);
    return false;
}

bool search_note_state(uint64_t parent, bool is_new) {
    Statistics *counts = search.counts;
    counts->states += is_new;
    counts->revisits += !is_new;
    if (is_new) count_choice();
    if (search.path.count > counts->max_depth) counts->max_depth = search.path.count;
    return !search.observer ||
           observe((StateEvent){machine_fingerprint().low, parent, .is_new = is_new, .is_error = vm.stop == STOP_RACE});
}

void search_note_end(uint64_t parent) {
    search.counts->end_states++;
    bool is_error = vm.stop == STOP_UNCAUGHT || vm.stop == STOP_FAILED_EXIT || vm.stop == STOP_PROPERTY;
    observe((StateEvent){.parent = parent, .is_new = true, .is_end = true, .is_error = is_error});
}

bool search_is_too_deep(void) {
    if (!search.options->depth_limit || search.path.count < search.options->depth_limit) return false;
    board->workers[search.worker].partial_paths++;
    if (!search.counts->cut_paths++)
        board_note_cause(CAUSE_LIMIT, "paths were cut at the depth limit of %zu", search.path.count);
    return true;
}

uint64_t search_random(uint64_t bound) {
    uint64_t bits =
        hash_pair(hash_pair(search.options->seed, (uint64_t)search.rank << 32 | search.worker), search.draws++);
    return bound ? bits % bound : bits;
}
