// Whatever ends badly is run again from the cold start, and only that run counts.
#include "explore/mutation/attempts.h"

#include "explore/mutation/exchange.h"
#include "explore/mutation/warming.h"
#include "explore/progress.h"
#include "search/limits.h"

#include <sys/param.h>

enum { LEAST_PATIENCE = 1000000, PATIENCE_FACTOR = 40, SEED_PATIENCE = 300000000, COST_MEMORY = 32 };
enum { MOST_TRIMMINGS = 24, LONG_SPECIMEN = 128, MISLEADINGS_PER_RETREAT = 3, HANG_PATIENCE_FACTOR = 4 };
static const double INQUIRY_SHARE = 0.03;

static struct {
    uint64_t usual_cost, highest_cost; // the latter of seeds, with all that they set up
    uint64_t seed_cost;                // the highest of theirs from the warm start
    unsigned misleadings;
    bool doubts_crashes;
    double inquiry_seconds;
} attempts;

bool attempts_may_go_on(void) { return !execution.has_met_thread && !progress_must_stop(); }

uint64_t attempts_usual_cost(void) { return attempts.usual_cost; }
uint64_t attempts_patience(void) { return LEAST_PATIENCE + PATIENCE_FACTOR * attempts.usual_cost; }

// Without the values that earlier specimens have left there.
static void set_input(const Specimen *specimen) {
    map_free(&path.input);
    specimen_to_input(specimen, &path.input);
}

// What goes wrong only from the warm start is no fault of the program's, and says nothing against a proof.
static void judge_failure(Ending ending) {
    quick_end();
    Error inexact = path.inexact;
    size_t unconfirmed = findings.unconfirmed;
    progress.has_failed |= !findings_judge(ending, progress.error);
    bool has_misled = findings.unconfirmed > unconfirmed;
    path.inexact = inexact;
    quick_begin();
    if (has_misled && ++attempts.misleadings % MISLEADINGS_PER_RETREAT == 0)
        attempts.doubts_crashes = !warming_retreat();
}

// It may hang, or have threads. Only a run from the cold start can tell.
static void inquire(Ending ending) {
    double started = limits_elapsed();
    if (ending == ENDING_TOO_LONG && attempts.inquiry_seconds > INQUIRY_SHARE * started) return;
    quick_end();
    ending = execute_concretely(attempts.highest_cost + HANG_PATIENCE_FACTOR * attempts_patience(), NULL, false);
    if (ending_is_failure(ending)) progress.has_failed |= !findings_judge(ending, progress.error);
    quick_begin();
    attempts.inquiry_seconds += limits_elapsed() - started;
}

static void judge_ending(const Specimen *specimen, Ending ending) {
    if (ending == ENDING_QUIET || role == ROLE_COLLECTOR) return;
    if (ending_is_failure(ending) && (attempts.doubts_crashes || !findings_may_be_new(ending))) return;
    set_input(specimen);
    (ending_is_failure(ending) ? judge_failure : inquire)(ending);
}

static QuickRun counted_run(const Specimen *specimen, uint64_t patience) {
    progress.runs++;
    progress.mutations++;
    return quick_run(specimen, patience);
}

// Leaves out stretches that the news does not need, from long ones down. Short inputs are quick, and a change to one
// is likelier to hit what matters. One of a fixed length gains padding, and so room to grow.
static void trim(Specimen *specimen, uint64_t patience) {
    static Specimen shorter;
    unsigned left = MOST_TRIMMINGS;
    for (size_t part = 0; part < specimen->count; part++) {
        const Bytes *bytes = &specimen->items[part];
        for (size_t step = bytes->count / 2; step; step /= 2) {
            for (size_t end = bytes->count; end >= step && left && attempts_may_go_on(); end -= step, left--) {
                specimen_copy(&shorter, specimen);
                part_replace(&shorter.items[part], end - step, step, NULL, 0);
                specimen_fit(&shorter);
                if (counted_run(&shorter, patience).ending == ENDING_QUIET && pool_run_repeats_news())
                    specimen_copy(specimen, &shorter);
            }
        }
    }
}

// Line coverage needs every instruction, and only of runs that a real program makes.
static void cover_lines(void) {
    quick_end();
    execute_concretely(attempts.highest_cost + attempts_patience(), NULL, false);
    quick_begin();
}

static void keep(Specimen *specimen, Origin origin, Attempt *attempt, uint64_t patience) {
    bool was_first = warming_has_seen_initialiser(), is_new_edge = attempt->novelty != NOVELTY_COUNT;
    specimen_learn_variables(&path.input);
    specimen_fit(specimen);
    // Each try would run the new initialisers again.
    bool is_worth_trimming = !was_first || specimen_size(specimen) > LONG_SPECIMEN;
    if ((origin == ORIGIN_MUTATION || origin == ORIGIN_TREE) && is_worth_trimming) trim(specimen, patience);
    if (origin != ORIGIN_WORKER) exchange_give(specimen);
    if (findings.options->lcov && attempt->novelty == NOVELTY_EDGE && role != ROLE_WORKER) {
        set_input(specimen);
        cover_lines();
    }
    if (is_new_edge || was_first) warming_try(specimen, patience);
    attempt->cost = quick_run(specimen, patience).cost;
    pool_add(specimen, attempt->novelty, attempt->cost);
    size_t memory = pool_size() < COST_MEMORY ? pool_size() : COST_MEMORY;
    if (origin == ORIGIN_SEED || origin == ORIGIN_TREE) attempts.seed_cost = MAX(attempts.seed_cost, attempt->cost);
    // Else each longer loop would buy patience for a longer one still, until one run takes all the time.
    uint64_t cost = MIN(attempt->cost, attempts.seed_cost + LEAST_PATIENCE);
    attempts.usual_cost = (attempts.usual_cost * (memory - 1) + cost) / memory;
    if (attempt->novelty != NOVELTY_EDGE) return;
    progress.branches_saved = shadow_news;
    set_input(specimen);
    if (role != ROLE_WORKER) progress.has_failed |= !corpus_add(&path.input, progress.error);
}

Attempt attempt_specimen(Specimen *specimen, Origin origin) {
    // A run that comes to new classes has their initialisers to get through.
    uint64_t patience = origin == ORIGIN_MUTATION ? attempts_patience() : SEED_PATIENCE;
    warming_forget_initialisers();
    QuickRun run = counted_run(specimen, patience);
    if (run.ending == ENDING_TOO_LONG && origin == ORIGIN_MUTATION && warming_has_seen_initialiser())
        run = quick_run(specimen, patience = SEED_PATIENCE / 10);
    bool has_ended = run.ending == ENDING_QUIET || ending_is_failure(run.ending);
    Attempt attempt = {has_ended ? pool_judge_run() : NOVELTY_NONE, run.cost};
    if (has_ended && run.cost > attempts.highest_cost) attempts.highest_cost = run.cost;
    if (origin != ORIGIN_WORKER) judge_ending(specimen, run.ending);
    if (has_ended && !execution.has_met_thread && (attempt.novelty || origin == ORIGIN_SEED))
        keep(specimen, origin, &attempt, patience);
    return attempt;
}
