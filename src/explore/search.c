// Runs the rounds of the search, alone or with workers.
#include "explore/search.h"

#include "explore/branches.h"
#include "explore/mutation/exchange.h"
#include "explore/mutation/mutation.h"
#include "explore/progress.h"
#include "explore/proving/proof.h"
#include "explore/put_off.h"
#include "explore/turns.h"
#include "search/limits.h"
#include "search/resources.h"
#include "search/rounds.h"

static const double SECONDS_ALONE = 0.5, SECONDS_BEFORE_WEAK_ROUNDS = 2, SPLIT_PAUSE = 20;

static struct {
    double next_split;
    unsigned workers;
    bool has_forked;
} search;

// An error that needs no stale read is the easier to mend, so those are looked for first.
static bool has_searched_race_long_enough(void) {
    static double race_time;
    if (!race_time) race_time = limits_elapsed();
    bool is_over = !branches_have_work() && !round_has_news();
    return is_over || limits_elapsed() > race_time + SECONDS_BEFORE_WEAK_ROUNDS;
}

// Does one piece of work. False when there is none left.
static bool work(void) {
    if (machine_has_unchecked_race() && has_searched_race_long_enough()) machine_learn_fact(FACT_WEAK_MEMORY);
    if (execute_begin_round()) {
        put_off_forget();
        branches_add_seed(&path.input);
    }
    return execution.has_threads ? branches_work_with_threads() : turns_work();
}

static bool has_work_for_two(void) {
    return frontier_size() + put_off_count() > 1 ||
           (turns_have_begun() && *path.inexact.text && !mutation_has_stalled());
}

// Gives half of the work to a new worker, if there is room for one. Forking may take a twentieth of the time.
static void share_work(void) {
    double started = limits_elapsed();
    Tally tally = progress_tally();
    bool is_new = false;
    if (started < search.next_split || !has_work_for_two() || !worker_split(&tally, &is_new)) return;
    frontier_keep(progress.deal, is_new);
    put_off_keep(progress.deal, is_new);
    progress.deal = hash_pair(progress.deal, is_new);
    mutation_reseed(progress.deal);
    search.next_split = limits_elapsed() + SPLIT_PAUSE * (limits_elapsed() - started);
}

// The reduction of schedules learns in rounds, which all paths must share; so a program with threads has no workers.
static _Noreturn void serve(void) {
    bool has_work = true;
    while (has_work && !progress.has_failed && !execution.has_met_thread && !progress_is_halted()) {
        share_work();
        has_work = work();
    }
    // The collector will meet the same.
    if (progress.has_failed || execution.has_met_thread) worker_send(&path.input, UINT64_MAX);
    Tally tally = progress_tally();
    worker_report(&tally, path.inexact.text);
    worker_finish(!has_work ? NULL : progress.limit ? progress.limit : "a worker could not go on");
}

// The worker has gone on as if this were reported.
static void judge_crash(void) {
    bulletin->failures_in_hand++;
    Ending ending = execute_to_the_end(UINT64_MAX, NULL);
    if (ending == ENDING_QUIET) path_note_inexact(NULL, "a worker's failure did not happen again");
    branches_judge(ending);
    bulletin->failures_in_hand--;
}

// Runs what the workers send, for its coverage or its crash. False if they finish all the work.
static bool collect(void) {
    Collected collected = COLLECTED_NOTHING;
    while (collected != COLLECTED_ALL && !execution.has_met_thread && !progress_must_stop()) {
        uint64_t patience = 0;
        collected = workers_collect(&path.input, &patience, &progress.limit);
        if (collected != COLLECTED_INPUT) {
            // This overwrites `path.input`, so it must not come before a run of what was sent.
            mutation_catch_up();
            continue;
        }
        if (patience == UINT64_MAX)
            judge_crash();
        else
            branches_judge(execute_concretely(patience, NULL, false));
        branches_keep_if_new();
    }
    const char *inexact = workers_stop();
    while (!execution.has_met_thread && progress_wants_errors() && workers_take_crash(&path.input)) judge_crash();
    if (execution.has_met_thread) {
        role = ROLE_ALONE;
        return true;
    }
    if (*inexact) path_note_inexact(NULL, "%s", inexact);
    return collected != COLLECTED_ALL || progress.limit;
}

static bool wants_workers(void) {
    const ExploreOptions *options = findings.options;
    return search.workers > 1 && !options->trace && !options->smt && !options->most_runs && !search.has_forked &&
           !execution.has_met_thread && (!branches_have_seed() || turns_have_begun()) && has_work_for_two() &&
           limits_elapsed() > SECONDS_ALONE;
}

static bool work_together(void) {
    Tally tally = progress_tally();
    search.has_forked = true;
    exchange_open();
    explorers_start(search.workers, &tally);
    if (role == ROLE_WORKER) serve();
    if (role == ROLE_COLLECTOR && execution.is_in_warm_round) {
        execute_end_warm_round();
        execute_begin_round();
    }
    return role == ROLE_ALONE || collect();
}

bool search_run(bool only_seeds, Error *error) {
    search.workers = findings.options->workers ? findings.options->workers : resources_cores(0);
    progress.error = error;
    turns_open();
    execution.should_halt = vm.is_cancelled = progress_is_halted;
    bool has_work = true;
    while (has_work && !progress_must_stop()) {
        if (only_seeds && !branches_have_seed() && execution.has_met_thread == execution.has_threads)
            progress.limit = "only the given input was run";
        else
            has_work = !proof_try(true) && (wants_workers() ? work_together() : work());
    }
    if (!has_work) proof_try(false);
    progress_finish(!has_work);
    return !progress.has_failed;
}
