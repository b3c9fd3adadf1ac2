// Keeps the counts, and publishes them.
#include "explore/progress.h"

#include "base/files.h"
#include "base/shared_memory.h"
#include "explore/coverage.h"
#include "explore/put_off.h"
#include "explore/sources.h"
#include "search/limits.h"
#include "solver/solver.h"

enum { LISTED_FORKS = 10 };
static const double PUBLISHING_SECONDS = 0.25;

Progress progress;
Bulletin *bulletin;

void bulletin_open(void) {
    bulletin = reserve_shared_pages(sizeof *bulletin);
    bulletin->forks = scratch_open("cupper-forks");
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

// Counting all branches decodes every method of the application, so it waits for the end.
static void publish(bool is_final) {
    Tally tally = role == ROLE_COLLECTOR ? workers_tally() : progress_tally();
    if (role == ROLE_WORKER) {
        // What a warm run leaves inexact says nothing against a proof, and the collector would keep it.
        worker_report(&tally, execution.is_in_warm_round || path.is_off_tree ? "" : path.inexact.text);
        return;
    }
    bulletin->tally = tally;
    bulletin->branches_covered = coverage_count(is_final ? &bulletin->branches : NULL);
    bulletin->error_count = findings.count;
    bulletin->inexact = path.inexact;
}

bool progress_is_halted(void) {
    static double next_publishing;
    double now = limits_elapsed();
    if (now >= limits_time()) limits_note(LIMIT_TIME);
    if (limits_met()) progress.limit = limit_reason(limits_met());
    if (expr_count() > EXPR_CAPACITY / 2) progress.limit = "there are too many symbolic terms";
    if (now >= next_publishing) {
        next_publishing = now + PUBLISHING_SECONDS;
        publish(false);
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

void progress_finish(bool is_exhausted) {
    bulletin->is_over = true;
    publish(true);
    bulletin->is_exhausted = is_exhausted;
    bulletin->has_draws = sources.has_draws;
    bulletin->limit = progress.limit;
    json_t *forks = busiest_forks();
    if (json_dumpfd(forks, bulletin->forks, JSON_COMPACT) != 0) fatal_out_of_memory("room for a file in memory");
    json_decref(forks);
}

bool progress_wants_errors(void) { return !progress.has_failed && findings_are_wanted(); }

bool progress_must_stop(void) {
    const ExploreOptions *options = findings.options;
    if (options->most_runs && progress.runs >= options->most_runs) progress.limit = "the run limit was reached";
    return !progress_wants_errors() || progress_is_halted();
}
