// Lists the tests, searches each on its own, and sums up.
#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/seconds.h"
#include "cli/command.h"
#include "cli/junit/interrupt.h"
#include "cli/junit/junit.h"
#include "cli/junit/search.h"
#include "cli/junit/xml.h"
#include "report/json.h"
#include "report/report.h"

#include <ctype.h>
#include <math.h>

enum { LONGEST_FOLDER_NAME = 100 };

static struct {
    json_t *tests;
    double start;
    Map known;            // the hashes of the notes that have been, or will be, followed
    size_t waiting;       // searches that are known, and come after the present one
    uint32_t assumptions; // of the tests that are ok
    Error refusal;        // why the input is bad, if it is
} session;

static double seconds_left(void) { return request.check.time_limit - (monotonic_seconds() - session.start); }

static json_int_t statistic(const json_t *test, const char *key) {
    return json_integer_value(json_object_get(json_object_get(test, "statistics"), key));
}

static void print_line(const json_t *test) {
    const char *verdict = text_in(test, "verdict");
    printf("%-11s ", strcmp(verdict, "error") == 0 ? "FAILED" : verdict);
    print_plain(stdout, text_in(test, "name"));
    if (*text_in(test, "reason")) printf(": ");
    print_plain(stdout, text_in(test, "reason"));
    json_int_t states = statistic(test, "states");
    double seconds = json_number_value(json_object_get(json_object_get(test, "statistics"), "seconds"));
    if (json_object_get(test, "statistics") && strcmp(verdict, "skipped") != 0)
        printf(" (%lld state%s, %.2f s)", (long long)states, states == 1 ? "" : "s", seconds);
    printf("\n%s", text_in(test, "report"));
}

// `result` may be NULL. A `verdict` replaces its own.
static void record(const char *name, json_t *result, const char *verdict, const char *reason) {
    static const char *const kept[] = {"verdict",    "reason",    "assumptions", "errors",
                                       "statistics", "branching", "report"};
    json_t *test = json_pack("{so}", "name", json_text(name));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (json_object_get(result, kept[i])) json_object_set(test, kept[i], json_object_get(result, kept[i]));
    if (verdict) json_object_set_new(test, "verdict", json_string(verdict));
    if (verdict) json_object_set_new(test, "reason", json_text(reason));
    if (strcmp(text_in(test, "verdict"), "ok") == 0)
        session.assumptions |= (uint32_t)json_integer_value(json_object_get(result, "assumption_bits"));
    else
        json_object_del(test, "assumptions");
    if (json_array_size(json_object_get(test, "errors"))) request.html = NULL; // it shows the first test that failed
    print_line(test);
    json_array_append_new(session.tests, test);
}

static bool is_refused(const TestSearch *search) {
    const char *reason = text_in(search->result, "refused");
    return *reason && !error_set(&session.refusal, "%s", reason);
}

static bool is_clean(const TestSearch *search) { return strcmp(text_in(search->result, "verdict"), "ok") == 0; }

static char *folder_for(const char *name) {
    char *leaf = format_text("%zu-%.*s", json_array_size(session.tests) + 1, LONGEST_FOLDER_NAME, name);
    for (char *at = leaf; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '-') *at = '.';
    char *folder = path_join(request.check.out, leaf);
    free(leaf);
    return folder;
}

// A hard test must leave each of those after it a short turn, or at least as long a one as its own.
static double time_for_search(void) {
    static const double short_turn = 1;
    if (!request.check.time_limit) return 0;
    double left = seconds_left(), waiting = (double)session.waiting;
    return fmax(left / (waiting + 1), (left - waiting * short_turn) / 2);
}

static TestSearch search_test(const TestNote *test) {
    Launch launch = request.launch;
    char *selection = format_text(">%s", test->id), *folder = folder_for(test->text);
    launch.main_class = test->owner;
    launch.arguments = (Strings){0};
    launch.test = selection;
    TestSearch search = test_search_run(&launch, folder, time_for_search());
    free(selection);
    free(folder);
    return search;
}

static bool is_too_late(const char *name) {
    static const double shortest_search = 0.001;
    const char *reason = NULL;
    if (request.check.time_limit && seconds_left() <= shortest_search)
        reason = "the time limit was reached before its search began";
    if (interrupt_has_come()) reason = "the run was interrupted before its search began";
    if (reason) record(name, NULL, "incomplete", reason);
    return reason;
}

static void judge(const char *name, const TestSearch *search) {
    const TestNote *skipped = test_search_note(search, "skipped");
    if (!is_clean(search) || test_search_note(search, "passed"))
        record(name, search->result, NULL, NULL);
    else if (skipped)
        record(name, search->result, "skipped", skipped->text);
    else if (test_search_note(search, "started"))
        record(name, search->result, "incomplete", "the test reaches its end on no path");
    else
        record(name, search->result, "incomplete", "its framework did not start the test");
}

static bool is_kind(const TestNote *note, const char *kind) { return strcmp(note->kind, kind) == 0; }

static void follow_notes(const TestSearch *search);

// How many members a family has shows only when one fails to start.
static void check_family(const TestNote *family) {
    bool goes_on = true;
    session.waiting++;
    for (unsigned number = 1; goes_on && !*session.refusal.text && !is_too_late(family->text); number++) {
        char *id = format_text("%s/%u", family->id, number);
        TestSearch search = search_test(&(TestNote){.owner = family->owner, .id = id, .text = family->text});
        const TestNote *started = test_search_note(&search, "started"),
                       *expanded = test_search_note(&search, "expanded");
        goes_on = !is_refused(&search) && (started || expanded);
        bool is_unremarkable = is_clean(&search) && !test_search_note(&search, "skipped");
        if (expanded && is_clean(&search))
            check_family(expanded);
        else if (is_unremarkable && !started && number == 1 && is_kind(family, "family"))
            record(family->text, NULL, "skipped", "it makes no test");
        else if (!*session.refusal.text && (!is_unremarkable || (started && !test_search_note(&search, "listed"))))
            judge(started ? started->text : family->text, &search);
        follow_notes(&search);
        test_search_free(&search);
        free(id);
    }
    session.waiting--;
}

// If paths differ in which test has this place, the last is the one with the error.
static const char *name_in_search(const TestNote *test, const TestSearch *search) {
    const char *name = NULL;
    VECTOR_EACH (note, search->notes)
        if (is_kind(note, "named") && (!name || !is_clean(search))) name = note->text;
    return name ? name : test->text;
}

static void check_test(const TestNote *test) {
    if (is_too_late(test->text)) return;
    TestSearch search = search_test(test);
    if (!is_refused(&search)) judge(name_in_search(test, &search), &search);
    follow_notes(&search);
    test_search_free(&search);
}

// On every path, for a list that one path does not give.
static void search_for_tests(const char *owner) {
    Launch launch = request.launch;
    char *selection = format_text("?%s", launch.test);
    const char *name = owner ? owner : "(listing the tests)";
    launch.test = selection;
    if (owner) launch.main_class = owner, launch.arguments = (Strings){0};
    if (!is_too_late(name)) {
        TestSearch listing = test_search_run(&launch, request.check.out, time_for_search());
        if (!is_refused(&listing) && !is_clean(&listing))
            record(name, listing.result, NULL, NULL);
        else if (!*session.refusal.text && !test_search_note(&listing, "listed"))
            record(name, NULL, "incomplete", "the program ends before its tests are listed");
        follow_notes(&listing);
        test_search_free(&listing);
    }
    free(selection);
}

static bool is_family(const TestNote *note) { return is_kind(note, "family") || is_kind(note, "rest"); }
static bool is_searched(const TestNote *note) { return is_kind(note, "test") || is_family(note); }

// The search of any test of a class shows the others that it has on some path.
static bool asks_for_work(const TestSearch *search, const TestNote *note) {
    bool follows_test = note > search->notes.items && is_searched(note - 1) && strcmp(note[-1].owner, note->owner) == 0;
    if (is_kind(note, "varies")) return !follows_test;
    return is_searched(note) || is_kind(note, "unsearched") || is_kind(note, "disabled");
}

static bool takes_time(const TestNote *note) { return is_searched(note) || is_kind(note, "varies"); }

static bool is_new(const TestNote *note) {
    uint64_t key = hash_pair(hash_text(note->owner), hash_text(is_searched(note) ? note->id : note->text));
    return !(*map_slot(&session.known, key | 1))++;
}

static void follow_notes(const TestSearch *search) {
    VECTOR(TestNote) fresh = {0};
    VECTOR_EACH (note, search->notes)
        if (asks_for_work(search, note) && is_new(note)) VECTOR_PUSH(fresh, *note);
    VECTOR_EACH (note, fresh) session.waiting += takes_time(note);
    VECTOR_EACH (note, fresh) {
        session.waiting -= takes_time(note);
        if (*session.refusal.text) break;
        if (is_kind(note, "test")) check_test(note);
        if (is_family(note)) check_family(note);
        if (is_kind(note, "varies")) search_for_tests(note->owner);
        if (is_kind(note, "disabled")) record(note->text, NULL, "skipped", "disabled");
        if (is_kind(note, "unsearched")) record(note->owner, NULL, "incomplete", note->text);
    }
    VECTOR_FREE(fresh);
}

static void check_all(void) {
    Launch launch = request.launch;
    char *selection = format_text("?%s", launch.test);
    launch.test = selection;
    TestSearch listing = test_listing_run(&launch, request.check.time_limit);
    if (test_search_note(&listing, "listed"))
        follow_notes(&listing);
    else
        search_for_tests(NULL); // which also reports what went wrong
    test_searches_end();
    if (!*session.refusal.text && !json_array_size(session.tests)) {
        error_set(&session.refusal,
                  *request.launch.test ? "%s matches no JUnit test" : "%s has no main method and no JUnit test",
                  request.target);
    }
    test_search_free(&listing);
    free(selection);
}

static Result sum_up(json_t *errors) {
    Result result = {.statistics.seconds = monotonic_seconds() - session.start, .assumptions = session.assumptions};
    Statistics *sum = &result.statistics;
    for (size_t i = 0; i < json_array_size(session.tests); i++) {
        json_t *test = json_array_get(session.tests, i), *own = json_object_get(test, "errors");
        for (size_t j = 0; j < json_array_size(own); j++)
            json_object_set(json_array_get(own, j), "test", json_object_get(test, "name"));
        if (own) json_array_extend(errors, own);
        if (!result.reason && strcmp(text_in(test, "verdict"), "incomplete") == 0)
            result.reason = format_text("%s: %s", text_in(test, "name"), text_in(test, "reason"));
        sum->states += (uint64_t)statistic(test, "states");
        sum->transitions += (uint64_t)statistic(test, "transitions");
        sum->instructions += (uint64_t)statistic(test, "instructions");
        sum->end_states += (uint64_t)statistic(test, "end_states");
        if ((uint64_t)statistic(test, "max_depth") > sum->max_depth)
            sum->max_depth = (uint64_t)statistic(test, "max_depth");
        if ((uint64_t)statistic(test, "peak_bytes") > sum->peak_bytes)
            sum->peak_bytes = (uint64_t)statistic(test, "peak_bytes");
        json_object_del(test, "errors");
        json_object_del(test, "report");
    }
    result.verdict = json_array_size(errors) ? VERDICT_ERROR : result.reason ? VERDICT_INCOMPLETE : VERDICT_OK;
    return result;
}

int junit_check(const char *xml) {
    session.tests = json_array();
    session.start = monotonic_seconds();
    interrupt_catch();
    check_all();
    if (*session.refusal.text) return refuse(&session.refusal);
    bool has_xml = !xml || junit_xml_write(session.tests, xml, &session.refusal);
    json_t *errors = json_array();
    Result result = sum_up(errors);
    printf("%zu ok, %zu failed, %zu incomplete, %zu skipped", count_verdicts(session.tests, "ok"),
           count_verdicts(session.tests, "error"), count_verdicts(session.tests, "incomplete"),
           count_verdicts(session.tests, "skipped"));
    print_assumptions(stdout, &request.launch, &result);
    printf(" (%.2f s; --timeouts %s)\n", result.statistics.seconds,
           request.launch.timeouts == TIMEOUTS_LAST ? "last" : "any");
    int exit_code = conclude_silently("check", &result, json_pack("{so so}", "errors", errors, "tests", session.tests));
    return has_xml ? exit_code : refuse(&session.refusal);
}
