// Sets up an exploration (the inputs, the machine and the seeds), and has a supervised child search.
#include "explore/explore.h"

#include "base/files.h"
#include "base/text.h"
#include "explore/branches.h"
#include "explore/coverage.h"
#include "explore/junit/suite.h"
#include "explore/method/method.h"
#include "explore/printing.h"
#include "explore/progress.h"
#include "explore/proving/proof.h"
#include "explore/search.h"
#include "explore/sinks/sinks.h"
#include "explore/sources.h"
#include "explore/stack_gauge.h"
#include "explore/targets/driver.h"
#include "explore/targets/survey.h"
#include "explore/verdict.h"
#include "runtime/assumptions.h"
#include "search/handover.h"
#include "solver/solver.h"

#include <dirent.h>
#include <errno.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SEED = 64 << 20, DEFAULT_TEXT_SIZE = 8 };

// A fuzz target's inputs may grow as far as libFuzzer lets them, but long ones are slow to follow with terms.
enum { FUZZ_SIZE = 4096, USUAL_FUZZ_SIZE = 64, FIRST_FUZZ_LENGTH = 32 };

static Survey survey;

// It travels like a finding, under a key that none has.
#define NEXT_INPUT_KEY UINT64_MAX

static bool list_files(const char *folder, Strings *files, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) return error_set(error, "cannot read the folder %s: %s", folder, strerror(errno));
    while (count--) {
        char *file = path_join(folder, entries[count]->d_name);
        if (entries[count]->d_name[0] != '.' && is_file(file))
            VECTOR_PUSH(*files, file);
        else
            free(file);
        free(entries[count]);
    }
    free(entries);
    return true;
}

static bool target_takes_bytes(const ExploreOptions *options) { return options->target.name && !options->method; }

static off_t longest_seed(const ExploreOptions *options, const Strings *seeds) {
    off_t longest = 0;
    VECTOR_EACH (seed, survey.seeds)
        if (target_takes_bytes(options) && (off_t)seed->count > longest) longest = (off_t)seed->count;
    VECTOR_EACH (file, *seeds) {
        struct stat status;
        if (!text_ends_with(*file, JSON_INPUT_SUFFIX) && stat(*file, &status) == 0 && status.st_size > longest)
            longest = status.st_size;
    }
    return longest;
}

static uint32_t choose_size(const Launch *launch, const ExploreOptions *options, const Strings *seeds) {
    if (options->size >= 0) return (uint32_t)options->size;
    off_t longest = longest_seed(options, seeds);
    if (options->target.name) longest = MAX(longest, options->method ? USUAL_FUZZ_SIZE : FUZZ_SIZE);
    bool has_stream = options->standard_input || strings_contain(&launch->arguments, "@@");
    if (!longest) longest = has_stream ? DEFAULT_SIZE : DEFAULT_TEXT_SIZE;
    if (longest < survey.least_size) longest = survey.least_size;
    if (longest < options->min_size) longest = options->min_size;
    return longest < LARGEST_SIZE ? (uint32_t)longest : LARGEST_SIZE;
}

bool explore_decode_seed(const char *file, const Bytes *content, Assignment *input, Error *error) {
    if (!findings.options->method || text_ends_with(file, JSON_INPUT_SUFFIX))
        return input_decode(file, content, input, error);
    method_decode_seed(content, input);
    return true;
}

static bool add_seeds(const Strings *files, Assignment *input, Error *error) {
    bool is_read = true;
    VECTOR_EACH (file, *files) {
        Bytes content = {0};
        is_read = is_read && file_read(*file, LARGEST_SEED, &content, error) &&
                  explore_decode_seed(*file, &content, input, error);
        if (is_read) branches_add_seed(input);
        VECTOR_FREE(content);
    }
    return is_read;
}

// The solver's values go over the first seed, or over the default input.
static bool add_model(const ExploreOptions *options, const Strings *seeds, Error *error) {
    Bytes content = {0};
    inputs_default(&path.input);
    bool is_read = (!seeds->count || (file_read(VECTOR_LAST(*seeds), LARGEST_SEED, &content, error) &&
                                      explore_decode_seed(VECTOR_LAST(*seeds), &content, &path.input, error))) &&
                   input_from_solver(options->model, &path.input, error);
    VECTOR_FREE(content);
    branches_add_seed(&path.input);
    return is_read;
}

// Only an unseeded target needs the zeros, but a crash on no input at all is too common to leave to the search.
static void add_target_seeds(bool has_others) {
    static uint8_t zeros[FIRST_FUZZ_LENGTH];
    if (!has_others && !survey.seeds.count) {
        input_of_bytes(&(Bytes){zeros, sizeof zeros}, &path.input);
        branches_add_seed(&path.input);
    }
    VECTOR_EACH (seed, survey.seeds) {
        input_of_bytes(seed, &path.input);
        branches_add_seed(&path.input);
    }
    input_of_bytes(&(Bytes){0}, &path.input);
    branches_add_seed(&path.input);
}

static bool queue_inputs(const ExploreOptions *options, const Strings *seeds, Error *error) {
    if (options->model) return add_model(options, seeds, error);
    Strings earlier = {0};
    char *corpus = path_join(options->out, "corpus");
    bool is_read = (!is_folder(corpus) || list_files(corpus, &earlier, error)) &&
                   add_seeds(&earlier, &path.input, error) && add_seeds(seeds, &path.input, error);
    inputs_default(&path.input);
    if (target_takes_bytes(options))
        add_target_seeds(seeds->count);
    else if (!seeds->count)
        branches_add_seed(&path.input);
    for (size_t i = survey.seeds.count; options->method && i-- > 0;) {
        target_decode_arguments(&survey.seeds.items[i], &path.input);
        branches_add_seed(&path.input);
    }
    strings_free(&earlier);
    free(corpus);
    return is_read;
}

// Without -Xmx, java takes a quarter of the computer's memory. The machine's own heap must be too small as well.
static uint64_t largest_heap(void) {
    uint64_t of_java = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 4;
    return vm.heap_asked ? vm.heap_asked : of_java > vm.heap_limit ? of_java : vm.heap_limit;
}

bool explore_open(const Launch *launch, const ExploreOptions *options, uint32_t size, Error *error) {
    static Launch guest;
    guest = *launch;
    findings.launch = launch;
    findings.options = options;
    inputs_open(&launch->arguments, options->standard_input, (uint32_t)options->min_size, size);
    if (options->target.name || !options->method) sources_name(&guest.arguments);
    if (options->target.name)
        target_use_driver(&options->target, options->method, &guest);
    else if (options->method)
        method_use_driver(&guest);
    if (!machine_open(&guest, PHASE_PRELUDE, error) || (options->method && !method_select(options->method, error)))
        return false;
    if (options->target.name) target_open(launch->main_class);
    machine_budget_heap(options->memory_limit);
    vm.output = machine_discard_output;
    shadow_tabulate_characters(machine_call);
    shadow_open();
    execution.seeks_hangs = options->property == PROPERTY_ANY;
    if (options->property == PROPERTY_ANY) vm.heap_of_java = shadow_largest_heap = largest_heap();
    if (options->stack_size) stack_gauge_open(options->stack_size);
    path_open();
    printing_open();
    if (options->property == PROPERTY_ANY) sinks_open(!options->model);
    sources_open(&guest, options->method || options->size >= 0 ? size : UNBOUNDED);
    if (options->trace || options->lcov) trace_instructions(options->trace);
    proof_open(&guest);
    execute_open();
    return true;
}

static char *describe_input_space(const ExploreOptions *options) {
    Strings parts = {0};
    Symbol lengths = inputs.min_size == inputs.size ? symbol_format("%u", inputs.size)
                     : inputs.min_size              ? symbol_format("%u to %u", inputs.min_size, inputs.size)
                                                    : symbol_format("at most %u", inputs.size);
    VECTOR_EACH (source, inputs.sources) {
        if (source->kind == SOURCE_ARGUMENT)
            VECTOR_PUSH(parts, format_text("an argument of at most %u characters", inputs.size));
        else if (options->target.name)
            VECTOR_PUSH(parts, format_text("%s bytes", lengths));
        else
            VECTOR_PUSH(parts,
                        format_text(source->kind == SOURCE_FILE ? "a file of %s bytes" : "%s bytes of standard input",
                                    lengths));
    }
    if (options->method)
        VECTOR_PUSH(parts, method_input_space());
    else if (bulletin->has_draws)
        VECTOR_PUSH(parts,
                    format_text(options->size < 0 ? "Verifier's values" : "Verifier's values, strings at most %u long",
                                inputs.size));
    if (survey.is_constrained) VECTOR_PUSH(parts, format_text("only values that Jazzer's annotations allow"));
    char *text = parts.count ? text_join(&parts, "; ") : format_text("no symbolic input");
    if (options->target.name) {
        char *whole = format_text("%s on %s", options->target.name, text);
        free(text);
        text = whole;
    }
    strings_free(&parts);
    return text;
}

static bool write_model_input(Error *error) {
    Finding next = {0};
    bool is_written =
        findings_write_input(findings.options->out, "next", &next, error) && corpus_add(&path.input, error);
    handover_whole(NEXT_INPUT_KEY, &next);
    finding_free(&next);
    return is_written;
}

static bool run_search(Error *error) {
    const ExploreOptions *options = findings.options;
    return search_run(options->model != NULL, error) && (!options->model || write_model_input(error)) &&
           (!options->lcov || coverage_write_lcov(options->lcov, options->source_path, error));
}

static void stop_at_memory_limit(void) { limits_note(LIMIT_MEMORY); }

static bool has_unsaved_results(void) {
    return bulletin->failures_in_hand || bulletin->is_over || findings.options->lcov;
}

static bool supervise_search(Result *result, ExploreSummary *summary, Error *error) {
    const ExploreOptions *options = findings.options;
    bulletin_open();
    explorers_open();
    handover_open();
    assumptions_open();
    Outcome outcome = supervise(&(Work){.run = run_search,
                                        .at_memory_limit = stop_at_memory_limit,
                                        .has_unsaved_results = has_unsaved_results,
                                        .show_progress = options->trace ? NULL : verdict_show_progress});
    explorers_kill();
    if (outcome.is_refused) return error_set(error, "%s", outcome.refusal.text);
    if (options->lcov && !outcome.has_finished)
        (void)fprintf(stderr, "cupper: warning: no coverage was written: %s\n", outcome.cause.text);
    verdict_give(&outcome, result, summary);
    if (options->method && !proof_was_found()) method_check_verdict(result);
    if (options->target.name) target_check_verdict(result);
    handover_take(NEXT_INPUT_KEY, "", &summary->next_input);
    summary->input_space = describe_input_space(options);
    return true;
}

static bool write_tests(const ExploreOptions *options, Error *error) {
    Strings files = {0};
    char *corpus = path_join(options->out, "corpus");
    bool is_written = (!is_folder(corpus) || list_files(corpus, &files, error)) &&
                      (!options->seeds || list_files(options->seeds, &files, error)) && suite_write(&files, error);
    strings_free(&files);
    free(corpus);
    return is_written;
}

static bool search_program(const Launch *launch, const ExploreOptions *options, Result *result, ExploreSummary *summary,
                           Error *error) {
    Strings *seeds = &survey.seed_files;
    bool is_ready = (!options->seeds || list_files(options->seeds, seeds, error)) &&
                    folder_create(options->out, error) && (!options->smt || folder_create(options->smt, error)) &&
                    solver_open(error) && explore_open(launch, options, choose_size(launch, options, seeds), error) &&
                    (!options->tests || suite_open(options->tests, error)) && queue_inputs(options, seeds, error);
    if (target_takes_bytes(options) && options->size < 0)
        inputs.usual_size = (uint32_t)MIN(MAX(longest_seed(options, seeds), USUAL_FUZZ_SIZE), inputs.size);
    survey_free_seeds(&survey);
    return is_ready && supervise_search(result, summary, error) && (!options->tests || write_tests(options, error));
}

bool explore_program(const Launch *launch, const ExploreOptions *options, Result *result, ExploreSummary *summary,
                     Error *error) {
    static Launch with_file;
    static ExploreOptions completed;
    limits_start(options->time_limit, options->memory_limit, 0);
    if (!options->wanted_target) return search_program(launch, options, result, summary, error);
    completed = *options;
    if (!survey_target(launch, &completed, &survey, error)) return false;
    if (survey.obstacle) {
        *result = (Result){.verdict = VERDICT_INCOMPLETE, .reason = format_text("%s", survey.obstacle)};
        *summary = (ExploreSummary){.forks = json_array(), .input_space = format_text("no symbolic input")};
        return true;
    }
    with_file = *launch;
    with_file.arguments = (Strings){0};
    VECTOR_EACH (argument, launch->arguments) VECTOR_PUSH(with_file.arguments, *argument);
    if (target_takes_bytes(&completed)) VECTOR_PUSH(with_file.arguments, "@@");
    return search_program(&with_file, &completed, result, summary, error);
}
