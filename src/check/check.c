// This process opens the machine and then leaves it untouched while a child searches. So each error is reported from
// its replay file alone, run from the program's very start.
#include "check/check.h"

#include "base/files.h"
#include "base/seconds.h"
#include "check/common/search.h"
#include "check/replay.h"
#include "check/supervisor.h"
#include "jdk/hooks.h"
#include "search/replay_files.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

// The error is worth reporting even if its file cannot be kept.
static char *path_of_replay(const char *folder, const char *text) {
    Error error;
    char *path = replay_file_keep(folder, text, &error);
    if (!path) fprintf(stderr, "cupper: warning: no replay file: %s\n", error.text);
    return path;
}

static void describe_errors(FILE *replays, const CheckOptions *options, Result *result) {
    char *line = NULL;
    size_t capacity = 0;
    Error failure = {"the search ended before it was recorded"};
    rewind(replays);
    NOTIFY(options->observer, replaying, true);
    while (getline(&line, &capacity, replays) > 0) {
        json_t *replay = json_loads(line, 0, NULL);
        char *path = replay ? path_of_replay(options->out, line) : NULL;
        Finding finding;
        Error cause;
        if (replay && replay_describe(replay, &finding, &cause)) {
            finding.replay = path;
            VECTOR_PUSH(result->findings, finding);
            NOTIFY(options->observer, error_described, &finding);
        } else if (replay) {
            error_set(&failure, "%s%s%s", path ? path : "", path ? ": " : "", cause.text);
            free(path);
        }
        json_decref(replay);
    }
    free(line);
    if (result->findings.count < board->error_count) {
        error_set(&board->reason, "an error was found, but could not be reproduced: %s", failure.text);
    }
}

static char *last_words;

static void end_with_last_words(int signal_number) {
    (void)!write(STDERR_FILENO, last_words, strlen(last_words));
    (void)raise(signal_number);
}

// The search has saved the errors, so a signal may end the process, once it has said where they are.
static void describe_unless_interrupted(FILE *replays, const CheckOptions *options, Result *result) {
    static const int signals[] = {SIGINT, SIGTERM};
    struct sigaction usual[COUNT_OF(signals)];
    last_words = format_text("cupper: interrupted while describing an error; its replay file is in %s\n", options->out);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = end_with_last_words, .sa_flags = SA_RESETHAND},
                  &usual[i]);
    describe_errors(replays, options, result);
    for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &usual[i], NULL);
    free(last_words);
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
    return format_text("%s", text.text);
}

static void conclude(const CheckOptions *options, Result *result) {
    bool is_complete = board->is_exhaustive && !board->reason.text[0];
    result->verdict = result->findings.count ? VERDICT_ERROR : is_complete ? VERDICT_OK : VERDICT_INCOMPLETE;
    if (!is_complete && (!result->findings.count || options->keep_going)) result->reason = incomplete_reason();
}

bool check_program(const Launch *launch, const CheckOptions *options, Result *result, Error *error) {
    double started = monotonic_seconds();
    if (!machine_open(launch, PHASE_PRELUDE, error)) return false;
    machine_budget_heap(options->memory_limit);
    search_configure(options);
    board_open();
    hooks_open();
    FILE *replays = fdopen(scratch_open("cupper-replays"), "r");
    if (!replays) fatal_out_of_memory("a file in memory");
    uint64_t peak_bytes = supervise_search(launch, options, fileno(replays), started);
    if (!board->bad_input.text[0] && board->error_count) describe_unless_interrupted(replays, options, result);
    fclose(replays);
    if (board->bad_input.text[0]) return error_set(error, "%s", board->bad_input.text);
    conclude(options, result);
    result->statistics = board_statistics();
    result->statistics.peak_bytes = peak_bytes;
    result->statistics.seconds = monotonic_seconds() - started;
    return true;
}
