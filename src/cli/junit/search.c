#include "cli/junit/search.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/process.h"
#include "base/seconds.h"
#include "check/one_path.h"
#include "cli/command.h"
#include "cli/junit/interrupt.h"
#include "cli/junit/servers.h"
#include "jdk/junit.h"
#include "machine/module_flags.h"
#include "report/json.h"
#include "report/report.h"
#include "search/limits.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static int result_file = -1;

static int open_scratch(void) {
    int file = memfd_create("cupper-test", MFD_CLOEXEC);
    if (file < 0 || fcntl(file, F_SETFL, O_APPEND) < 0) fatal_out_of_memory("a file for the tests' results");
    return file;
}

// The servers inherit the files, so all searches use the same.
static void prepare_to_fork(void) {
    if (result_file < 0) result_file = open_scratch(), junit_notes_file = open_scratch();
    (void)fflush(stdout); // a failure stays in the stream, and is said at the end
}

static Bytes take_scratch(int file) {
    size_t size = (size_t)lseek(file, 0, SEEK_END);
    Bytes content = {allocate(size + 1), size, size + 1};
    if (pread(file, content.items, size, 0) != (ssize_t)size || ftruncate(file, 0))
        fatal("cannot read back the tests' results");
    return content;
}

static const char *cause_name(Cause cause) {
    return cause == CAUSE_LIMIT ? "limit" : cause == CAUSE_UNSUPPORTED ? "unsupported" : "other";
}

static json_t *describe(const Launch *launch, const Result *result) {
    char *text = NULL;
    size_t size = 0;
    Report report = {.launch = launch, .stream = open_memstream(&text, &size), .colour = wants_colour()};
    if (!report.stream) fatal_out_of_memory("the report");
    report.sources.path = request.source_path;
    report.sources.class_path = launch_search_path(launch);
    VECTOR_EACH (finding, result->findings) report_finding(&report, finding);
    report_branching(&report, result);
    if (fclose(report.stream) != 0) fatal_out_of_memory("the report");
    json_t *json = result_json("check", launch, result);
    json_object_set_new(json, "assumption_bits", json_integer(result->assumptions));
    json_object_set_new(json, "cause", json_string(cause_name(result->cause)));
    json_object_set_new(json, "report", json_text(text));
    Error error;
    if (request.html && result->findings.count && !report_html(&report, result, request.html, &error))
        json_object_set_new(json, "refused", json_text(error.text));
    free(text);
    return json;
}

static _Noreturn void search_here(const TestOrder *order, bool is_open) {
    CheckOptions options = request.check;
    options.out = order->out;
    options.time_limit = order_time_limit(order);
    if (!order->wants_html) request.html = NULL;
    if (is_open) limits_start(options.time_limit, options.memory_limit, options.neighbours);
    Result result = {0};
    Error error;
    json_t *json = (is_open ? check_opened : check_program)(order->launch, &options, &result, &error)
                       ? describe(order->launch, &result)
                       : json_pack("{so}", "refused", json_text(error.text));
    // In one piece, as jansson would write each token by itself.
    char *text = json_dumps(json, JSON_COMPACT);
    bool sent = text && dprintf(result_file, "%s", text) >= 0;
    _exit(fflush(stdout) == 0 && sent ? 0 : EXIT_INCOMPLETE);
}

static const char *next_text(const char **at, const char *end) {
    const char *text = *at;
    if (text < end) *at += strlen(text) + 1;
    return text < end ? text : "";
}

// Each worker of a search writes its own copy of a note.
static void read_notes(TestSearch *search) {
    const char *at = (const char *)search->note_texts.items, *end = at + search->note_texts.count;
    Map seen = {0};
    while (at < end) {
        TestNote note = {.kind = next_text(&at, end)};
        note.owner = next_text(&at, end);
        note.id = next_text(&at, end);
        note.text = next_text(&at, end);
        if (!(*map_slot(&seen, hash_bytes(note.kind, (size_t)(at - note.kind)) | 1))++)
            VECTOR_PUSH(search->notes, note);
    }
    map_free(&seen);
}

TestSearch test_search_run(const Launch *launch, const char *out, double time_limit) {
    prepare_to_fork();
    TestOrder order = {launch, out, time_limit ? monotonic_seconds() + time_limit : 0, request.html != NULL};
    int status = servers_search(&order, search_here);
    TestSearch search = {.note_texts = take_scratch(junit_notes_file)};
    read_notes(&search);
    Bytes text = take_scratch(result_file);
    search.result = status == 0 ? json_loadb((const char *)text.items, text.count, JSON_ALLOW_NUL, NULL) : NULL;
    VECTOR_FREE(text);
    if (search.result) return search;
    char *reason = interrupt_has_come()  ? format_text("its search was interrupted")
                   : WIFSIGNALED(status) ? format_text("its search was ended by signal %d", WTERMSIG(status))
                                         : format_text("its search ended with exit code %d", WEXITSTATUS(status));
    search.result = json_pack("{ss ss}", "verdict", "incomplete", "reason", reason);
    free(reason);
    return search;
}

void test_searches_end(void) { servers_end(); }

TestSearch test_listing_run(const Launch *launch, double time_limit) {
    CheckOptions options = request.check;
    options.time_limit = time_limit;
    prepare_to_fork();
    pid_t child = fork_dependent();
    if (child == 0) _exit(check_one_path(launch, &options, &junit_choices_made) ? 0 : EXIT_INCOMPLETE);
    int status = interrupt_await(child);
    TestSearch listing = {.note_texts = take_scratch(junit_notes_file)};
    if (status == 0) read_notes(&listing);
    return listing;
}

void test_search_free(TestSearch *search) {
    VECTOR_FREE(search->notes);
    VECTOR_FREE(search->note_texts);
    json_decref(search->result);
}

const TestNote *test_search_note(const TestSearch *search, const char *kind) {
    VECTOR_EACH (note, search->notes)
        if (strcmp(note->kind, kind) == 0) return note;
    return NULL;
}
