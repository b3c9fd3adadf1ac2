// `cupper infer`: infers contracts from tests.
#include "base/symbol.h"
#include "base/text.h"
#include "cli/annotate.h"
#include "cli/command.h"
#include "infer/describe/wrap.h"
#include "machine/module_flags.h"
#include "report/report.h"

enum { LONGEST_CONDITION = 100 };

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
    {"--tests", "DIR", OPTION_TEXT, &settings.tests_folder,
     "write JUnit tests that check the contracts on fresh inputs"},
    {"--against", "FILE", OPTION_TEXT, &settings.old_result, "report what has changed since an earlier --json result"},
    {0},
};

static void print_contracts(const Inference *inference) {
    VECTOR_EACH (class, inference->classes) {
        printf("class ");
        print_plain(stdout, class->place.class_name);
        printf("\n");
        VECTOR_EACH (invariant, class->invariants)
            print_wrapped("invariant ", *invariant, settings.refines ? "  // proved" : "");
        VECTOR_EACH (invariant, class->until_overflow)
            print_wrapped("invariant ", *invariant, "  // until a sum overflows");
        VECTOR_EACH (method, class->methods) {
            printf("\n");
            print_wrapped("", method->signature, "");
            VECTOR_EACH (line, method->lines) printf("    %s\n", *line);
        }
        printf("\n");
    }
}

static void print_line(const char *opening, const char *text) {
    printf("%s", opening);
    print_plain(stdout, text);
    printf("\n");
}

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void print_change(const json_t *change) {
    const json_t *input = json_object_get(change, "input");
    print_line("changed: ", text_in(change, "method"));
    for (size_t i = 0; i < json_array_size(input); i++)
        print_line(i ? "          " : "  input:  ", json_string_value(json_array_get(input, i)));
    print_line("  old:    ", text_in(change, "old"));
    print_line("  new:    ", text_in(change, "new"));
    if (!json_is_true(json_object_get(change, "proved")))
        printf("  the old outcome is from a case that was not proved\n");
    printf("\n");
}

static void print_comparison(const json_t *against) {
    const json_t *changed = json_object_get(against, "changed"), *removed = json_object_get(against, "removed"),
                 *undecided = json_object_get(against, "undecided");
    for (size_t i = 0; i < json_array_size(changed); i++) print_change(json_array_get(changed, i));
    for (size_t i = 0; i < json_array_size(removed); i++)
        print_line("removed: ", text_in(json_array_get(removed, i), "method"));
    for (size_t i = 0; i < json_array_size(undecided); i++) {
        const json_t *entry = json_array_get(undecided, i);
        print_line("undecided: ", symbol_format("%s: %s", text_in(entry, "method"), text_in(entry, "reason")));
    }
    size_t lines = json_array_size(removed) + json_array_size(undecided);
    for (size_t i = 0; i < json_array_size(json_object_get(against, "same")); i++) {
        const json_t *entry = json_array_get(json_object_get(against, "same"), i);
        const char *uncovered = text_in(entry, "uncovered");
        if (!uncovered) continue;
        print_line("edited: ",
                   symbol_format("%s: the same, but the old contract has no case for %s", text_in(entry, "method"),
                                 strlen(uncovered) > LONGEST_CONDITION ? "some inputs" : uncovered));
        lines++;
    }
    if (lines) printf("\n");
}

static void print_tally(const json_t *against) {
    static const char *const kinds[][2] = {{"changed", "changed"},
                                           {"removed", "removed"},
                                           {"undecided", "undecided"},
                                           {"same", "the same"},
                                           {"without_case", "without a case"},
                                           {"added", "new"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t count = json_array_size(json_object_get(against, kinds[i][0]));
        if (count || !i) printf("%s%zu %s", i ? ", " : "", count, kinds[i][1]);
    }
}

static void print_report(const Inference *inference, const Result *result) {
    const json_t *against = json_object_get(inference->json, "against");
    size_t methods = json_array_size(json_object_get(inference->json, "methods"));
    json_int_t dropped = json_integer_value(json_object_get(json_object_get(inference->json, "guard"), "dropped"));
    against ? print_comparison(against) : print_contracts(inference);
    if (dropped)
        printf("%d clause%s dropped, since recorded calls contradict %s\n", (int)dropped,
               dropped == 1 ? " was" : "s were", dropped == 1 ? "it" : "them");
    if (inference->exit_code)
        printf("the tests ended with exit code %d; `cupper run` shows their output\n", inference->exit_code);
    if (result->reason) print_line("incomplete: ", result->reason);
    if (against)
        print_tally(against);
    else
        printf("%zu contract%s", methods, methods == 1 ? "" : "s");
    printf(" (%.2f s)\n", result->statistics.seconds);
}

static bool write_tests(const Inference *inference, Error *error) {
    size_t count = 0, methods = json_array_size(json_object_get(inference->json, "methods"));
    (void)fflush(stdout);
    if (!inference_write_tests(inference, settings.tests_folder, &count, error)) return false;
    (void)fprintf(stderr, "cupper: wrote %zu test%s to %s", count, count == 1 ? "" : "s", settings.tests_folder);
    if (count < methods) (void)fprintf(stderr, "; %zu of the contracts claim nothing to test", methods - count);
    (void)fputc('\n', stderr);
    return true;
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
    settings.writes_json = request.json;
    settings.time_limit = request.check.time_limit;
    settings.memory_limit = request.check.memory_limit;
    if (!infer_program(&request.launch, &settings, &result, &inference, &error)) return refuse(&error);
    print_report(&inference, &result);
    int exit_code = conclude_silently("infer", &result, json_incref(inference.json));
    if (annotated_folder && !annotate(&inference, &error)) exit_code = refuse(&error);
    if (settings.tests_folder && !write_tests(&inference, &error)) exit_code = refuse(&error);
    inference_free(&inference);
    return exit_code;
}

const Command command_infer = {
    .name = "infer",
    .summary = "infer contracts from the tests that TARGET runs",
    .examples = "  cupper infer StackTest.java\n"
                "  cupper infer -cp 'classes:lib/*' --include 'com.example.Account#*' com.example.AccountTest\n"
                "  cupper infer --refine --annotate annotated --sourcepath src -cp classes com.example.Main\n"
                "  cupper infer --tests src/test/java -cp 'classes:lib/*' test-classes\n"
                "  cupper infer --against old.json -cp 'classes:lib/*' test-classes\n",
    .groups = OPTIONS_LAUNCH | OPTIONS_JSON,
    .options = options,
    .run = infer,
};
