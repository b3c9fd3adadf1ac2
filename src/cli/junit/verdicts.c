#include "cli/junit/verdicts.h"

#include "base/seconds.h"
#include "cli/command.h"
#include "cli/junit/xml.h"
#include "report/json.h"
#include "report/page.h"

#include <math.h>

static struct {
    json_t *tests;
    double start;
    uint32_t assumptions; // of the tests that are ok
} session;

Error verdicts_refusal;

void verdicts_begin(void) {
    session.tests = json_array();
    session.start = monotonic_seconds();
}

size_t verdicts_count(void) { return json_array_size(session.tests); }

double verdicts_seconds_left(void) {
    return request.check.time_limit ? request.check.time_limit - (monotonic_seconds() - session.start) : INFINITY;
}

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

json_t *verdict_entry(const char *name, json_t *result, const char *verdict, const char *reason) {
    static const char *const kept[] = {"verdict",    "reason",    "assumptions",     "errors",
                                       "statistics", "branching", "report",          "outcomes",
                                       "declared",   "page",      "assumption_bits", "passed_once"};
    json_t *test = json_pack("{so}", "name", json_text(name));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (json_object_get(result, kept[i])) json_object_set(test, kept[i], json_object_get(result, kept[i]));
    if (verdict) json_object_set_new(test, "verdict", json_string(verdict));
    if (verdict) json_object_set_new(test, "reason", json_text(reason));
    if (strcmp(text_in(test, "verdict"), "incomplete") == 0) {
        const char *cause = verdict ? "" : text_in(result, "cause");
        json_object_set_new(test, "cause", json_string(*cause ? cause : "other"));
    }
    return test;
}

void verdicts_record(json_t *entry) {
    if (strcmp(text_in(entry, "verdict"), "ok") == 0)
        session.assumptions |= (uint32_t)json_integer_value(json_object_get(entry, "assumption_bits"));
    else
        json_object_del(entry, "assumptions");
    json_object_del(entry, "assumption_bits");
    print_line(entry);
    json_array_append_new(session.tests, entry);
}

void verdicts_announce(const json_t *entry) {
    (void)fflush(stdout);
    (void)fputs("cupper: ", stderr);
    print_plain(stderr, text_in(entry, "name"));
    (void)fputs(" has failed. Its report follows once the tests before it end, or at Ctrl-C.\n", stderr);
}

bool verdicts_is_refused(const TestSearch *search) {
    const char *reason = text_in(search->result, "refused");
    return *reason && !error_set(&verdicts_refusal, "%s", reason);
}

// Moves that list of each test to the whole result, where each item names its test. There is none if no test has one.
static void gather(json_t *whole, const char *key) {
    for (size_t i = 0; i < json_array_size(session.tests); i++) {
        json_t *test = json_array_get(session.tests, i), *own = json_object_get(test, key);
        if (!own) continue;
        for (size_t j = 0; j < json_array_size(own); j++)
            json_object_set(json_array_get(own, j), "test", json_object_get(test, "name"));
        if (!json_object_get(whole, key)) json_object_set_new(whole, key, json_array());
        json_array_extend(json_object_get(whole, key), own);
        json_object_del(test, key);
    }
}

static Result sum_up(const json_t *errors) {
    Result result = {.statistics.seconds = monotonic_seconds() - session.start, .assumptions = session.assumptions};
    Statistics *sum = &result.statistics;
    const json_t *culprit = NULL;
    for (size_t i = 0; i < json_array_size(session.tests); i++) {
        json_t *test = json_array_get(session.tests, i);
        bool is_incomplete = strcmp(text_in(test, "verdict"), "incomplete") == 0;
        if (is_incomplete && (!culprit || (is_let_pass(culprit) && !is_let_pass(test)))) culprit = test;
        sum->states += (uint64_t)statistic(test, "states");
        sum->transitions += (uint64_t)statistic(test, "transitions");
        sum->instructions += (uint64_t)statistic(test, "instructions");
        sum->end_states += (uint64_t)statistic(test, "end_states");
        if ((uint64_t)statistic(test, "max_depth") > sum->max_depth)
            sum->max_depth = (uint64_t)statistic(test, "max_depth");
        if ((uint64_t)statistic(test, "peak_bytes") > sum->peak_bytes)
            sum->peak_bytes = (uint64_t)statistic(test, "peak_bytes");
        if (strcmp(text_in(test, "verdict"), "error") != 0) json_object_del(test, "report");
    }
    if (culprit) result.reason = format_text("%s: %s", text_in(culprit, "name"), text_in(culprit, "reason"));
    result.verdict = json_array_size(errors) ? VERDICT_ERROR : result.reason ? VERDICT_INCOMPLETE : VERDICT_OK;
    return result;
}

static size_t count_let_pass(void) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(session.tests); i++) count += is_let_pass(json_array_get(session.tests, i));
    return count;
}

static char *counts_text(void) {
    size_t allowed = count_let_pass();
    char *aside = allowed ? format_text(" (%zu allowed)", allowed) : format_text("%s", "");
    char *text = format_text("%zu ok, %zu failed, %zu incomplete%s, %zu skipped", count_verdicts(session.tests, "ok"),
                             count_verdicts(session.tests, "error"), count_verdicts(session.tests, "incomplete"), aside,
                             count_verdicts(session.tests, "skipped"));
    free(aside);
    return text;
}

// In place of the page that `conclude_silently` would write. The parts are for nothing else.
static bool write_page(const char *summary) {
    const TestTarget *first = request.tests.targets.items;
    size_t others = request.tests.targets.count - 1;
    char *title = others ? format_text("%s and %zu more", first->word, others) : format_text("%s", first->word);
    bool is_written = !request.html || page_write_run(title, summary, session.tests, request.html, &verdicts_refusal);
    free(title);
    request.html = NULL;
    for (size_t i = 0; i < json_array_size(session.tests); i++)
        json_object_del(json_array_get(session.tests, i), "page");
    return is_written;
}

int verdicts_conclude(void) {
    if (*verdicts_refusal.text) return refuse(&verdicts_refusal);
    char *counts = counts_text();
    bool are_written = !request.tests.xml || junit_xml_write(session.tests, request.tests.xml, &verdicts_refusal);
    are_written &= write_page(counts);
    bool are_all_let_pass = count_let_pass() == count_verdicts(session.tests, "incomplete");
    json_t *members = json_pack("{s[] so}", "errors", "tests", session.tests);
    gather(members, "errors");
    gather(members, "outcomes");
    Result result = sum_up(json_object_get(members, "errors"));
    printf("%s", counts);
    free(counts);
    print_assumptions(stdout, &request.launch, &result);
    printf(" (%.2f s; --timeouts %s)\n", result.statistics.seconds,
           request.launch.timeouts == TIMEOUTS_LAST ? "last" : "any");
    int exit_code = conclude_silently("check", &result, members);
    if (exit_code == EXIT_INCOMPLETE && are_all_let_pass) exit_code = EXIT_OK;
    return are_written ? exit_code : refuse(&verdicts_refusal);
}
