#include "cli/junit/search.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/process.h"
#include "check/one_path.h"
#include "cli/command.h"
#include "cli/junit/interrupt.h"
#include "cli/junit/servers.h"
#include "jdk/junit.h"
#include "machine/module_flags.h"
#include "report/json.h"
#include "report/page.h"
#include "search/supervisor.h"

#include <sys/wait.h>
#include <unistd.h>

static int result_file = -1;

static Bytes take_scratch(int file) {
    Bytes content = {0};
    scratch_read(file, &content);
    if (ftruncate(file, 0)) fatal("cannot empty a file in memory");
    return content;
}

static const char *cause_name(Cause cause) {
    return cause == CAUSE_LIMIT ? "limit" : cause == CAUSE_UNSUPPORTED ? "unsupported" : "other";
}

static json_t *describe(const TestOrder *order, const Launch *launch, const Result *result) {
    char *text = NULL;
    size_t size = 0;
    Report report = {.launch = launch, .stream = open_memstream(&text, &size), .colour = wants_colour()};
    if (!report.stream) fatal_out_of_memory("the report");
    report.sources.path = request.tests.targets.items[order->target].source_path;
    report.sources.class_path = launch_search_path(launch);
    VECTOR_EACH (finding, result->findings) report_finding(&report, finding);
    report_branching(&report, result);
    if (fclose(report.stream) != 0) fatal_out_of_memory("the report");
    json_t *json = result_json("check", launch, result);
    bool wants_time = result->reason && limits_met() == LIMIT_TURN;
    bool wants_memory = result->reason && limits_memory_was_full() && !order->allowance.is_alone;
    json_object_update_new(json, json_pack("{sI ss so sb sb}", "assumption_bits", (json_int_t)result->assumptions,
                                           "cause", cause_name(result->cause), "report", json_text(text), "wants_time",
                                           wants_time, "wants_memory", wants_memory));
    if (request.html && result->findings.count) json_object_set_new(json, "page", page_part(&report, result));
    free(text);
    return json;
}

static _Noreturn void search_here(const TestOrder *order, bool is_open) {
    const CheckOptions *whole = &request.tests.targets.items[order->target].check;
    Launch launch = order_launch(order);
    CheckOptions options = *whole;
    options.out = order->out;
    options.workers = order->allowance.workers;
    options.time_limit = order_time_limit(order);
    limits_start(options.time_limit, order->allowance.memory, 0);
    limits_set_turn(order->allowance.turn);
    if (!order->allowance.is_alone) supervisor_hide_progress();
    Result result = {0};
    Error error;
    // The guest's heap is the same however many tests share the memory, so that the verdict is too.
    bool is_searched =
        (is_open || check_open(&launch, whole, &error)) && check_opened(&launch, &options, &result, &error);
    json_t *json =
        is_searched ? describe(order, &launch, &result) : json_pack("{so}", "refused", json_text(error.text));
    // In one piece, as jansson would write each token by itself.
    char *text = json_dumps(json, JSON_COMPACT);
    bool sent = text && dprintf(result_file, "%s", text) >= 0;
    _exit(fflush(stdout) == 0 && sent ? 0 : EXIT_INCOMPLETE);
}

static json_t *failure_of(const TestOrder *order, int status) {
    bool is_slow = status == W_EXITCODE(EXIT_SLOW_START, 0);
    char *reason = is_slow               ? format_text("the time ran out while the test was being set up")
                   : WIFSIGNALED(status) ? format_text("its search was ended by signal %d", WTERMSIG(status))
                                         : format_text("its search ended with exit code %d", WEXITSTATUS(status));
    json_t *json =
        json_pack("{ss ss ss sb}", "verdict", "incomplete", "reason", reason, "cause",
                  cause_name(is_slow ? CAUSE_LIMIT : CAUSE_OTHER), "wants_time", is_slow && order->allowance.turn);
    free(reason);
    return json;
}

void test_search_run(const TestOrder *order, Bytes *reply) {
    // The servers inherit the files, so all searches of this process use the same.
    if (result_file < 0) result_file = scratch_open("cupper-result"), junit_notes_file = scratch_open("cupper-notes");
    int status = servers_search(order, search_here);
    Bytes notes = take_scratch(junit_notes_file), result = take_scratch(result_file);
    pack_part(reply, packed_of(&notes));
    if (status) {
        json_t *failure = failure_of(order, status);
        char *text = json_dumps(failure, JSON_COMPACT);
        if (!text) fatal_out_of_memory("the tests' results");
        pack_part(reply, (Packed){(const uint8_t *)text, strlen(text)});
        free(text);
        json_decref(failure);
    } else {
        pack_part(reply, packed_of(&result));
    }
    VECTOR_FREE(notes);
    VECTOR_FREE(result);
}

static const char *next_text(const char **at, const char *end) {
    const char *text = *at;
    if (text < end) *at += strlen(text) + 1;
    return text < end ? text : "";
}

// Each worker of a search writes its own copy of a note.
static void read_notes(TestSearch *search, Packed texts) {
    if (!texts.size) return;
    bytes_append(&search->note_texts, texts.at, texts.size);
    VECTOR_PUSH(search->note_texts, 0);
    const char *at = (const char *)search->note_texts.items, *end = at + texts.size;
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

TestSearch test_search_unpack(Packed reply) {
    TestSearch search = {0};
    Packed notes, result;
    if (unpack_part(&reply, &notes) && unpack_part(&reply, &result)) {
        read_notes(&search, notes);
        search.result = json_loadb((const char *)result.at, result.size, JSON_ALLOW_NUL, NULL);
    }
    if (!search.result)
        search.result = json_pack("{ss ss}", "verdict", "incomplete", "reason", "the process of its search was lost");
    return search;
}

TestSearch test_listing_run(const Launch *launch, double time_limit) {
    CheckOptions options = request.check;
    options.time_limit = time_limit;
    junit_notes_file = scratch_open("cupper-notes");
    (void)fflush(stdout); // a failure stays in the stream, and is said at the end
    pid_t child = fork_dependent();
    if (child == 0) _exit(check_one_path(launch, &options, &junit_choices_made) ? 0 : EXIT_INCOMPLETE);
    int status = interrupt_await(child);
    TestSearch listing = {0};
    Bytes notes = take_scratch(junit_notes_file);
    if (status == 0) read_notes(&listing, packed_of(&notes));
    VECTOR_FREE(notes);
    close(junit_notes_file);
    junit_notes_file = -1;
    return listing;
}

void test_search_free(TestSearch *search) {
    VECTOR_FREE(search->notes);
    VECTOR_FREE(search->note_texts);
    json_decref(search->result);
    search->result = NULL;
}

const TestNote *test_search_note(const TestSearch *search, const char *kind) {
    VECTOR_EACH (note, search->notes)
        if (note_is(note, kind)) return note;
    return NULL;
}
