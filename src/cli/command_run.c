// `cupper run`: executes a program once.
#include "cli/command.h"
#include "machine/run.h"

static int run(void) {
    Error error;
    int exit_code = 0;
    RunOutcome outcome =
        run_program(&request.launch, request.check.time_limit, request.check.memory_limit, &exit_code, &error);
    if (outcome == RUN_BAD_INPUT) return refuse(&error);
    Result result = {.verdict = exit_code ? VERDICT_ERROR : VERDICT_OK};
    if (outcome == RUN_INCOMPLETE) {
        (void)fprintf(stderr, "cupper: incomplete: %s\n", error.text);
        result = (Result){.verdict = VERDICT_INCOMPLETE, .reason = format_text("%s", error.text)};
        exit_code = EXIT_INCOMPLETE;
    }
    bool written = conclude_silently("run", &result, json_pack("{si}", "exit_code", exit_code)) != EXIT_BAD_INPUT;
    return written ? exit_code : EXIT_BAD_INPUT;
}

const Command command_run = {
    .name = "run",
    .summary = "execute once, as java -ea would",
    .examples = "  cupper run Hello.java\n"
                "  cupper run -Dlevel=2 tool.jar input.txt\n",
    .groups = OPTIONS_LAUNCH | OPTIONS_JSON,
    .passes_all_arguments = true,
    .run = run,
};
