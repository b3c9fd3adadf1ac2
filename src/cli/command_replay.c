// `cupper replay`: re-runs one reported error.
#include "cli/command.h"
#include "cli/replaying.h"

static const Option options[] = {
    {"--class-path", "PATH", OPTION_TEXT, &request.launch.class_path, "in place of the recorded one", .alias = "-cp"},
    {"--java-home", "DIR", OPTION_TEXT, &request.launch.java_home, .help = "in place of the recorded JDK"},
    {"--show-output", NULL, OPTION_FLAG, &request.check.show_output, .help = "print what the program prints"},
    {"--time-limit", "SECONDS", OPTION_SECONDS, &request.check.time_limit,
     .help = "stop there, and report what is known"},
    {"--memory-limit", "SIZE", OPTION_SIZE, &request.check.memory_limit, .help = "the same for memory: 512M, 4G"},
    {0},
};

static int replay(void) {
    Error error;
    Result result = {0};
    if (!replay_within_limits(request.target, &request.launch, &result, &error) || !begin_report(&error)) {
        result_free(&result);
        return refuse(&error);
    }
    return conclude("replay", &result, NULL);
}

const Command command_replay = {
    .name = "replay",
    .summary = "re-run one reported error, step for step",
    .examples = "  cupper replay cupper-out/error-1.replay\n"
                "  cupper replay --html trace.html cupper-out/error-1.replay\n",
    .groups = OPTIONS_JSON | OPTIONS_TRACES | OPTIONS_PLUGINS,
    .options = options,
    .run = replay,
};
