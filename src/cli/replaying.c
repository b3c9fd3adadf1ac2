#include "cli/replaying.h"

#include "base/files.h"
#include "base/shared_memory.h"
#include "classfile/built_in.h"
#include "cli/replay_setting.h"
#include "cli/request.h"
#include "debug/debugger.h"
#include "explore/explore.h"
#include "plugin/plugins.h"
#include "search/handover.h"
#include "search/replay_reader.h"
#include "search/supervisor.h"

#include <errno.h>
#include <unistd.h>

static struct {
    const char *file;
    ReplayKind kind;
    Launch launch; // as the user gave it, with the settings for listeners
    ReplaySetting setting;
    Statistics *statistics; // shared
} task;

// The program reads its files from there. What the user has named is found from here first.
static bool enter_directory(Error *error) {
    char *current = path_absolute(".");
    bool is_there = strcmp(current, task.setting.directory) == 0;
    free(current);
    if (is_there) return true;
    task.file = path_absolute(task.file);
    VECTOR_EACH (plugin, request.plugins) *plugin = path_absolute(*plugin);
    return chdir(task.setting.directory) == 0 ||
           error_set(error, "cannot enter %s: %s", task.setting.directory, strerror(errno));
}

static bool run_replay(Error *error) {
    static Result result;
    if (!enter_directory(error)) return false;
    debugger_watch();
    bool is_replayed = task.kind == REPLAY_OF_EXPLORE
                           ? explore_replay(task.file, &task.launch, &result, error)
                           : plugins_replay(task.file, &task.launch, &request.plugins, &result, error);
    *task.statistics = result.statistics;
    return is_replayed;
}

static bool read_head(Launch *launch, Error *error) {
    ReplayReader reader;
    // Under JPF's ChoiceSelector the options are those of `check`, and say nothing of the file.
    const Launch *given = request.is_jpf ? &(Launch){0} : &task.launch;
    bool is_read = replay_open(task.file, &reader, error);
    built_in_offers_fuzz = is_read && reader.kind == REPLAY_OF_EXPLORE;
    is_read = is_read && replay_setting_find(&reader, given->class_path, given->java_home, &task.setting, error);
    task.kind = reader.kind;
    replay_close(&reader);
    if (!is_read) return false;
    *launch = task.setting.launch;
    replay_here = (ReplayHere){&task.setting.launch, .shows_output = request.check.show_output && !request.is_jpf};
    request.source_path = format_text("%s:%s:%s", request.source_path ? request.source_path : "",
                                      task.setting.sources ? task.setting.sources : "", task.setting.directory);
    return true;
}

bool replay_within_limits(const char *file, Launch *launch, Result *result, Error *error) {
    task.file = file;
    task.launch = *launch;
    if (!read_head(launch, error)) return false;
    limits_start(request.check.time_limit, request.check.memory_limit, 0);
    task.statistics = reserve_shared_pages(sizeof *task.statistics);
    handover_open();
    Outcome outcome = supervise(&(Work){.run = run_replay});
    if (outcome.is_refused && task.setting.missing) {
        return error_set(error, "%s; %s is missing: build it, or give the class path with -cp", outcome.refusal.text,
                         task.setting.missing);
    }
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
