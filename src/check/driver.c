#include "check/driver.h"

#include "base/seconds.h"
#include "check/common/branching.h"
#include "check/common/cycles.h"
#include "check/common/errors.h"
#include "check/common/hangs.h"
#include "check/common/search.h"
#include "check/common/stalls.h"
#include "check/engines/best_first.h"
#include "check/engines/depth_first.h"
#include "check/engines/hunt.h"
#include "check/engines/jobs.h"
#include "check/engines/shorten.h"
#include "check/output.h"
#include "check/parallel/checkpoint.h"
#include "check/parallel/progress.h"
#include "check/parallel/ranks.h"
#include "check/parallel/workers.h"
#include "check/recording.h"
#include "jdk/hooks.h"
#include "runtime/classes/class_layout.h"
#include "runtime/classes/loader.h"
#include "runtime/premises.h"
#include "search/limits.h"
#include "search/resources.h"
#include "search/rounds.h"

// All in units of `search.work`, so that a search with one worker is the same every time.
enum {
    SLICE = 64,         // between looks at the world
    WORK_ALONE = 30000, // of a round, before more workers are worth their start
    LONG_ROUND = 1 << 21,
    WORK_BEFORE_WEAK_ROUNDS = 1 << 21,
};

enum { LONG_DIVE = 1 << 17 }; // in transitions

static DepthFirst exhaustive = {.bound = UNBOUNDED};
static unsigned worker_limit;

static Round round_now;
static bool has_workers;

static bool is_depth_first(void) { return search.options->search <= SEARCH_DEPTH_FIRST; }
static bool is_best_first(void) { return search.options->search >= SEARCH_BREADTH_FIRST; }

static void publish_counts(void) {
    static uint64_t objects, collections;
    search.counts->objects_allocated += vm.objects_allocated - objects;
    search.counts->collections += vm.collections - collections;
    search.counts->max_live_objects = vm.max_young_objects;
    objects = vm.objects_allocated;
    collections = vm.collections;
}

// An error that needs no stale read is the easier to mend, and the cheaper to find, so those are looked for first.
static bool has_searched_race_long_enough(void) {
    static uint64_t work_at_race;
    if (!machine_has_unchecked_race() || hangs_have_error()) return false;
    if (!work_at_race) work_at_race = search.work;
    SearchKind kind = search.options->search;
    // A search that only dives, as into a loop that counts, will not end.
    bool dives = is_depth_first() && exhaustive.path.count > LONG_DIVE && depth_first_is_stuck(&exhaustive);
    if (kind != SEARCH_RANDOM && kind != SEARCH_PCT)
        return dives || search.work - work_at_race > WORK_BEFORE_WEAK_ROUNDS;
    return search.work - work_at_race > WORK_ALONE || hunt_is_half_over();
}

static void watch_for_news(void) {
    if (vm.counts_across_paths && search.is_shared) board_note_counters();
    if (search.work - round_now.start > LONG_ROUND) machine_doubt_long_round();
    if (has_searched_race_long_enough()) machine_learn_fact(FACT_WEAK_MEMORY);
    if (round_is_spent(&round_now, search.work)) board_halt(HALT_RESTART);
    if (hangs_end_search()) board_halt(HALT_SEARCH);
}

// What each worker may still take. Negative past the limit.
static int64_t memory_left(void) {
    uint64_t own = machine_path_bytes() + (is_best_first() ? best_first_bytes() : depth_first_bytes(&exhaustive));
    own += stalls_bytes();
    uint64_t common = exhaustive.visited ? visited_bytes(exhaustive.visited) : 0;
    return ((int64_t)search.memory_limit - (int64_t)common) / (has_workers ? worker_limit : 1) - (int64_t)own;
}

static void watch_memory(void) {
    if (memory_left() < 0) board_halt(HALT_FULL);
}

static void recruit(void) {
    if (has_workers || worker_limit == 1 || round_now.restart || search.work - round_now.start < WORK_ALONE ||
        search_is_watched() || is_best_first() || search.options->search == SEARCH_BOUNDED) {
        return;
    }
    has_workers = search.is_shared = true;
    branching_publish();
    publish_counts();
    output_flush();
    if (exhaustive.visited) visited_admit_workers(exhaustive.visited, worker_limit);
    if (workers_start(worker_limit)) exhaustive.levels.count = 0;
}

static bool hunt_quietly(void) {
    __typeof__(vm.output) output = vm.output;
    if (search.options->search == SEARCH_AUTO) vm.output = machine_discard_output;
    bool has_more = hunt_run();
    vm.output = output;
    return has_more;
}

// Without room for a copy of its path, the exhaustive search runs the path again afterwards.
static void hunt_for_a_while(void) {
    bool sets_aside = (int64_t)machine_aside_bytes() < memory_left() && depth_first_set_aside(&exhaustive);
    while (hunt_has_credit() && !board_halted()) {
        hunt_quietly();
        watch_for_news();
    }
    if (sets_aside) depth_first_take_up(&exhaustive);
}

static void attend(void) {
    static uint64_t published;
    if (search.work - published > WORK_ALONE) published = search.work, branching_publish();
    NOTIFY(search.options->ranks, attend);
    if (!search.worker && checkpoint_is_due()) board_halt(HALT_PAUSE);
}

static void search_depth_first(void) {
    static Bytes job;
    uint64_t start = search.work;
    if (!depth_first_run(&exhaustive, start + SLICE)) {
        if (workers_take(&job, attend)) depth_first_load(&exhaustive, &job);
        return;
    }
    job.count = 0;
    if (workers_are_hungry() && depth_first_split(&exhaustive, &job)) workers_give(&job);
    watch_memory();
    if (search.options->search != SEARCH_AUTO || search_is_watched() || board_halted()) return;
    if (hunt_earn(search.work - start, depth_first_is_stuck(&exhaustive))) hunt_for_a_while();
}

static void end_hunt(void) {
    bool turns_weak = machine_has_unchecked_race() && !hangs_have_error();
    if (turns_weak) machine_learn_fact(FACT_WEAK_MEMORY);
    board_halt(turns_weak ? HALT_RESTART : HALT_SEARCH);
}

static void search_a_slice(void) {
    if (search.hunt_until || (!is_depth_first() && !is_best_first())) {
        if (!hunt_quietly() || (search.hunt_until && search.work > search.hunt_until)) end_hunt();
    } else if (is_depth_first()) {
        search_depth_first();
    } else if (best_first_run(search.work + SLICE)) {
        watch_memory();
    } else {
        board_halt(HALT_COMPLETE);
    }
}

static bool reach_root(const Mark *unhoisted) {
    round_begin(unhoisted, false);
    machine_mark(&search.origin);
    hooks_begin_round();
    NOTIFY(search.observer, round_started);
    search.path.count = 0;
    if (!search_advance(FIRST_MOVE)) {
        search_note_end(0);
        return false;
    }
    machine_set_root();
    machine_mark(&search.root);
    return true;
}

static void search_until_halted(void) {
    for (attend(); !board_halted(); attend()) {
        search_a_slice();
        watch_for_news();
        if (!board_halted()) recruit();
    }
    publish_counts();
    output_flush();
    if (board_halted() >= HALT_FULL || board->reason.text[0]) branching_publish();
    progress_leave(&exhaustive);
    workers_finish();
    workers_go_on();
    has_workers = false;
    progress_collect();
    NOTIFY(search.options->ranks, halted);
}

// A round with news is not worth saving; the next one pauses as soon as it begins.
static bool goes_on_after_pause(void) {
    if (board_halted() == HALT_PAUSE && round_has_news()) board_halt(HALT_RESTART);
    if (board_halted() == HALT_PAUSE) checkpoint_save(&exhaustive);
    if (!atomic_compare_exchange_strong(&board->halt, &(int){HALT_PAUSE}, HALT_NONE)) return false;
    NOTIFY(search.options->ranks, go_on);
    return true;
}

static void begin_at_root(void) {
    exhaustive.levels.count = 0;
    bool is_restored = checkpoint_restore_round(&exhaustive);
    NOTIFY(search.options->ranks, reached_root);
    if (search.rank || is_restored) return;
    if (is_depth_first() && !search.hunt_until) depth_first_begin(&exhaustive);
    if (is_best_first()) best_first_begin(exhaustive.visited);
}

static void run_round(const Mark *unhoisted) {
    round_now = (Round){.start = search.work};
    search.is_shared = false;
    board_begin_round();
    workers_begin_round();
    hunt_begin_round();
    hangs_begin_round();
    stalls_forget();
    if (exhaustive.visited) visited_clear(exhaustive.visited);
    NOTIFY(search.options->ranks, begin_round);
    if (reach_root(unhoisted))
        begin_at_root();
    else
        board_halt(HALT_COMPLETE);
    do search_until_halted();
    while (goes_on_after_pause());
}

static void hand_errors_over(int replays) {
    const SearchObserver *observer = search.observer;
    hooks_publish_counters();
    vm.reductions &= (uint8_t)~REDUCE_TASK_THREADS; // a replay runs the real pools
    bool needed_real_paths = vm.needs_real_paths;
    vm.needs_real_paths = true;
    for (FoundError found; errors_take(&found);) {
        search.observer = NULL;
        NOTIFY(observer, replaying, true);
        shorten_path(&found);
        if (found.stop == STOP_HANG) hangs_append_loop(&found);
        recording_write(&found, replays);
        VECTOR_FREE(found.path);
        NOTIFY(observer, replaying, false);
    }
    search.observer = observer;
    vm.needs_real_paths = needed_real_paths;
}

// Without a time limit, it hunts for as long as it has searched.
static bool give_up_exhaustive(void) {
    bool hunts = search.options->search == SEARCH_AUTO && !search_is_watched();
    depth_first_free(&exhaustive);
    stalls_forget();
    limits_note_full_memory();
    board_note_cause(CAUSE_LIMIT, "%s%s", limit_reason(LIMIT_MEMORY),
                     hunts ? ", and the search went on with bounded and random runs" : "");
    search.hunt_until = search.options->time_limit ? UINT64_MAX : 2 * search.work;
    return hunts;
}

static bool is_ready_for_weak_round(void) {
    return machine_has_unchecked_race() && round_proves() && (!hangs_have_error() || search.options->keep_going);
}

static void run_rounds(int replays) {
    Mark unhoisted;
    if (checkpoint_restore_end()) return;
    machine_set_origin();
    machine_mark(&unhoisted);
    for (bool goes_on = true; goes_on;) {
        run_round(&unhoisted);
        Halt halt = board_halted();
        if (halt == HALT_COMPLETE && !search.rank) cycles_conclude_round(), hangs_conclude_round();
        if (halt == HALT_COMPLETE && is_ready_for_weak_round()) machine_learn_fact(FACT_WEAK_MEMORY);
        board->is_exhaustive = halt == HALT_COMPLETE && round_proves();
        if (!search.rank && (board->is_exhaustive || halt >= HALT_FULL)) hangs_report();
        if (board->error_count && !search.options->keep_going) halt = HALT_SEARCH;
        hand_errors_over(replays);
        goes_on = !board->is_exhaustive && halt != HALT_SEARCH && (halt != HALT_FULL || give_up_exhaustive());
        round_end(!goes_on);
    }
    if (machine_has_unchecked_race() && !board->error_count) board->has_unchecked_race = true;
    // An unread failure is reported when the program ends, and this one has not.
    bool hides_failures = (vm.facts & (FACT_TASK_FAILURES | FACT_FAILURES_READ)) == FACT_TASK_FAILURES;
    if (board->is_exhaustive && hides_failures && !board->error_count)
        board_note_incomplete("an assertion fails in a task, and the program neither reads its future nor ends");
    checkpoint_finish();
}

// A search that waits for standard input can neither pause nor save, so there is no use in waiting for it.
static bool forgo_grace(void) {
    if (board->is_cancelled) board->grace = 0;
    return false;
}

// A listener would see the steps that are only tried, and would miss states. A bound on depth or preemptions counts the
// steps that the reductions merge.
static unsigned wanted_reductions(const CheckOptions *options) {
    if (!is_depth_first() || options->depth_limit || observer_follows_search(options->observer) ||
        observers.want_instructions)
        return 0;
    unsigned unwanted = options->no_commuting * REDUCE_COMMUTING | options->no_symmetry * REDUCE_SYMMETRY |
                        options->no_persistent_sets * REDUCE_PERSISTENT_SETS |
                        options->no_retry_loops * REDUCE_RETRY_LOOPS |
                        (options->no_task_threads || options->lists_outcomes) * REDUCE_TASK_THREADS;
    return ALL_REDUCTIONS & ~unwanted;
}

static void prepare(const Launch *launch, const CheckOptions *options) {
    search = (Search){launch,
                      options,
                      options->observer,
                      .counts = &board->workers[0].counts,
                      .memory_limit = limits_memory(),
                      .rank = options->ranks ? options->ranks->own : 0};
    worker_limit = options->workers ? (unsigned)options->workers : resources_cores(options->neighbours);
    exhaustive.has_sleep_sets = !options->no_reduction && !options->no_sleep_sets &&
                                !observer_follows_search(options->observer) && !options->depth_limit;
    vm.wanted_reductions = (uint8_t)wanted_reductions(options);
    vm.shows_all_output = options->show_output;
    vm.needs_real_paths = options->show_output || options->lists_outcomes;
    if (!options->no_matching) exhaustive.visited = visited_open(search.memory_limit / 4 * 3, worker_limit > 1);
    if (exhaustive.visited) visited_fix_bits(exhaustive.visited, DEPTH_BITS);
    vm.is_cancelled = forgo_grace;
    if (options->checkpoint || options->ranks) premises_open();
    errors_open();
    rounds_open(!options->no_reduction);
    if (options->show_output) output_open(), vm.output = output_write;
}

static void count_code(void) {
    search.counts->classes = loader_class_count();
    search.counts->methods = class_layout_method_count();
}

void driver_run(const Launch *launch, const CheckOptions *options, int replays) {
    prepare(launch, options);
    NOTIFY(options->ranks, join);
    hooks_begin_search();
    NOTIFY(search.observer, search_started);
    Stop stop = machine_run_to_origin();
    bool goes_on = (!options->ranks || options->ranks->meet(stop == STOP_ORIGIN ? &exhaustive : NULL)) &&
                   checkpoint_open(stop == STOP_ORIGIN, replays);
    if (goes_on && stop == STOP_ORIGIN) {
        run_rounds(replays);
    } else if (goes_on) {
        board_begin_round();
        search_judge(stop);
        *search.counts = (Statistics){.states = 1, .transitions = 1, .end_states = 1, .max_depth = 1, .rounds = 1};
        board->is_exhaustive = true;
        output_flush();
        hand_errors_over(replays);
    }
    NOTIFY(options->ranks, leave);
    count_code();
    NOTIFY(search.observer, search_finished);
}
