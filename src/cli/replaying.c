#include "cli/replaying.h"

#include "base/shared_memory.h"
#include "cli/request.h"
#include "explore/explore.h"
#include "plugin/plugins.h"
#include "search/handover.h"
#include "search/replay_reader.h"
#include "search/supervisor.h"

static struct {
    const char *file;
    ReplayKind kind;
    Launch launch;          // as the user gave it, with the settings for listeners
    Statistics *statistics; // shared
} task;

static bool run_replay(Error *error) {
    static Result result;
    bool is_replayed = task.kind == REPLAY_OF_EXPLORE
                           ? explore_replay(task.file, &task.launch, &result, error)
                           : plugins_replay(task.file, &task.launch, &request.plugins, &result, error);
    *task.statistics = result.statistics;
    return is_replayed;
}

static bool read_head(Launch *launch, Error *error) {
    ReplayReader reader;
    bool is_read = replay_open(task.file, &reader, error) && replay_read_launch(&reader, launch, error);
    task.kind = reader.kind;
    replay_close(&reader);
    return is_read;
}

bool replay_within_limits(const char *file, Launch *launch, Result *result, Error *error) {
    limits_start(request.check.time_limit, request.check.memory_limit, 0);
    task.file = file;
    task.launch = *launch;
    if (!read_head(launch, error)) return false;
    task.statistics = reserve_shared_pages(sizeof *task.statistics);
    handover_open();
    Outcome outcome = supervise(&(Work){.run = run_replay});
    if (outcome.is_refused) return error_set(error, "%s", outcome.refusal.text);
    handover_take_all(outcome.cause.text, result);
    VECTOR_EACH (finding, result->findings) finding->replay = format_text("%s", file);
    result->verdict = result->findings.count ? VERDICT_ERROR : VERDICT_INCOMPLETE;
    if (!result->findings.count)
        result->reason = format_text("%s before the replay came to its error", outcome.cause.text);
    result->statistics = *task.statistics;
    result->statistics.peak_bytes = outcome.peak_bytes;
    result->statistics.seconds = limits_elapsed();
    return true;
}
