#include "check/engines/hunt.h"

#include "check/common/search.h"
#include "check/engines/depth_first.h"
#include "check/engines/walks.h"

enum { DEFAULT_RUNS = 10000, TABLE_SHARE = 8, HIGHEST_BOUND = VISITED_MASK_BITS - 1, WALK_WORK_PER_BOUNDED = 3 };

// All in units of `search.work`, so that a search with one worker is the same every time.
enum {
    FIRST_HUNT = 40000, // a search that ends before this has no need of luck
    SHORTEST_HUNT = 4000,
    SEARCH_PER_HUNT = 9,
    STUCK_SEARCH_PER_HUNT = 3,  // with the overrun of one walk, a proof takes at most half as long again
    PATH_BYTES_PER_WORK = 2048, // to set a path aside and take it up again
    SHORT_WALK = 2000,
    FIRST_LONG_WALK = 4 * SHORT_WALK,
    FIRST_LONG_WALK_ALONE = 1 << 25,
};

static int64_t credit;
static DepthFirst bounded;
static bool bounded_has_begun, bounded_is_over;
static uint64_t bounded_work, walk_work;

void hunt_begin_round(void) { bounded_has_begun = bounded_is_over = false; }

static void begin_next_bound(void) {
    bool is_alone = search.options->search == SEARCH_BOUNDED;
    if (!bounded.visited) bounded.visited = visited_open(search.memory_limit / (is_alone ? 2 : TABLE_SHARE), false);
    visited_clear(bounded.visited);
    bounded.bound = board->proven_bounds;
    bounded_has_begun = true;
    depth_first_begin(&bounded);
}

// A bound counts as proved only if its whole search learned nothing, as with the exhaustive one.
static void run_bounded(uint64_t until) {
    if (!bounded_has_begun) begin_next_bound();
    bool has_more = depth_first_run(&bounded, until);
    bounded_is_over = bounded.is_full || depth_first_bytes(&bounded) + machine_path_bytes() > search.memory_limit / 4;
    if (has_more || bounded_is_over || board_halted()) return;
    bounded_has_begun = false;
    if (machine_has_news()) {
        board_halt(HALT_RESTART);
    } else if (!bounded.was_cut && search.options->search == SEARCH_AUTO && search.options->show_output) {
        bounded_is_over = true; // its output was discarded, so the exhaustive search must still show the rest
    } else if (!bounded.was_cut) {
        board_halt(HALT_COMPLETE);
    } else {
        int highest = search.options->search == SEARCH_BOUNDED ? search.options->preemptions : HIGHEST_BOUND;
        bounded_is_over = board->proven_bounds++ >= highest;
    }
}

static bool wants_more_runs(void) {
    const CheckOptions *options = search.options;
    return (!options->runs && options->time_limit) ||
           board_random_runs() < (options->runs ? options->runs : DEFAULT_RUNS);
}

bool hunt_is_half_over(void) {
    return 2 * board_random_runs() >= (search.options->runs ? search.options->runs : DEFAULT_RUNS);
}

static WalkKind next_walk(void) {
    static const WalkKind kinds[] = {WALK_RANDOM, WALK_POS, WALK_PCT};
    if (search.options->search == SEARCH_PCT) return WALK_PCT;
    return kinds[search_random(search.options->search == SEARCH_RANDOM ? 2 : COUNT_OF(kinds))];
}

// A program may be long, or have no end. So when a run is given up, the next long one gets twice as much, but only
// after short runs have had as much as it took.
static void walk(void) {
    static uint64_t long_walk, owed_to_short_walks;
    if (!long_walk) long_walk = search.options->search == SEARCH_AUTO ? FIRST_LONG_WALK : FIRST_LONG_WALK_ALONE;
    uint64_t before = search.work;
    bool is_short = owed_to_short_walks;
    bool fits = walk_once(next_walk(), is_short ? SHORT_WALK : long_walk);
    uint64_t spent = search.work - before + 1;
    if (is_short) owed_to_short_walks -= spent < owed_to_short_walks ? spent : owed_to_short_walks;
    if (!is_short && !fits) owed_to_short_walks = spent, long_walk *= 2;
}

bool hunt_run(void) {
    SearchKind kind = search.options->search;
    if ((kind == SEARCH_PCT || kind == SEARCH_RANDOM) && !wants_more_runs()) return false;
    uint64_t before = search.work;
    bool is_bounded_due =
        kind == SEARCH_AUTO && !search.rank && !search.worker && bounded_work * WALK_WORK_PER_BOUNDED < walk_work;
    bool is_bounded = kind == SEARCH_BOUNDED || (is_bounded_due && !bounded_is_over);
    // Coming back to its path costs as much as the path is long.
    if (is_bounded)
        run_bounded(before + SHORTEST_HUNT + (search.driver == &bounded ? 0 : 4 * bounded.path.count));
    else
        walk();
    *(is_bounded ? &bounded_work : &walk_work) += search.work - before;
    credit -= (int64_t)(search.work - before + 1);
    return kind != SEARCH_BOUNDED || !bounded_is_over;
}

bool hunt_earn(uint64_t work, bool is_stuck) {
    credit += (int64_t)work / (is_stuck ? STUCK_SEARCH_PER_HUNT : SEARCH_PER_HUNT);
    if (search.work < FIRST_HUNT) return false;
    int64_t cost = (int64_t)(machine_path_bytes() / PATH_BYTES_PER_WORK);
    if (credit < SHORTEST_HUNT + 2 * cost) return false;
    credit -= cost;
    return true;
}

bool hunt_has_credit(void) { return credit > 0; }
