#include "explore/verdict.h"

#include "base/files.h"
#include "explore/progress.h"
#include "explore/proving/proof.h"
#include "runtime/assumptions.h"
#include "search/handover.h"

#include <inttypes.h>

static double solver_seconds(void) { return (double)bulletin->tally.counts[COUNT_SOLVER_MICROSECONDS] / MICROSECONDS; }

void verdict_show_progress(double seconds) {
    const uint64_t *counts = bulletin->tally.counts;
    (void)fprintf(stderr,
                  "%.0f s: %" PRIu64 " paths, %" PRIu64 " open, %" PRIu64 " branches covered, solver %.1f s, %" PRIu64
                  " errors",
                  seconds, counts[COUNT_PATHS], counts[COUNT_OPEN], bulletin->branches_covered, solver_seconds(),
                  bulletin->error_count);
}

static json_t *read_forks(void) {
    Bytes text = {0};
    scratch_read(bulletin->forks, &text);
    json_t *forks = json_loads((const char *)text.items, 0, NULL);
    VECTOR_FREE(text);
    return forks ? forks : json_array();
}

static char *incomplete_reason(const Outcome *outcome) {
    const char *inexact = bulletin->inexact.text;
    if (outcome->has_finished && bulletin->is_exhausted) return format_text("%s", inexact);
    const char *cause = outcome->has_finished && bulletin->limit ? bulletin->limit : outcome->cause.text;
    bool has_lost_failure = !outcome->has_finished && bulletin->failures_in_hand;
    return format_text("%s, with %" PRIu64 " branches open%s%s%s", cause, bulletin->tally.counts[COUNT_OPEN],
                       has_lost_failure ? "; a failure was met, but not yet confirmed" : "", *inexact ? "; " : "",
                       inexact);
}

void verdict_give(const Outcome *outcome, Result *result, ExploreSummary *summary) {
    const uint64_t *counts = bulletin->tally.counts;
    *summary = (ExploreSummary){.runs = counts[COUNT_RUNS],
                                .paths = counts[COUNT_PATHS],
                                .mutations = counts[COUNT_MUTATIONS],
                                .open_branches = counts[COUNT_OPEN],
                                .branches_covered = bulletin->branches_covered,
                                .branches = bulletin->branches,
                                .queries = counts[COUNT_QUERIES],
                                .undecided = counts[COUNT_UNDECIDED],
                                .solver_seconds = solver_seconds(),
                                .forks = read_forks()};
    result->statistics = (Statistics){.states = counts[COUNT_NODES],
                                      .transitions = counts[COUNT_TRANSITIONS],
                                      .instructions = counts[COUNT_INSTRUCTIONS],
                                      .revisits = counts[COUNT_REVISITS],
                                      .end_states = counts[COUNT_PATHS],
                                      .peak_bytes = outcome->peak_bytes,
                                      .seconds = limits_elapsed()};
    handover_take_all(outcome->cause.text, result);
    if (result->findings.count) {
        result->verdict = VERDICT_ERROR;
        if (!outcome->has_finished && findings.options->keep_going)
            result->reason = format_text("%s", outcome->cause.text);
    } else if (findings.options->property != PROPERTY_ANY && assumptions_noted() >> ASSUMES_CLOSED_NETWORK & 1) {
        // TRUE can name no assumption, and a task means whatever that host may answer.
        result->verdict = VERDICT_INCOMPLETE;
        result->reason = format_text("the program tries to reach another host");
    } else if (outcome->has_finished && (proof_was_found() || (bulletin->is_exhausted && !*bulletin->inexact.text))) {
        result->verdict = VERDICT_OK;
        result->assumptions = assumptions_noted();
    } else {
        result->verdict = VERDICT_INCOMPLETE;
        result->reason = incomplete_reason(outcome);
    }
}
