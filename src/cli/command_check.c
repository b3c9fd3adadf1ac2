// `cupper check`: explores all schedules and choices.
#include "cli/command.h"

static int check(void) {
    Error error;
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
                "  cupper check +search.depth_limit=50 Racer.jpf\n",
    .groups = OPTIONS_LAUNCH | OPTIONS_SEARCH | OPTIONS_SCHEDULES | OPTIONS_JSON | OPTIONS_TRACES,
    .run = check,
};
