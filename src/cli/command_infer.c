// `cupper infer`: infers contracts from tests.
#include "base/text.h"
#include "cli/annotate.h"
#include "cli/command.h"
#include "infer/describe/wrap.h"
#include "machine/module_flags.h"
#include "report/report.h"

static InferOptions settings;
static const char *annotated_folder;

// Further lines are indented by more than a method's clauses.
static void print_wrapped(const char *opening, const char *text, const char *ending) {
    char *clause = format_text("%s%s%s", opening, text, ending);
    Strings lines = {0};
    wrap_clause(clause, LINE_WIDTH - strlen("    "), &lines);
    VECTOR_EACH (line, lines) printf("%s%s\n", line == lines.items ? "  " : "    ", *line);
    strings_free(&lines);
    free(clause);
}

static const Option options[] = {
    {"--include", "PATTERN", OPTION_LIST, &settings.include, "report only these: Class or Class#method, with *"},
    {"--exclude", "PATTERN", OPTION_LIST, &settings.exclude, "leave these out"},
    {"--refine", NULL, OPTION_FLAG, &settings.refines, "add the paths that no test took, and mark what is proved"},
    {"--annotate", "DIR", OPTION_TEXT, &annotated_folder, "write copies of the sources with JML comments"},
    {"--sourcepath", "PATH", OPTION_TEXT, &request.source_path, "folders of sources, for --annotate"},
    {0},
};

static void print_contracts(const Inference *inference, const Result *result) {
    size_t methods = 0;
    VECTOR_EACH (class, inference->classes) {
        printf("class ");
        print_plain(stdout, class->place.class_name);
        printf("\n");
        VECTOR_EACH (invariant, class->invariants)
            print_wrapped("invariant ", *invariant, settings.refines ? "  // proved" : "");
        VECTOR_EACH (invariant, class->until_overflow) print_wrapped("invariant ", *invariant, "  // until a sum overflows");
        VECTOR_EACH (method, class->methods) {
            printf("\n");
            print_wrapped("", method->signature, "");
            VECTOR_EACH (line, method->lines) printf("    %s\n", *line);
        }
        printf("\n");
        methods += class->methods.count;
    }
    if (inference->exit_code)
        printf("the tests ended with exit code %d; `cupper run` shows their output\n", inference->exit_code);
    if (result->reason) {
        printf("incomplete: ");
        print_plain(stdout, result->reason);
        printf("\n");
    }
    printf("%zu contract%s (%.2f s)\n", methods, methods == 1 ? "" : "s", result->statistics.seconds);
}

static bool annotate(const Inference *inference, Error *error) {
    Sources sources = {request.source_path, launch_search_path(&request.launch)};
    Strings missed = {0};
    bool is_written = annotate_sources(inference, &sources, annotated_folder, &missed, error);
    (void)fflush(stdout);
    VECTOR_EACH (what, missed) {
        (void)fputs("cupper: not annotated: ", stderr);
        print_plain(stderr, *what);
        (void)fputc('\n', stderr);
    }
    strings_free(&missed);
    sources_free(&sources);
    return is_written;
}

static int infer(void) {
    Error error;
    Result result = {0};
    Inference inference = {0};
    settings.time_limit = request.check.time_limit;
    settings.memory_limit = request.check.memory_limit;
    if (!infer_program(&request.launch, &settings, &result, &inference, &error)) return refuse(&error);
    print_contracts(&inference, &result);
    int exit_code = conclude_silently("infer", &result, json_incref(inference.json));
    if (annotated_folder && !annotate(&inference, &error)) exit_code = refuse(&error);
    inference_free(&inference);
    return exit_code;
}

const Command command_infer = {
    .name = "infer",
    .summary = "infer contracts from the tests that TARGET runs",
    .examples = "  cupper infer StackTest.java\n"
                "  cupper infer -cp 'classes:lib/*' --include 'com.example.Account#*' com.example.AccountTest\n"
                "  cupper infer --refine --annotate annotated --sourcepath src -cp classes com.example.Main\n",
    .groups = OPTIONS_LAUNCH | OPTIONS_JSON,
    .options = options,
    .run = infer,
};
