#include "check/engines/walks.h"

#include "check/common/search.h"
#include "check/engines/happens_before.h"

enum { MOST_CHANGES = 3, RECENT_STATES = 64, SHORTEST_WALK_LIMIT = 2000, WALK_LIMIT_SHARE = 16 };
enum { STEPS_PER_LAYOUT = 4 * RECENT_STATES };

typedef struct {
    WalkKind kind;
    uint64_t switch_odds;
    uint64_t changes[MOST_CHANGES]; // the candidate steps at which the running thread is lowered; 0 for none
    uint64_t candidate_count;
    int64_t lowest;
    uint64_t recent[RECENT_STATES];
} Walk;

static VECTOR(int64_t) priorities;
static Moves moves;
static uint64_t usual_candidates;

// Now and then other bits pick the slot, or the states of one cycle could push each other out for ever.
static bool is_recent(Walk *walk, uint64_t state) {
    uint64_t *recent = &walk->recent[(state >> search.path.count / STEPS_PER_LAYOUT % 32) % RECENT_STATES];
    bool repeats = *recent == state;
    *recent = state;
    return repeats;
}

// A thread that spins or yields would starve the one that it waits for.
static bool only_waits(Walk *walk, unsigned last) {
    bool repeats = is_recent(walk, machine_rough_fingerprint()) && is_recent(walk, machine_fingerprint().high);
    return repeats || (machine_gave_way(last) && (machine_pending(last)->kind != ACTION_SLEEP || search_random(2)));
}

static Move pick_by_priority(Walk *walk, unsigned last) {
    while (priorities.count < machine_thread_count()) VECTOR_PUSH(priorities, (int64_t)search_random(INT64_MAX));
    bool is_candidate = moves.count > 1;
    bool is_lowered = only_waits(walk, last);
    walk->candidate_count += is_candidate;
    for (unsigned i = 0; is_candidate && i < MOST_CHANGES; i++) is_lowered |= walk->changes[i] == walk->candidate_count;
    if (is_lowered) priorities.items[last] = --walk->lowest;
    Move best = moves.items[0];
    VECTOR_EACH (move, moves) {
        if (priorities.items[move->thread] > priorities.items[best.thread]) best = *move;
    }
    // Or a loop round a timed wait would keep the turn for ever.
    if (best.times_out && search_random(2)) priorities.items[best.thread] = --walk->lowest;
    return best;
}

static Move pick(Walk *walk) {
    unsigned last = search_last_thread();
    Move move = moves.items[0];
    if (machine_choice_count())
        move.choice = (int32_t)search_random(machine_choice_count());
    else if (walk->kind != WALK_RANDOM)
        move = pick_by_priority(walk, last);
    else if (move.thread != last || !search_random(walk->switch_odds))
        move = moves.items[search_random(moves.count)];
    return move;
}

void walk_once(WalkKind kind) {
    static const uint64_t odds[] = {1, 1, 4, 16, 64};
    Walk walk = {.kind = kind, .switch_odds = odds[search_random(COUNT_OF(odds))]};
    for (uint64_t i = search_random(MOST_CHANGES + 1); i-- > 0;)
        walk.changes[i] = 1 + search_random(usual_candidates + 1);
    priorities.count = 0;
    bool has_ended = false;
    search_rewind(&walk);
    if (search.options->races) happens_before_begin();
    // A program may never end, so a walk gets a share of all the work so far.
    uint64_t end = search.work + SHORTEST_WALK_LIMIT + search.work / WALK_LIMIT_SHARE;
    uint64_t depth_limit = search.options->depth_limit ? search.options->depth_limit : UINT64_MAX;
    for (bool goes_on = true; goes_on && search.work < end && search.path.count < depth_limit && !board_halted();) {
        moves.count = 0;
        search_moves(&moves);
        goes_on = moves.count && search_advance(pick(&walk)) && search_path_bytes() < search.memory_limit / 4;
        has_ended = !moves.count || vm.stop == STOP_EXIT;
        if (goes_on && search.options->races) happens_before_note_step();
    }
    board->workers[search.worker].cut_runs += !has_ended;
    if (search.options->races) happens_before_confirm();
    if (kind == WALK_PCT)
        usual_candidates =
            usual_candidates ? (3 * usual_candidates + walk.candidate_count + 3) / 4 : walk.candidate_count;
    search.driver = NULL;
    board->workers[search.worker].random_runs++;
}
