// `cupper check`: explores all schedules and choices.
#include "cli/command.h"
#include "cli/junit/junit.h"

static const char *junit_xml;

static const Option options[] = {
    {"--junit-xml", "FILE", OPTION_OUTPUT, &junit_xml, "write the results of JUnit tests for a CI server"},
    {0},
};

static int check(void) {
    Error error;
    if (request.launch.test) return junit_check(junit_xml);
    if (junit_xml && !error_set(&error, "--junit-xml needs JUnit tests as the target")) return refuse(&error);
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
                "  cupper check +search.depth_limit=50 Racer.jpf\n",
    .groups = OPTIONS_LAUNCH | OPTIONS_SEARCH | OPTIONS_SCHEDULES | OPTIONS_JSON | OPTIONS_TRACES,
    .options = options,
    .run = check,
};
