// Steps the machine, makes the scheduling choices that the input dictates, and keeps snapshots along the last path.
//
// A new input shares the last run up to the first condition that it fails. So it resumes from the snapshot before
// that, with every symbolic value recomputed. The machine's fingerprint cannot follow such a change, so a program
// with threads resumes only where no value that it has read differs.
#include "explore/execute.h"

#include "base/files.h"
#include "explore/hangs.h"
#include "explore/sinks/sinks.h"
#include "explore/sources.h"
#include "explore/starts.h"
#include "runtime/allowed.h"
#include "runtime/observers.h"
#include "search/limits.h"
#include "search/rounds.h"

#include <stdio.h>

enum { SMALLEST_BUDGET = 250, THREADED_BUDGET = 20000, LARGEST_BUDGET = 4000000, INSTRUCTIONS_PER_ROUND = 100 };

enum { IDLE_BUDGET = 256 };

// A run is suspected of hanging once it has done more work than those that ended. Work is counted in instructions.
enum { FIRST_SUSPECT_WORK = 20000, WORK_PER_CONDITION = 200 };

typedef struct {
    Mark mark;
    PathPosition at;
    uint64_t instructions, own_jump;
    Stop stop;
    uint32_t thread;
    bool has_read_clock; // in the step that led here
} Snapshot;

Execution execution;

static Snapshot root;
static VECTOR(Snapshot) snapshots;
static Assignment last_input;
static Map visited;
static uint64_t longest_work;

static struct {
    bool has_begun, is_over;
    uint64_t warm_count; // when the snapshots were taken
    Error inexact;       // these two as they were before it
    Omission incomplete;
} warm_round;

static Schedule *schedule;
static size_t schedule_place;
static uint64_t points;
static bool has_read_clock; // in the last step
static bool is_replaying;

void execute_open(void) {
    machine_interpreter = interpret_shadowing;
    machine_set_origin();
    rounds_open(false);
    machine_mark(&root.mark);
    root.at.node = ROOT_NODE;
    root.stop = STOP_SWITCH;
    starts_open(&root.mark);
}

static void leave_warm_start(void) {
    if (starts_set_warm_aside()) snapshots.count = 0;
}

static void return_to(const Snapshot *snapshot) {
    machine_undo(&snapshot->mark);
    path.at = snapshot->at;
    shadow_own_code.last_jump = snapshot->own_jump;
    execution.instructions = snapshot->instructions;
    has_read_clock = snapshot->has_read_clock;
}

static void forget_paths(void) {
    snapshots.count = 0;
    map_free(&visited);
    tree_reset();
    frontier_reset();
}

// Only the search over schedules needs fingerprints, so a program is spared them until it is seen to start a thread.
void execute_expect_threads(void) {
    return_to(&root);
    machine_set_root();
    machine_mark(&root.mark);
    execution.has_met_thread = execution.has_threads = true;
}

bool execute_may_go_warm(void) { return !warm_round.has_begun; }

void execute_begin_warm_round(void) {
    INVARIANT(!warm_round.has_begun && !execution.has_threads);
    warm_round.has_begun = execution.is_in_warm_round = true;
    warm_round.inexact = path.inexact;
    warm_round.incomplete = vm.incomplete;
    snapshots.count = 0;
}

void execute_end_warm_round(void) { warm_round.is_over = true; }

static bool leave_warm_round(void) {
    if (!execution.is_in_warm_round || !(warm_round.is_over || execution.has_met_thread)) return false;
    execution.is_in_warm_round = false;
    path.inexact = warm_round.inexact;
    vm.incomplete = warm_round.incomplete;
    return true;
}

bool execute_begin_round(void) {
    bool is_first = execution.has_met_thread && !execution.has_threads;
    bool is_for_sinks = sinks_begin_round();
    bool is_for_paths = leave_warm_round() || is_for_sinks;
    bool is_for_threads = is_first || round_has_news();
    if (is_for_paths || is_for_threads) leave_warm_start();
    if (is_for_paths) forget_paths();
    if (!is_for_threads) return is_for_paths;
    round_end(false);
    round_begin(&root.mark, is_first);
    if (is_first) execute_expect_threads();
    forget_paths();
    return true;
}

static bool differs_only_in_schedule(const Assignment *one, const Assignment *other) {
    for (size_t i = 0; i < one->capacity; i++) {
        MapEntry entry = one->entries[i];
        if (entry.key && entry.value != map_get(other, entry.key) &&
            !text_starts_with(expr_declaration(expr_node((Expr)entry.key)->detail)->name, SCHEDULE_PREFIX))
            return false;
    }
    return true;
}

// Drops the snapshots that the input would not have come to.
static void drop_invalid_snapshots(void) {
    if (execution.has_threads &&
        !(differs_only_in_schedule(&path.input, &last_input) && differs_only_in_schedule(&last_input, &path.input)))
        snapshots.count = 0;
    if (!snapshots.count) return;
    Evaluation evaluation;
    evaluation_open(&evaluation, path.conditions.items, VECTOR_LAST(snapshots).at.length);
    evaluation_load(&evaluation, &path.input);
    evaluation_run(&evaluation);
    uint32_t holding = 0;
    while (holding < evaluation.roots.count && evaluation.values[evaluation.roots.items[holding]]) holding++;
    evaluation_close(&evaluation);
    while (snapshots.count && VECTOR_LAST(snapshots).at.length > holding) snapshots.count--;
}

static void take_snapshot(Stop stop, uint32_t thread) {
    Snapshot snapshot = {
        .at = path.at, execution.instructions, shadow_own_code.last_jump, stop, thread, has_read_clock};
    machine_mark(&snapshot.mark);
    // Of two snapshots with no condition between them, the earlier one will never be wanted.
    if (snapshots.count && VECTOR_LAST(snapshots).at.length == path.at.length) snapshots.count--;
    VECTOR_PUSH(snapshots, snapshot);
}

// Or a loop that watches the clock would never come back to a state.
static Fingerprint state_apart_from_ticks(void) {
    static Lags lags;
    lags.count = 0;
    return fingerprint_add(machine_steady_fingerprint(&lags), fingerprint_term('S', (uint64_t)vm.state.stalled));
}

// Only below a new node can the run be cut short; above, it is on its way to one.
static bool is_covered_elsewhere(void) {
    Fingerprint state = fingerprint_add(fingerprint_add(state_apart_from_ticks(), shadow_digest()), path.at.digest);
    uint64_t *known = map_slot(&visited, state.low | 1);
    bool is_known = *known == (state.high | 1);
    *known = state.high | 1;
    return is_known && (path.new_nodes || !tree_node(ROOT_NODE)->first_child);
}

static uint32_t choose(uint32_t count, bool is_scheduling) {
    char name[32];
    if (count == 1) return 0;
    (void)snprintf(name, sizeof name, SCHEDULE_PREFIX "%u", path.at.choices++);
    return path_choose(name, count, is_scheduling);
}

void execute_list_moves(Moves *moves, bool only_loops) {
    moves->count = 0;
    if (only_loops && !vm.state.has_spawned)
        VECTOR_PUSH(*moves, (Move){.choice = -1});
    else
        machine_moves(moves);
}

// Choice 0 lets the last thread go on, unless it has just used up its budget.
static Move chosen_move(const Moves *moves, Stop stop, uint32_t last_thread) {
    size_t first = 0;
    while (first < moves->count && moves->items[first].thread < last_thread + (stop == STOP_BUDGET)) first++;
    Move move = moves->items[(first + choose((uint32_t)moves->count, true)) % moves->count];
    if (move.choice >= 0) move.choice += (int32_t)choose(vm.state.choice_count, false);
    return move;
}

static bool is_following(void) { return is_replaying && schedule_place < schedule->count; }

static bool count_point(Thread *thread, bool ends) {
    (void)thread;
    points++;
    if (!is_following()) return ends;
    return schedule->items[schedule_place].ends_at_point && points == schedule->items[schedule_place].points;
}

// Snapshots thin out along a long path, since the collector cannot reach back past one.
static int64_t next_budget(void) {
    if (vm.state.has_spawned) return THREADED_BUDGET;
    uint64_t budget = SMALLEST_BUDGET + execution.instructions / INSTRUCTIONS_PER_ROUND;
    return budget < LARGEST_BUDGET ? (int64_t)budget : LARGEST_BUDGET;
}

static Stop step(Move move) {
    uint64_t before = vm.instructions;
    uint32_t readings = vm.state.reading_count;
    points = 0;
    Stop stop = machine_step_within(move, schedule ? THREADED_BUDGET : next_budget());
    execution.instructions += vm.instructions - before;
    has_read_clock = vm.state.reading_count != readings;
    execution.transitions++;
    if (schedule && !is_replaying) VECTOR_PUSH(*schedule, (ScheduleStep){move, points, stop == STOP_SWITCH});
    schedule_place++;
    return stop;
}

static uint64_t work_so_far(void) { return execution.instructions + (uint64_t)WORK_PER_CONDITION * path.at.length; }

static Ending ending_of(Stop stop) {
    if (work_so_far() > longest_work) longest_work = work_so_far();
    if (path.at.deep.method) {
        char *place = path_place(path.at.deep);
        path_note_inexact(NULL, "a recursion is so deep that a JVM may or may not overflow its stack at %s", place);
        free(place);
    }
    if (*vm.incomplete.text) path_note_inexact(NULL, "%s", vm.incomplete.text);
    if (stop == STOP_UNSUPPORTED) path_note_inexact(NULL, "unsupported: %s", vm.problem.text);
    if (stop == STOP_TERMINATE) path_note_inexact(vm.current, "the program asked to end the search");
    if (stop == STOP_PROPERTY) return ENDING_SINK;
    if (stop == STOP_BAD_INPUT) return ENDING_BAD_INPUT;
    return stop == STOP_UNCAUGHT ? ENDING_EXCEPTION : ENDING_QUIET;
}

// Where the threads only go round, they can do so just as well once the time has passed.
static void add_idle_passage(Moves *moves) {
    Move passage;
    if (machine_find_idle_passage((Inquiry){.budget = IDLE_BUDGET}, &passage) != REPLY_YES) return;
    moves->count = 0;
    VECTOR_PUSH(*moves, passage);
}

// With threads, a path that goes round is cut where it meets a state again, so an allowed hang needs no finding.
static bool hangs(void) {
    return execution.seeks_hangs && !is_following() && !(vm.state.has_spawned && kind_is_allowed("hang")) &&
           hang_is_certain(execution.instructions);
}

static Ending ending_of_hang(void) {
    if (is_replaying) return ENDING_HANG;
    // With news, some schedules were missing, and the way out may be among them. The next round will tell.
    if (vm.state.has_spawned) machine_doubt_error();
    if (vm.state.has_spawned && round_has_news()) return ENDING_HALTED;
    if (!kind_is_allowed("hang")) return ENDING_HANG;
    if (!path.is_concrete && !hang_covers_path())
        path_note_inexact(vm.current, "inputs like one that hangs could not be followed to an end");
    if (*vm.incomplete.text) path_note_inexact(NULL, "%s", vm.incomplete.text);
    return ENDING_QUIET;
}

// Goes on for as long as the inquiry took, which was once round at least. That is no part of the schedule.
static bool hang_is_real(uint64_t instructions) {
    static Moves moves;
    hang_watch_begin();
    for (uint64_t end = vm.instructions + instructions, turn = 0; vm.instructions < end && turn < instructions;
         turn++) {
        moves.count = 0;
        machine_moves(&moves);
        if (!moves.count) return false;
        if (!stop_continues(machine_step_within(moves.items[turn % moves.count], SMALLEST_BUDGET))) return false;
    }
    if (hang_watch_is_clear()) return true;
    path_note_inexact(vm.current, "a loop goes on until a collection or a new object's hash ends it");
    return false;
}

static Ending run_from(Snapshot start, uint64_t patience) {
    uint64_t suspect_work = FIRST_SUSPECT_WORK + 2 * longest_work;
    static Moves moves;
    Stop stop = start.stop;
    for (Move move = {.thread = (uint16_t)start.thread};;) {
        execute_list_moves(&moves, stop == STOP_BUDGET && !has_read_clock);
        if (!moves.count) return ENDING_DEADLOCK;
        if (!is_following() && (vm.state.has_spawned || vm.state.time_was_shown)) add_idle_passage(&moves);
        move = is_following() ? schedule->items[schedule_place].move : chosen_move(&moves, stop, move.thread);
        if (is_following() && !machine_can_make(move)) return ENDING_ASTRAY;
        stop = step(move);
        execution.has_met_thread |= vm.state.has_spawned;
        if (execution.has_met_thread && !execution.has_threads) return ENDING_HALTED;
        if (!stop_continues(stop)) return ending_of(stop);
        if (execution.should_halt && execution.should_halt()) return ENDING_HALTED;
        if (!is_following() && (work_so_far() > suspect_work || execution.instructions > patience)) {
            uint64_t before = vm.instructions;
            if (hangs())
                return !path.is_concrete || is_replaying || hang_is_real(vm.instructions - before) ? ending_of_hang()
                                                                                                   : ENDING_QUIET;
            // An inquiry that was long has seen the run go on for long.
            suspect_work = 2 * work_so_far() + vm.instructions - before;
        }
        if (execution.instructions > patience) return ENDING_TOO_LONG;
        if (path.is_concrete) continue;
        if (execution.deadline && limits_elapsed() > execution.deadline) return ENDING_TOO_LONG;
        if (vm.state.has_spawned && is_covered_elsewhere()) {
            execution.revisits++;
            return hangs() ? ending_of_hang() : ending_of(stop);
        }
        take_snapshot(stop, move.thread);
    }
}

// Takes the machine back as little as the input allows.
static Snapshot return_to_start(void) {
    if (!execution.is_in_warm_round)
        leave_warm_start();
    else if (warm_round.warm_count != starts_warm_count())
        snapshots.count = 0;
    drop_invalid_snapshots();
    Snapshot start = snapshots.count ? VECTOR_LAST(snapshots) : root;
    if (execution.is_in_warm_round && !snapshots.count) {
        starts_go_warm();
        warm_round.warm_count = starts_warm_count();
        machine_mark(&start.mark);
    }
    return_to(&start);
    return start;
}

Ending execute_input(uint64_t patience) {
    Snapshot start = return_to_start();
    if (!snapshots.count)
        sources_provide();
    else if (!execution.has_threads)
        shadow_refresh(&path.input);
    Ending ending = run_from(start, patience);
    if (execution.has_threads) {
        map_free(&last_input);
        assignment_copy(&last_input, &path.input);
    }
    return ending;
}

Ending execute_concretely(uint64_t patience, Schedule *steps, bool is_replay) {
    leave_warm_start();
    snapshots.count = 0;
    return_to(&root);
    path.is_concrete = true;
    schedule = steps;
    schedule_place = 0;
    is_replaying = is_replay;
    static const Observer counting = {.point = count_point};
    if (execution.has_threads) observers_add(&counting);
    sources_provide();
    Ending ending = run_from(root, patience);
    observers_remove(&counting);
    schedule = NULL;
    path.is_concrete = is_replaying = false;
    return ending;
}

Ending execute_to_the_end(uint64_t patience, Schedule *steps) {
    bool (*should_halt)(void) = execution.should_halt;
    execution.should_halt = NULL;
    Ending ending = execute_concretely(patience, steps, false);
    execution.should_halt = should_halt;
    return ending;
}
