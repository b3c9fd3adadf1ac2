// This process opens the machine and then leaves it untouched while a child searches. So each error is reported from
// its replay file alone, run from the program's very start.
#include "check/check.h"

#include "base/files.h"
#include "base/seconds.h"
#include "check/replay.h"
#include "check/search.h"
#include "check/supervisor.h"
#include "jdk/hooks.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

// The error is worth reporting even if its file cannot be kept.
static char *save_replay(const char *folder, size_t number, const char *text) {
    Error error;
    char *path = format_text("%s/error-%zu.replay", folder, number);
    if (folder_create(folder, &error) && file_write(path, text, strlen(text), &error)) return path;
    fprintf(stderr, "cupper: warning: no replay file: %s\n", error.text);
    free(path);
    return NULL;
}

static void describe_errors(FILE *replays, const CheckOptions *options, Result *result) {
    char *line = NULL;
    size_t capacity = 0;
    Error failure = {"the search ended before it was recorded"};
    rewind(replays);
    if (board->error_count) NOTIFY(options->observer, replaying, true);
    while (getline(&line, &capacity, replays) > 0) {
        json_t *replay = json_loads(line, 0, NULL);
        Finding finding;
        if (replay && replay_describe(replay, &finding, &failure)) {
            finding.replay = save_replay(options->out, result->findings.count + 1, line);
            VECTOR_PUSH(result->findings, finding);
            NOTIFY(options->observer, error_described, &finding);
        }
        json_decref(replay);
    }
    free(line);
    if (result->findings.count < board->error_count) {
        error_set(&board->reason, "an error was found, but could not be reproduced: %s", failure.text);
    }
}

static char *incomplete_reason(void) {
    Error text = board->reason;
    if (!text.text[0]) error_set(&text, "the search was not exhaustive");
    if (board->error_count) return format_text("%s", text.text);
    int bound = board->proven_bounds - 1;
    if (bound >= 0)
        error_set(&text, "%s; no error with up to %d preemption%s", text.text, bound, bound == 1 ? "" : "s");
    if (board_random_runs())
        error_set(&text, "%s; no error in %" PRIu64 " random runs", text.text, board_random_runs());
    return format_text("%s", text.text);
}

static void conclude(const CheckOptions *options, Result *result) {
    bool is_complete = board->is_exhaustive && !board->reason.text[0];
    result->verdict = result->findings.count ? VERDICT_ERROR : is_complete ? VERDICT_OK : VERDICT_INCOMPLETE;
    if (!is_complete && (!result->findings.count || options->keep_going)) result->reason = incomplete_reason();
}

bool check_program(const Launch *launch, const CheckOptions *options, Result *result, Error *error) {
    double started = monotonic_seconds();
    if (!machine_open(launch, true, error)) return false;
    machine_budget_heap(options->memory_limit);
    search_configure(options);
    board_open();
    hooks_open();
    FILE *replays = fdopen(memfd_create("cupper-replays", MFD_CLOEXEC), "r");
    if (!replays) fatal_out_of_memory("a file in memory");
    uint64_t peak_bytes = supervise_search(launch, options, fileno(replays), started);
    if (!board->bad_input.text[0]) describe_errors(replays, options, result);
    fclose(replays);
    if (board->bad_input.text[0]) return error_set(error, "%s", board->bad_input.text);
    conclude(options, result);
    result->statistics = board_statistics();
    result->statistics.peak_bytes = peak_bytes;
    result->statistics.seconds = monotonic_seconds() - started;
    return true;
}
