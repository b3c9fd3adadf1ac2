#include "check/engines/hunt.h"

#include "check/common/search.h"
#include "check/engines/depth_first.h"
#include "check/engines/walks.h"

enum { DEFAULT_RUNS = 10000, TABLE_SHARE = 8, HIGHEST_BOUND = VISITED_MASK_BITS - 1, WALK_WORK_PER_BOUNDED = 3 };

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
    bounded_is_over = bounded.is_full || depth_first_bytes(&bounded) + search_path_bytes() > search.memory_limit / 4;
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

static WalkKind next_walk(void) {
    if (search.options->search == SEARCH_RANDOM) return WALK_RANDOM;
    return search.options->search == SEARCH_PCT || search_random(2) ? WALK_PCT : WALK_RANDOM;
}

bool hunt_run(uint64_t until) {
    SearchKind kind = search.options->search;
    uint64_t before = search.work;
    bool is_bounded_due =
        kind == SEARCH_AUTO && !search.rank && !search.worker && bounded_work * WALK_WORK_PER_BOUNDED < walk_work;
    if (kind == SEARCH_BOUNDED || (is_bounded_due && !bounded_is_over)) {
        // Coming back to its path costs as much as the path is long.
        run_bounded(until + (search.driver == &bounded ? 0 : 4 * bounded.levels.count));
        bounded_work += search.work - before;
        return kind != SEARCH_BOUNDED || !bounded_is_over;
    }
    if (kind != SEARCH_AUTO && !wants_more_runs()) return false;
    walk_once(next_walk());
    walk_work += search.work - before;
    return true;
}
