// `cupper replay`: re-runs one reported error.
#include "cli/command.h"
#include "explore/explore.h"
#include "plugin/plugins.h"

static int replay(void) {
    Error error;
    Result result = {0};
    bool is_replayed = explore_owns_replay(request.target)
                           ? explore_replay(request.target, &request.launch, &result, &error)
                           : plugins_replay(request.target, &request.launch, &request.plugins, &result, &error);
    if (!is_replayed || !begin_report(&error)) return refuse(&error);
    return conclude("replay", &result, NULL);
}

const Command command_replay = {
    .name = "replay",
    .summary = "re-run one reported error, step for step",
    .examples = "  cupper replay cupper-out/error-1.replay\n"
                "  cupper replay --html trace.html cupper-out/error-1.replay\n",
    .groups = OPTIONS_JSON | OPTIONS_TRACES | OPTIONS_PLUGINS,
    .run = replay,
};
