#include "check/engines/walks.h"

#include "base/map.h"
#include "check/common/cycles.h"
#include "check/common/hangs.h"
#include "check/common/search.h"
#include "check/engines/happens_before.h"

enum { MOST_CHANGES = 3, RECENT_STATES = 64, STEPS_PER_LAYOUT = 4 * RECENT_STATES, MANY_THREADS = 64 };

// Fingerprints are taken in windows of steps that begin at the powers of two.
enum { FIRST_SPIN_WINDOW = 8, SPIN_WINDOW_SHARE = 16, FIRST_CYCLE_WINDOW = 1024, CYCLE_WINDOW = 64 };
enum { FIRST_IDLE_WINDOW = 32, IDLE_WINDOW = 16, LEAST_BUDGET = 1024 };

// A thread is held for so many steps at most, and only where the libraries take that many times the application's.
enum { LONGEST_HOLD = 2048, LIBRARY_STEPS_PER_OWN = 32 };

typedef struct {
    WalkKind kind;
    uint64_t switch_odds, stale_odds;
    bool is_strong;
    uint64_t changes[MOST_CHANGES]; // the candidate steps at which the running thread is lowered; 0 for none
    uint64_t candidate_count, steps_since_lowering;
    int64_t lowest;
    uint64_t recent[RECENT_STATES];
    Map windows; // for each state that was sampled, the start of its first window
    Footprint last_step;
    uint64_t own_steps, held_until;
    unsigned held;
    uint64_t steps_since_passage, clinging_steps;
    uint64_t timeless[IDLE_WINDOW]; // the states of the latest window in which it looked for idle threads
} Walk;

static VECTOR(int64_t) priorities;
static Moves moves;
static uint64_t usual_candidates;

static uint64_t window_start(uint64_t steps) { return UINT64_C(1) << (63 - __builtin_clzll(steps)); }

// Now and then other bits pick the slot, or the states of one cycle could push each other out for ever.
static bool is_spinning(Walk *walk) {
    uint64_t steps = ++walk->steps_since_lowering, start = window_start(steps);
    if (start < FIRST_SPIN_WINDOW || steps - start >= FIRST_SPIN_WINDOW / 2 + start / SPIN_WINDOW_SHARE) return false;
    uint64_t state = machine_fingerprint().high;
    uint64_t *recent = &walk->recent[(state >> search.path.count / STEPS_PER_LAYOUT % 32) % RECENT_STATES];
    bool repeats = *recent == state;
    *recent = state;
    return repeats;
}

// Whether the run is back in a state from an earlier window, so that it seems to have no end.
static bool goes_round(Walk *walk) {
    uint64_t start = window_start(search.path.count);
    if (start < FIRST_CYCLE_WINDOW || search.path.count - start >= CYCLE_WINDOW) return false;
    uint64_t *first = map_slot(&walk->windows, machine_fingerprint().high | 1);
    if (!*first) *first = start;
    return *first != start;
}

// A thread that spins or yields would starve the one that it waits for.
static bool only_waits(Walk *walk, unsigned last) {
    return (moves.count > 1 && is_spinning(walk)) ||
           (machine_gave_way(last) && (machine_pending(last)->kind != ACTION_SLEEP || search_random(2)));
}

static int64_t new_priority(void) { return (int64_t)search_random(INT64_MAX); }

static Move best_move(void) {
    Move best = moves.items[0];
    VECTOR_EACH (move, moves) {
        if (priorities.items[move->thread] > priorities.items[best.thread]) best = *move;
    }
    return best;
}

static Move pick_by_thread(Walk *walk, unsigned last) {
    bool is_candidate = moves.count > 1;
    bool is_lowered = only_waits(walk, last);
    walk->candidate_count += is_candidate;
    for (unsigned i = 0; is_candidate && i < MOST_CHANGES; i++) is_lowered |= walk->changes[i] == walk->candidate_count;
    if (is_lowered) priorities.items[last] = --walk->lowest, walk->steps_since_lowering = 0;
    Move best = best_move();
    // Or a loop round a timed wait would keep the turn for ever.
    if (best.times_out && search_random(2)) priorities.items[best.thread] = --walk->lowest;
    return best;
}

static Move pick_by_action(const Walk *walk, unsigned last) {
    priorities.items[last] = new_priority();
    VECTOR_EACH (move, moves) {
        if (!footprints_commute(walk->last_step, machine_pending_footprint(move->thread)))
            priorities.items[move->thread] = new_priority();
    }
    return best_move();
}

static Move pick(Walk *walk) {
    unsigned last = search_last_thread();
    Move move = moves.items[0];
    while (walk->kind != WALK_RANDOM && priorities.count < machine_thread_count())
        VECTOR_PUSH(priorities, new_priority());
    if (machine_choice_is_weak() && search_random(walk->stale_odds)) return move;
    if (machine_choice_count())
        move.choice = (int32_t)search_random(machine_choice_count());
    else if (machine_neglected_thread() == move.thread)
        return move;
    else if (walk->kind == WALK_PCT)
        move = pick_by_thread(walk, last);
    else if (walk->kind == WALK_POS)
        move = pick_by_action(walk, last);
    else if (move.thread != last || machine_gave_way(last) || !search_random(walk->switch_odds))
        move = moves.items[search_random(moves.count)];
    return move;
}

// Listing the moves of many threads at each step would take quadratic time. Some moves are only in the whole list.
static void list_moves(void) {
    unsigned threads = machine_thread_count();
    moves.count = 0;
    if (threads > MANY_THREADS && search_random(threads / (MANY_THREADS / 4)))
        machine_some_moves(&moves, search_last_thread(), (unsigned)search_random(threads));
    if (!moves.count) search_moves(&moves);
}

// Inside a large framework, two threads are hardly ever in the application's few lines at once by chance. So one that
// gets there may have to stay, for as long as the others have something to do (after Sen's RaceFuzzer).
static void hold_in_application(Walk *walk) {
    unsigned last = search_last_thread();
    if (machine_choice_count()) return;
    if (search.path.count >= walk->held_until && machine_rests_in_application(last) &&
        ++walk->own_steps * LIBRARY_STEPS_PER_OWN < search.path.count && search_random(2)) {
        walk->held = last;
        walk->held_until = search.path.count + LONGEST_HOLD;
    }
    if (search.path.count >= walk->held_until) return;
    bool others_can_run = false;
    VECTOR_EACH (move, moves) others_can_run |= move->thread != walk->held && !move->times_out && !move->passage;
    if (!others_can_run) {
        walk->held_until = 0;
        return;
    }
    size_t kept = 0;
    VECTOR_EACH (move, moves) {
        if (move->thread != walk->held) moves.items[kept++] = *move;
    }
    moves.count = kept;
}

// Threads that come back to a state within a short window may only be waiting for the time to pass.
static bool finds_passage(Walk *walk, Move *passage) {
    uint64_t steps = ++walk->steps_since_passage, start = window_start(steps);
    if (start < FIRST_IDLE_WINDOW || steps - start >= IDLE_WINDOW || !machine_awaits_time()) return false;
    uint64_t state = machine_timeless_fingerprint().high;
    bool repeats = false;
    for (unsigned i = 0; i < IDLE_WINDOW; i++) repeats |= walk->timeless[i] == state;
    walk->timeless[steps - start] = state;
    if (!repeats && (start < FIRST_CYCLE_WINDOW || steps != start)) return false;
    int64_t budget = (int64_t)(repeats ? LEAST_BUDGET + steps : steps / 4);
    Reply reply = machine_find_idle_passage((Inquiry){.budget = budget}, passage);
    if (reply == REPLY_YES) walk->steps_since_passage = 0;
    if (reply == REPLY_UNKNOWN) walk->steps_since_passage = start + IDLE_WINDOW;
    return reply == REPLY_YES;
}

static Move next_move(Walk *walk) {
    Move move;
    if (!finds_passage(walk, &move)) move = pick(walk);
    move.is_strong = walk->is_strong;
    return move;
}

// A run that goes round may be in a hang. One in which a thread clings to a stale value is soon worth a look.
static bool seems_endless(Walk *walk) {
    uint64_t clinging = walk->clinging_steps += machine_clings(search_last_thread());
    if (clinging >= FIRST_SPIN_WINDOW && clinging == window_start(clinging) && machine_clings(search_last_thread()) &&
        hangs_examine_path(LEAST_BUDGET))
        return true;
    if (!goes_round(walk)) return false;
    hangs_examine_path((int64_t)search.path.count * 4);
    return true;
}

static bool may_go_on(Walk *walk) {
    uint64_t memory = search.memory_limit / (search.options->search == SEARCH_AUTO ? 4 : 2) / board->worker_count;
    return search.path.count != search.options->depth_limit && !board_halted() &&
           machine_path_bytes() + search.path.count * sizeof(Move) < memory && !seems_endless(walk);
}

bool walk_once(WalkKind kind, uint64_t most_work) {
    static const uint64_t odds[] = {1, 1, 4, 16, 64};
    Walk walk = {.kind = kind, .switch_odds = odds[search_random(COUNT_OF(odds))]};
    for (uint64_t i = search_random(MOST_CHANGES + 1); i-- > 0;)
        walk.changes[i] = 1 + search_random(usual_candidates + 1);
    // Keeping the ledger is slow, and most errors need no stale read.
    if (machine_round_is_weak())
        walk.is_strong = search_random(2), walk.stale_odds = odds[search_random(COUNT_OF(odds))];
    priorities.count = 0;
    bool has_ended = false;
    search_rewind(&walk);
    if (search.options->races) happens_before_begin();
    uint64_t end = search.work + most_work;
    for (bool goes_on = true; goes_on && search.work < end && may_go_on(&walk);) {
        list_moves();
        hold_in_application(&walk);
        goes_on = moves.count && search_advance(next_move(&walk));
        goes_on = goes_on && !cycles_examine_long_wait();
        has_ended = !moves.count || machine_has_ended();
        walk.last_step = machine_last_step();
        if (goes_on && search.options->races) happens_before_note_step();
    }
    bool is_too_long = !has_ended && search.work >= end;
    board->workers[search.worker].cut_runs += !has_ended;
    if (search.options->races) happens_before_confirm();
    if (kind == WALK_PCT)
        usual_candidates =
            usual_candidates ? (3 * usual_candidates + walk.candidate_count + 3) / 4 : walk.candidate_count;
    map_free(&walk.windows);
    search.driver = NULL;
    board->workers[search.worker].random_runs++;
    return !is_too_long;
}
