// Turns a result into the reports that were asked for, and an exit code.
#include "base/spared.h"
#include "cli/command.h"
#include "machine/module_flags.h"
#include "report/json.h"
#include "report/report.h"

#include <unistd.h>

static Report report;
static char *report_text; // what goes to JPF's report file, which the program may yet turn out to read
static size_t report_size;

int refuse(const Error *error) {
    (void)fflush(stdout);
    (void)fputs("cupper: ", stderr);
    print_plain(stderr, error->text);
    (void)fputc('\n', stderr);
    return EXIT_BAD_INPUT;
}

bool wants_colour(void) {
    const char *forbidden = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(forbidden && *forbidden) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void prepare_report(void) {
    if (report.launch) return;
    report = (Report){.launch = &request.launch, .stream = stdout, .colour = wants_colour()};
    report.sources.path = request.source_path;
    report.sources.class_path = launch_search_path(&request.launch);
}

bool begin_report(Error *error) {
    prepare_report();
    if (request.layout != LAYOUT_JPF) return true;
    const char *file = request_report_file();
    if (file && !output_can_be_written(file, error)) return false;
    if (file) report.stream = open_memstream(&report_text, &report_size);
    if (!report.stream) fatal_out_of_memory("the report");
    report_jpf_begin(&report);
    (void)fflush(report.stream); // a failure stays in the stream, and is said at the end
    return true;
}

static int write_files(const char *command, const Result *result, json_t *extra) {
    static const int exit_codes[] = {
        [VERDICT_OK] = EXIT_OK, [VERDICT_ERROR] = EXIT_FOUND_ERROR, [VERDICT_INCOMPLETE] = EXIT_INCOMPLETE};
    int exit_code = exit_codes[result->verdict];
    Error error;
    prepare_report();
    if (request.json) {
        json_t *json = result_json(command, &request.launch, result);
        if (extra) json_object_update(json, extra);
        if (!json_save(json, request.json, &error)) exit_code = refuse(&error);
        json_decref(json);
    }
    json_decref(extra);
    if (request.html && !report_html(&report, result, request.html, &error)) exit_code = refuse(&error);
    return exit_code;
}

int conclude_silently(const char *command, Result *result, json_t *extra) {
    int exit_code = write_files(command, result, extra);
    result_free(result);
    return exit_code;
}

int conclude(const char *command, Result *result, json_t *extra) {
    int exit_code = write_files(command, result, extra);
    (request.layout == LAYOUT_JPF ? report_jpf_end : report_short)(&report, result);
    result_free(result);
    if (report.stream == stdout) return exit_code;
    if (fclose(report.stream) != 0) fatal_out_of_memory("the report");
    Error error;
    return file_write_output(request_report_file(), report_text, report_size, &error) ? exit_code : refuse(&error);
}
