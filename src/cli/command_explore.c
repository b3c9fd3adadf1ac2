// `cupper explore`: solves for inputs that reach new paths. Also SV-COMP's way of asking for that.
#include "base/files.h"
#include "base/text.h"
#include "classfile/built_in.h"
#include "cli/command.h"
#include "cli/compile.h"
#include "cli/fuzz_target.h"
#include "cli/target.h"
#include "explore/explore.h"
#include "explore/proving/proof.h"
#include "explore/stack_gauge.h"
#include "machine/module_flags.h"
#include "report/json.h"
#include "report/report.h"

#include <inttypes.h>

enum { LARGEST_PROPERTY_FILE = 1 << 16 };

extern const Command command_explore;

static ExploreOptions settings = {.size = -1};
static const char *property_file;
static Strings dictionary_files;

static const Option options[] = {
    {"--size", "N", OPTION_INTEGER, &settings.size,
     "most bytes in each symbolic file and stdin, or characters in a text", .least = 0, .most = LARGEST_SIZE},
    {"--min-size", "N", OPTION_INTEGER, &settings.min_size, "fewest bytes in each symbolic file and stdin; default 0",
     .least = 0, .most = LARGEST_SIZE},
    {"--stdin", NULL, OPTION_FLAG, &settings.standard_input, .help = "standard input is symbolic"},
    {"--method", "Class#name", OPTION_TEXT, &settings.method,
     .help = "explore one method's parameters, with no TARGET"},
    {"--seeds", "DIR", OPTION_TEXT, &settings.seeds, .help = "inputs to start from; default all-zero bytes"},
    {"--dict", "FILE", OPTION_LIST, &dictionary_files, .help = "words for the mutator, in libFuzzer's format"},
    {"--tests", "DIR", OPTION_TEXT, &settings.tests, .help = "write a JUnit suite for the paths that do not crash"},
    {"--runs", "N", OPTION_COUNT, &settings.most_runs, "stop after N runs of the program", .least = 1},
    {"--proof", "auto|first|never", OPTION_WORD, &proof_time,
     .help = "when to try to prove all paths at once; auto is after a moment of search"},
    {"--lcov", "FILE", OPTION_OUTPUT, &settings.lcov, .help = "write the coverage", .opening = "SF:*"},
    {"--trace", NULL, OPTION_FLAG, &settings.trace,
     .help = "print each instruction; * marks what depends on the input"},
    {"--smt", "DIR", OPTION_TEXT, &settings.smt, .help = "write each query as SMT-LIB 2"},
    {"--model", "FILE", OPTION_TEXT, &settings.model,
     .help = "turn a solver's answer into an input, and run only that"},
    {"--property", "FILE", OPTION_TEXT, &property_file,
     .help = "an SV-COMP property; the operands are the task's folders"},
    {0},
};

static bool read_property(Error *error) {
    static const struct {
        const char *formula;
        Property property;
    } known[] = {{"LTL(Gassert)", PROPERTY_ASSERTION},
                 {"LTL(G!uncaught(java.lang.RuntimeException))", PROPERTY_RUNTIME_EXCEPTION},
                 {"LTL(G!deadlock)", PROPERTY_DEADLOCK}};
    Bytes content = {0};
    if (!file_read(property_file, LARGEST_PROPERTY_FILE, &content, error)) return false;
    Strings words = {0};
    text_split((const char *)content.items, " \t\r\n", &words);
    char *text = text_join(&words, "");
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strstr(text, known[i].formula) && strstr(text, "init(Main.main())")) settings.property = known[i].property;
    free(text);
    strings_free(&words);
    VECTOR_FREE(content);
    return settings.property != PROPERTY_ANY ||
           error_set(error, "%s is none of SV-COMP's properties on assertions, exceptions and deadlock", property_file);
}

// The folders hold sources, or classes if those were compiled beforehand.
static bool prepare_task(Error *error) {
    static Compiled compiled;
    Strings folders = {0};
    VECTOR_PUSH(folders, request.target);
    VECTOR_EACH (folder, request.launch.arguments) VECTOR_PUSH(folders, *folder);
    request.launch.arguments.count = 0;
    request.launch.main_class = "Main";
    request.source_path = request.launch.class_path = text_join(&folders, ":");
    bool are_folders = true;
    VECTOR_EACH (folder, folders)
        are_folders = are_folders && (is_folder(*folder) || error_set(error, "%s is no folder", *folder));
    VECTOR_FREE(folders);
    if (!are_folders || !read_property(error)) return false;
    char *source = find_on_path(request.source_path, "Main.java");
    bool is_ready = !source || compile_source(source, &request.launch, NULL, request.source_path, &compiled, error);
    request.launch.source_path = request.source_path;
    if (source && is_ready) request.launch.source_file = format_text("%s", source);
    if (source) request.launch.class_path = compiled.classes;
    free(source);
    return is_ready;
}

static bool prepare(const Strings *jpf_words, Error *error) {
    if (settings.size >= 0 && settings.min_size > settings.size)
        return error_set(error, "--min-size %d is more than --size %d", settings.min_size, settings.size);
    if (settings.method && (request.target || property_file))
        return error_set(error, "--method takes the place of TARGET and its arguments");
    VECTOR_EACH (file, dictionary_files)
        if (!dictionary_read(*file, &settings.dictionary, error)) return false;
    if (property_file)
        return request.target ? prepare_task(error) : error_set(error, "--property needs the task's folders");
    if (settings.method) {
        const char *mark = strrchr(settings.method, '#');
        if (!mark || !mark[1] || mark == settings.method)
            return error_set(error, "--method needs Class#name, not '%s'", settings.method);
        static char *owner;
        request.target = owner = text_trimmed(settings.method, (size_t)(mark - settings.method));
    }
    request.is_owner = built_in_offers_fuzz = true;
    if (!target_prepare(&command_explore, jpf_words, error)) return false;
    if (request.launch.test && !*request.launch.test)
        return error_set(error, "%s is no program with a main method; name a class, or use --method Class#name",
                         request.target);
    return settings.method || fuzz_target_recognise(&settings, error);
}

static json_t *summary_json(const ExploreSummary *summary) {
    return json_pack("{so s{sI sI sI sI sI sI sI sI sf so sb}}", "input_space", json_text(summary->input_space),
                     "exploration", "runs", (json_int_t)summary->runs, "paths", (json_int_t)summary->paths, "mutations",
                     (json_int_t)summary->mutations, "open_branches", (json_int_t)summary->open_branches,
                     "branches_covered", (json_int_t)summary->branches_covered, "branches",
                     (json_int_t)summary->branches, "queries", (json_int_t)summary->queries, "undecided",
                     (json_int_t)summary->undecided, "solver_seconds", summary->solver_seconds, "forks", summary->forks,
                     "proved", proof_was_found());
}

static void print_next_input(const Finding *next) {
    printf("next input:");
    VECTOR_EACH (argument, next->arguments) {
        putchar(' ');
        print_plain(stdout, *argument);
    }
    printf(next->standard_input ? " < " : "");
    print_plain(stdout, next->standard_input ? next->standard_input : "");
    putchar('\n');
}

static void print_report(const Result *result, const ExploreSummary *summary) {
    static Report report;
    report = (Report){.launch = &request.launch, .stream = stdout};
    report.sources.path = request.source_path;
    report.sources.class_path = launch_search_path(&request.launch);
    if (settings.model) print_next_input(&summary->next_input);
    VECTOR_EACH (finding, result->findings) report_finding(&report, finding);
    size_t errors = result->findings.count;
    if (errors) printf("%zu error%s", errors, errors == 1 ? "" : "s");
    if (result->verdict == VERDICT_OK) printf("no errors for %s", summary->input_space);
    if (result->verdict == VERDICT_OK && proof_was_found()) printf(", by proof");
    print_assumptions(stdout, &request.launch, result);
    if (result->verdict == VERDICT_INCOMPLETE) printf("incomplete");
    if (result->reason) printf(": ");
    print_plain(stdout, result->reason ? result->reason : "");
    printf(" (%" PRIu64 " path%s, %" PRIu64, summary->paths, summary->paths == 1 ? "" : "s", summary->branches_covered);
    if (summary->branches >= summary->branches_covered) printf(" of %" PRIu64, summary->branches);
    printf(" branches covered, %.2f s, solver %.2f s)\n", result->statistics.seconds, summary->solver_seconds);
    static const char *const answers[] = {
        [VERDICT_OK] = "TRUE", [VERDICT_ERROR] = "FALSE", [VERDICT_INCOMPLETE] = "UNKNOWN"};
    // A bound on strings leaves the task's own question open.
    if (property_file) puts(result->verdict == VERDICT_OK && settings.size >= 0 ? "UNKNOWN" : answers[result->verdict]);
}

static int explore(void) {
    static ExploreSummary summary;
    Error error;
    Result result = {0};
    settings.out = request.check.out;
    settings.time_limit = request.check.time_limit;
    settings.memory_limit = request.check.memory_limit;
    settings.keep_going = request.check.keep_going;
    settings.workers = (unsigned)request.check.workers;
    settings.stack_size = property_file ? 0 : JAVA_STACK_SIZE;
    settings.source_path = request.source_path;
    if (!explore_program(&request.launch, &settings, &result, &summary, &error)) {
        result_free(&result);
        return refuse(&error);
    }
    print_report(&result, &summary);
    return conclude_silently("explore", &result, summary_json(&summary));
}

const Command command_explore = {
    .name = "explore",
    .summary = "solve for inputs that reach new paths",
    .examples =
        "  cupper explore --size 16 -cp parser.jar com.example.Main @@\n"
        "  cupper explore --stdin --size 8 --keep-going Reader.java\n"
        "  cupper explore -cp classes --allow java.lang.IllegalArgumentException --method com.example.Dates#parse\n"
        "  cupper explore -cp classes:gson.jar --seeds corpus --dict json.dict JsonFuzzer\n"
        "  cupper explore -cp 'classes:lib/*' com.example.DatesTest#roundTrip\n"
        "  cupper explore --property valid-assert.prp common task\n"
        "  Among the program's arguments, @@ is a symbolic file's name and @s a symbolic text.\n",
    .groups = OPTIONS_LAUNCH | OPTIONS_SEARCH | OPTIONS_JSON | OPTIONS_TRACES,
    .options = options,
    .prepare = prepare,
    .run = explore,
};
