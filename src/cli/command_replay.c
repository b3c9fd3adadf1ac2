// `cupper replay`: re-runs one reported error.
#include "cli/command.h"
#include "cli/replaying.h"
#include "debug/debugger.h"

static struct {
    int port;
    bool stops_at_switches;
} debugging;

static const Option options[] = {
    {"--class-path", "PATH", OPTION_TEXT, &request.launch.class_path, "in place of the recorded one", .alias = "-cp"},
    {"--java-home", "DIR", OPTION_TEXT, &request.launch.java_home, .help = "in place of the recorded JDK"},
    {"--show-output", NULL, OPTION_FLAG, &request.check.show_output, .help = "print what the program prints"},
    {"--debug", "PORT", OPTION_INTEGER, &debugging.port, "wait for a Java debugger on loopback; 0 picks a port",
     .most = UINT16_MAX},
    {"--stop-at-switches", NULL, OPTION_FLAG, &debugging.stops_at_switches,
     .help = "stop the debugger whenever another thread takes over"},
    {"--time-limit", "SECONDS", OPTION_SECONDS, &request.check.time_limit,
     .help = "stop there, and report what is known"},
    {"--memory-limit", "SIZE", OPTION_SIZE, &request.check.memory_limit, .help = "the same for memory: 512M, 4G"},
    {0},
};

static bool prepare_debugger(Error *error) {
    if (!option_given("--debug"))
        return !debugging.stops_at_switches || error_set(error, "--stop-at-switches needs --debug PORT");
    request.check.show_output = true;
    return debugger_listen(debugging.port, debugging.stops_at_switches, error);
}

static int replay(void) {
    Error error;
    Result result = {0};
    if (!prepare_debugger(&error) || !replay_within_limits(request.target, &request.launch, &result, &error) ||
        !begin_report(&error)) {
        result_free(&result);
        return refuse(&error);
    }
    return conclude("replay", &result, NULL);
}

const Command command_replay = {
    .name = "replay",
    .summary = "re-run one reported error, step for step",
    .examples = "  cupper replay cupper-out/error-1.replay\n"
                "  cupper replay --html trace.html cupper-out/error-1.replay\n"
                "  cupper replay --debug 5005 cupper-out/error-1.replay\n",
    .groups = OPTIONS_JSON | OPTIONS_TRACES | OPTIONS_PLUGINS,
    .options = options,
    .run = replay,
};
