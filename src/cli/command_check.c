// `cupper check`: explores all schedules and choices.
#include "cli/command.h"
#include "cli/junit/junit.h"
#include "cli/replaying.h"
#include "cluster/cluster.h"
#include "plugin/plugins.h"
#include "runtime/premises.h"

// The first ones in the table are only for tests.
enum { TEST_OPTIONS = 8 };

static const Option options[] = {
    {"--tag", "EXPRESSION", OPTION_LIST, &request.tests.tags, "only tests with this tag, category or group: 'a & !b'"},
    {"--exclude-tag", "EXPRESSION", OPTION_LIST, &request.tests.excluded_tags, "not those"},
    {"--include", "PATTERN", OPTION_LIST, &request.tests.included, "only tests with such a name: '*CacheTest#load*'"},
    {"--exclude", "PATTERN", OPTION_LIST, &request.tests.excluded, "not those"},
    {"--shard", "I/N", OPTION_TEXT, &request.tests.shard, "only the Ith of N parts of the tests"},
    {"--test-time-limit", "SECONDS", OPTION_SECONDS, &request.tests.time_limit, "the time limit for each test"},
    {"--allow-incomplete", NULL, OPTION_FLAG, &request.tests.allows_incomplete,
     "a test that only a limit has cut off passes"},
    {"--junit-xml", "FILE", OPTION_OUTPUT, &request.tests.xml, "write the results of tests for a CI server",
     .opening = "<?xml*<testsuite name=\"cupper\"*"},
    {"--checkpoint", "FILE", OPTION_OUTPUT, &request.check.checkpoint,
     "save the search there, at intervals and when it is stopped"},
    {"--checkpoint-interval", "SECONDS", OPTION_SECONDS, &request.check.checkpoint_interval, "default 300"},
    {"--resume", NULL, OPTION_FLAG, &request.check.resume, "go on from the checkpoint"},
    {0},
};

// JPF's ChoiceSelector.
static int follow_trace(const char *file) {
    static Launch recorded;
    Error error;
    Result result = {0};
    recorded = request.launch;
    if (!begin_report(&error) || !replay_within_limits(file, &recorded, &result, &error)) return refuse(&error);
    if (strcmp(recorded.main_class, request.launch.main_class) == 0) return conclude("check", &result, NULL);
    error_set(&error, "%s is a trace of %s, not of %s", file, recorded.main_class, request.launch.main_class);
    result_free(&result);
    return refuse(&error);
}

static bool checkpoint_options_fit(Error *error) {
    if (request.check.checkpoint && request.launch.test)
        return error_set(error, "--checkpoint needs a program with a main method, not JUnit tests");
    if (request.check.checkpoint && request.stress_tests.count)
        return error_set(error, "--checkpoint needs a program with a main method, not jcstress tests");
    if (request.check.checkpoint || (!request.check.resume && !request.check.checkpoint_interval)) return true;
    return error_set(error, "%s needs --checkpoint FILE", request.check.resume ? "--resume" : "--checkpoint-interval");
}

static int follow_rank_0(void) {
    Error error;
    bool is_bad_input = false;
    if (cluster_follow(&request.launch, &request.check, &is_bad_input, &error)) return EXIT_OK;
    refuse(&error);
    return is_bad_input ? EXIT_BAD_INPUT : EXIT_INCOMPLETE;
}

static int check_tests(void) {
    Error error;
    if (!cluster_prepare_tests(&request.check, &error)) return refuse(&error);
    // The plug-ins have seen only the last target, and have added to its settings.
    const Strings *settings = &request.launch.settings;
    TestTarget *last = &VECTOR_LAST(request.tests.targets);
    VECTOR_EACH (target, request.tests.targets) {
        target->check.observer = request.check.observer;
        for (size_t i = last->launch.settings.count; target != last && i < settings->count; i++)
            VECTOR_PUSH(target->launch.settings, settings->items[i]);
    }
    last->launch.settings = *settings;
    return junit_check();
}

static bool has_no_test_option(Error *error) {
    for (const Option *option = options; option < options + TEST_OPTIONS; option++)
        if (option_given(option->name)) return error_set(error, "%s needs JUnit tests as the target", option->name);
    return true;
}

static int check(void) {
    Error error;
    const char *listeners = launch_setting(&request.launch, "listener");
    if (listeners && strstr(listeners, ".listener.ChoiceSelector"))
        return follow_trace(launch_setting(&request.launch, "choice.use_trace"));
    if (!plugins_start(&request.launch, &request.plugins, &request.check, &error)) return refuse(&error);
    if (!checkpoint_options_fit(&error)) return refuse(&error);
    if (request.tests.targets.count) return check_tests();
    if (!has_no_test_option(&error)) return refuse(&error);
    if (request.check.checkpoint) premises_hide_checkpoint(request.check.checkpoint);
    Role role = cluster_prepare(&request.check, &error);
    if (role != ROLE_LEADER)
        return role == ROLE_FOLLOWER ? follow_rank_0() : role == ROLE_SPARE ? EXIT_OK : refuse(&error);
    Result result = {0};
    if (!begin_report(&error) || !check_program(&request.launch, &request.check, &result, &error))
        return refuse(&error);
    return conclude("check", &result, NULL);
}

const Command command_check = {
    .name = "check",
    .summary = "explore all thread schedules and choices",
    .examples = "  cupper check --races Racer.java\n"
                "  cupper check -cp build/classes --html trace.html com.example.Main\n"
                "  cupper check -cp 'build/classes:lib/*' com.example.CacheTest#loadsOnce\n"
                "  cupper check -cp 'build/classes:lib/*' --tag concurrent --test-time-limit 10 build/test-classes\n"
                "  cupper check +search.depth_limit=50 Racer.jpf\n",
    .groups = OPTIONS_LAUNCH | OPTIONS_SEARCH | OPTIONS_SCHEDULES | OPTIONS_JSON | OPTIONS_TRACES | OPTIONS_PLUGINS,
    .options = options,
    .run = check,
};
