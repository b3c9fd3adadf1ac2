// The options that several commands share.
#include "cli/options.h"
#include "cli/request.h"

Request request = {.check.out = "cupper-out"};

const Option shared_options[] = {
    {"--class-path", "PATH", OPTION_TEXT, &request.launch.class_path, "folders and jars, as for java; dir/* included",
     .group = OPTIONS_LAUNCH, .alias = "-cp"},
    {"--java-home", "DIR", OPTION_TEXT, &request.launch.java_home,
     "the JDK; default JAVA_HOME, else the java on the path", .group = OPTIONS_LAUNCH},
    {"-D", "key=value", OPTION_LIST, &request.launch.properties, "a system property", .group = OPTIONS_LAUNCH},
    {"--processors", "N", OPTION_INTEGER, &request.launch.processors, "processors that the program sees; default 2",
     .group = OPTIONS_LAUNCH, .least = 1, .most = 1024},
    {"--time-limit", "SECONDS", OPTION_SECONDS, &request.check.time_limit, "stop there, and report what is known",
     .group = OPTIONS_LAUNCH},
    {"--memory-limit", "SIZE", OPTION_SIZE, &request.check.memory_limit, "the same for memory: 512M, 4G",
     .group = OPTIONS_LAUNCH},

    {"-j", "N", OPTION_INTEGER, &request.check.workers, "workers; default one for each core", .group = OPTIONS_SEARCH,
     .least = 1, .most = 1024},
    {"--out", "DIR", OPTION_TEXT, &request.check.out, "where replay files and inputs go; default cupper-out",
     .group = OPTIONS_SEARCH},
    {"--timeouts", "any|last", OPTION_WORD, &request.launch.timeouts,
     "when a timed wait may expire; last for JUnit tests, else any", .group = OPTIONS_SEARCH},
    {"--keep-going", NULL, OPTION_FLAG, &request.check.keep_going, "look for further, distinct errors",
     .group = OPTIONS_SEARCH},

    {"--races", NULL, OPTION_FLAG, &request.check.races, "a data race is an error", .group = OPTIONS_SCHEDULES},
    {"--spurious-wakeups", NULL, OPTION_FLAG, &request.launch.spurious_wakeups, "a wait may end for no reason",
     .group = OPTIONS_SCHEDULES},
    {"--depth-limit", "N", OPTION_COUNT, &request.check.depth_limit, "cut each path after N transitions",
     .group = OPTIONS_SCHEDULES, .least = 1},
    {"--show-output", NULL, OPTION_FLAG, &request.check.show_output, "print what the program prints, on all paths",
     .group = OPTIONS_SCHEDULES},
    {"--no-reduction", NULL, OPTION_FLAG, &request.check.no_reduction, "take no short cut at all",
     .group = OPTIONS_SCHEDULES},
    {"--no-policies", NULL, OPTION_FLAG, &request.check.no_policies, "interleave java.util.concurrent's real code",
     .group = OPTIONS_SCHEDULES},
    {"--no-matching", NULL, OPTION_FLAG, &request.check.no_matching, "do not recognise states seen before",
     .group = OPTIONS_SCHEDULES},

    {"--json", "FILE", OPTION_OUTPUT, &request.json, "write the result as JSON", .group = OPTIONS_JSON},
    {"--html", "FILE", OPTION_OUTPUT, &request.html, "write the errors as a page to step through",
     .group = OPTIONS_TRACES},
    {"--report", "short|jpf", OPTION_WORD, &request.layout, "the report's layout; jpf for .jpf files, else short",
     .group = OPTIONS_TRACES},
    {"--sourcepath", "PATH", OPTION_TEXT, &request.source_path, "folders of sources, for traces",
     .group = OPTIONS_TRACES},
    {0},
};
