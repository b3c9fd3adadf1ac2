// This process opens the machine and then leaves it untouched, while one child searches and another describes the
// errors.
#include "check/check.h"

#include "base/files.h"
#include "check/common/branching.h"
#include "check/common/errors.h"
#include "check/common/hangs.h"
#include "check/common/search.h"
#include "check/describing.h"
#include "check/driver.h"
#include "check/parallel/ranks.h"
#include "jdk/hooks.h"
#include "runtime/assumptions.h"
#include "search/handover.h"
#include "search/spool.h"
#include "search/supervisor.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static struct {
    const Launch *launch;
    const CheckOptions *options;
    int replays;
} task;

// It stops when rank 0 does, and can only ask for that.
static bool is_follower(void) { return task.options->ranks && task.options->ranks->own; }

static bool run_search(Error *refusal) {
    (void)refusal; // any worker may find the input bad, so that goes on the board
    driver_run(task.launch, task.options, task.replays);
    return true;
}

static void ask_to_stop(void) {
    board->is_cancelled = true;
    if (task.options->checkpoint || is_follower())
        board->is_stopping = true;
    else
        board_halt(HALT_SEARCH);
}

// A very low limit is for the search's own count of its states and paths alone.
static void give_up_exhaustive_search(void) {
    if (limits_memory() >= LEAST_MEMORY_CEILING) board_halt(HALT_FULL);
}

static bool has_errors(void) { return board->error_count || hangs_have_error(); }
static double extra_grace(void) { return board->grace; }

static void show_progress(double seconds) {
    Statistics counts = board_statistics();
    (void)fprintf(stderr, "%.0f s: %" PRIu64 " states, %.0f transitions/s, depth %" PRIu64 ", round %" PRIu64, seconds,
                  counts.states, (double)counts.transitions / seconds, counts.max_depth, counts.rounds);
    if (board->proven_bounds) (void)fprintf(stderr, "; preemption bound %d done", board->proven_bounds - 1);
    if (board->error_count) (void)fprintf(stderr, "; %u errors", board->error_count);
}

// Afterwards nobody else is left to use the board, and a process that was killed may have held its lock.
static Outcome supervise_search(void) {
    const CheckOptions *options = task.options;
    bool may_track = options->show_output && observer_follows_search(options->observer); // trackers print unasked
    Outcome outcome = supervise(&(Work){.run = run_search,
                                        .ask_to_stop = ask_to_stop,
                                        .at_memory_limit = give_up_exhaustive_search,
                                        .has_unsaved_results = has_errors,
                                        .saves_slowly = true,
                                        .takes_turns = true,
                                        .extra_grace = extra_grace,
                                        .show_progress = may_track ? NULL : show_progress});
    if (!outcome.has_finished) board->is_exhaustive = false;
    if (board->is_exhaustive || !outcome.cause.text[0]) return outcome;
    if (!outcome.is_cut_off) board->cause = CAUSE_OTHER;
    Error earlier = board->reason;
    if (!text_starts_with(earlier.text, outcome.cause.text))
        error_set(&board->reason, "%s%s%s", outcome.cause.text, earlier.text[0] ? "; " : "", earlier.text);
    return outcome;
}

static char *incomplete_reason(void) {
    Error text = board->reason;
    if (!text.text[0]) error_set(&text, "the search was not exhaustive");
    if (board->error_count) return format_text("%s", text.text);
    WorkerCounts counts = board_counts();
    int bound = counts.partial_paths ? -1 : board->proven_bounds - 1;
    if (bound >= 0)
        error_set(&text, "%s; no error with up to %d preemption%s", text.text, bound, bound == 1 ? "" : "s");
    uint64_t whole = counts.random_runs - counts.cut_runs;
    if (whole) error_set(&text, "%s; no error in %" PRIu64 " random run%s", text.text, whole, whole == 1 ? "" : "s");
    if (counts.cut_runs) {
        error_set(&text, "%s; %" PRIu64 " random run%s cut short", text.text, counts.cut_runs,
                  counts.cut_runs == 1 ? " was" : "s were");
    }
    if (board->has_unchecked_race)
        error_set(&text, "%s; the program has a race, and no stale read was tried", text.text);
    return format_text("%s", text.text);
}

static void conclude(const CheckOptions *options, Result *result) {
    bool is_complete = board->is_exhaustive && !board->reason.text[0];
    result->verdict = result->findings.count ? VERDICT_ERROR : is_complete ? VERDICT_OK : VERDICT_INCOMPLETE;
    if (!is_complete && (!result->findings.count || options->keep_going)) result->reason = incomplete_reason();
    if (result->reason) result->cause = board->cause ? (Cause)board->cause : CAUSE_LIMIT;
    if (result->reason && (!board->is_exhaustive || board_statistics().cut_paths)) branching_conclude(result);
    result->assumptions = assumptions_noted();
}

bool check_open(const Launch *launch, const CheckOptions *options, Error *error) {
    if (!machine_open(launch, PHASE_PRELUDE, error)) return false;
    machine_budget_heap(options->memory_limit);
    search_configure(options);
    return true;
}

bool check_program(const Launch *launch, const CheckOptions *options, Result *result, Error *error) {
    task.options = options;
    limits_start(is_follower() ? 0 : options->time_limit, options->memory_limit, options->neighbours);
    return check_open(launch, options, error) && check_opened(launch, options, result, error);
}

bool check_opened(const Launch *launch, const CheckOptions *options, Result *result, Error *error) {
    task.launch = launch;
    task.options = options;
    uint32_t assumed = assumptions_noted();
    board_open();
    hooks_open();
    errors_open();
    hangs_open();
    branching_open();
    assumptions_open();
    assumptions_add(assumed);
    handover_open();
    task.replays = spool_open();
    // A signal that comes between the two children waits for the second, or it would end the run without a result.
    sigset_t stops, usual;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigprocmask(SIG_BLOCK, &stops, &usual);
    Outcome outcome = supervise_search();
    uint64_t peak_bytes =
        board->bad_input.text[0] ? 0 : describe_errors(task.replays, options, outcome.cause.text, result);
    sigprocmask(SIG_SETMASK, &usual, NULL);
    close(task.replays);
    if (board->bad_input.text[0]) return error_set(error, "%s", board->bad_input.text);
    conclude(options, result);
    result->statistics = board_statistics();
    result->statistics.peak_bytes = peak_bytes > outcome.peak_bytes ? peak_bytes : outcome.peak_bytes;
    result->statistics.seconds = limits_elapsed();
    return true;
}
