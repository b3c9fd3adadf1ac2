// Watches the limits, shows the progress, and sums up.
#include "explore/progress.h"

#include "base/seconds.h"
#include "explore/coverage.h"
#include "explore/put_off.h"
#include "solver/solver.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LISTED_FORKS = 10, MICROSECONDS = 1000000 };
static const double PROGRESS_SECONDS = 0.25;

Progress progress;

static double started, last_shown;
static volatile sig_atomic_t is_interrupted;

static void interrupt(int signal_number) { is_interrupted = signal_number; }

void progress_start(void) {
    started = monotonic_seconds();
    struct sigaction action = {.sa_handler = interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

double progress_seconds(void) { return monotonic_seconds() - started; }

static uint64_t peak_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss * 1024;
}

// By default, half of the machine's. Workers have equal shares.
static uint64_t memory_limit(void) {
    uint64_t limit = findings.options->memory_limit;
    if (!limit) limit = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 2;
    return role == ROLE_WORKER ? limit / findings.options->workers : limit;
}

Tally progress_tally(void) {
    return (Tally){{[COUNT_RUNS] = progress.runs,
                    [COUNT_PATHS] = progress.paths,
                    [COUNT_MUTATIONS] = progress.mutations,
                    [COUNT_OPEN] = frontier_size() + put_off_count(),
                    [COUNT_NODES] = tree_size() - 1,
                    [COUNT_TRANSITIONS] = execution.transitions,
                    [COUNT_INSTRUCTIONS] = vm.instructions,
                    [COUNT_REVISITS] = execution.revisits,
                    [COUNT_QUERIES] = solver_statistics.queries,
                    [COUNT_UNDECIDED] = solver_statistics.unknown,
                    [COUNT_SOLVER_MICROSECONDS] = (uint64_t)(solver_statistics.seconds * MICROSECONDS)}};
}

static Tally whole_tally(void) { return role == ROLE_COLLECTOR ? workers_tally() : progress_tally(); }

static bool shows_progress(void) { return !findings.options->trace && isatty(STDERR_FILENO); }

static void show_progress(double now) {
    Tally tally = whole_tally();
    if (role == ROLE_WORKER)
        worker_report(&tally, path.inexact.text);
    else if (shows_progress())
        (void)fprintf(stderr,
                      "\r%.0f s: %" PRIu64 " paths, %" PRIu64 " open, %" PRIu64
                      " branches covered, solver %.1f s, %zu errors\033[K",
                      now, tally.counts[COUNT_PATHS], tally.counts[COUNT_OPEN], coverage_count(NULL),
                      (double)tally.counts[COUNT_SOLVER_MICROSECONDS] / MICROSECONDS, findings.result->findings.count);
}

bool progress_is_halted(void) {
    double now = progress_seconds();
    if (is_interrupted) progress.limit = "interrupted";
    if (findings.options->time_limit && now > findings.options->time_limit)
        progress.limit = "the time limit was reached";
    if (expr_count() > EXPR_CAPACITY / 2) progress.limit = "there are too many symbolic terms";
    if (now > last_shown + PROGRESS_SECONDS) {
        last_shown = now;
        if (peak_bytes() > memory_limit()) progress.limit = "the memory limit was reached";
        show_progress(now);
    }
    return progress.limit != NULL;
}

// Adds up the goals of each pair of sites, and keeps the largest sums.
static json_t *busiest_forks(void) {
    Map first_goals = {0};
    for (uint32_t number = 1; number <= goal_count(); number++) {
        Goal *goal = goal_at(number);
        uint64_t *first =
            map_slot(&first_goals, hash_pair((uintptr_t)goal->application.at, (uintptr_t)goal->innermost.at) | 1);
        if (!*first) *first = number;
        uint64_t forks = goal->forks;
        goal->forks = 0;
        goal_at((uint32_t)*first)->forks += forks;
    }
    map_free(&first_goals);
    json_t *list = json_array();
    while (goal_count() && json_array_size(list) < LISTED_FORKS) {
        Goal *most = goal_at(1);
        for (uint32_t number = 2; number <= goal_count(); number++)
            if (goal_at(number)->forks > most->forks) most = goal_at(number);
        if (!most->forks) break;
        char *place = path_place(most->application);
        char *inside = path_place(most->innermost);
        json_array_append_new(
            list, json_pack("{ss ss sI}", "place", place, "inside", inside, "paths", (json_int_t)most->forks));
        free(place);
        free(inside);
        most->forks = 0;
    }
    return list;
}

void progress_conclude(bool is_exhausted, ExploreSummary *summary) {
    if (last_shown && shows_progress()) (void)fputs("\r\033[K", stderr);
    Result *result = findings.result;
    Tally tally = whole_tally();
    const uint64_t *counts = tally.counts;
    summary->runs = counts[COUNT_RUNS];
    summary->paths = counts[COUNT_PATHS];
    summary->mutations = counts[COUNT_MUTATIONS];
    summary->open_branches = counts[COUNT_OPEN];
    summary->branches_covered = coverage_count(&summary->branches);
    summary->forks = busiest_forks();
    summary->queries = counts[COUNT_QUERIES];
    summary->undecided = counts[COUNT_UNDECIDED];
    summary->solver_seconds = (double)counts[COUNT_SOLVER_MICROSECONDS] / MICROSECONDS;
    result->statistics = (Statistics){.states = counts[COUNT_NODES],
                                      .transitions = counts[COUNT_TRANSITIONS],
                                      .instructions = counts[COUNT_INSTRUCTIONS],
                                      .revisits = counts[COUNT_REVISITS],
                                      .end_states = summary->paths,
                                      .peak_bytes = peak_bytes(),
                                      .seconds = progress_seconds()};
    const char *inexact = path.inexact.text;
    if (result->findings.count) {
        result->verdict = VERDICT_ERROR;
    } else if (is_exhausted && !*inexact) {
        result->verdict = VERDICT_OK;
    } else {
        result->verdict = VERDICT_INCOMPLETE;
        result->reason = is_exhausted ? format_text("%s", inexact)
                                      : format_text("%s, with %" PRIu64 " branches open%s%s", progress.limit,
                                                    summary->open_branches, *inexact ? "; " : "", inexact);
    }
}
