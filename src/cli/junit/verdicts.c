#include "cli/junit/verdicts.h"

#include "base/files.h"
#include "base/seconds.h"
#include "cli/command.h"
#include "cli/junit/interrupt.h"
#include "cli/junit/xml.h"
#include "report/json.h"
#include "report/report.h"

#include <ctype.h>
#include <math.h>

enum { LONGEST_FOLDER_NAME = 100 };

static struct {
    json_t *tests;
    double start;
    uint32_t assumptions; // of the tests that are ok
} session;

Error verdicts_refusal;

void verdicts_begin(void) {
    session.tests = json_array();
    session.start = monotonic_seconds();
    interrupt_catch();
}

size_t verdicts_count(void) { return json_array_size(session.tests); }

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

void verdicts_record(const char *name, json_t *result, const char *verdict, const char *reason) {
    static const char *const kept[] = {"verdict",   "reason", "assumptions", "errors",  "statistics",
                                       "branching", "report", "outcomes",    "declared"};
    json_t *test = json_pack("{so}", "name", json_text(name));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (json_object_get(result, kept[i])) json_object_set(test, kept[i], json_object_get(result, kept[i]));
    if (verdict) json_object_set_new(test, "verdict", json_string(verdict));
    if (verdict) json_object_set_new(test, "reason", json_text(reason));
    if (strcmp(text_in(test, "verdict"), "incomplete") == 0) {
        const char *cause = verdict ? "" : text_in(result, "cause");
        json_object_set_new(test, "cause", json_string(*cause ? cause : "other"));
    }
    if (strcmp(text_in(test, "verdict"), "ok") == 0)
        session.assumptions |= (uint32_t)json_integer_value(json_object_get(result, "assumption_bits"));
    else
        json_object_del(test, "assumptions");
    if (json_array_size(json_object_get(test, "errors"))) request.html = NULL; // it shows the first test that failed
    print_line(test);
    json_array_append_new(session.tests, test);
}

bool verdicts_is_refused(const TestSearch *search) {
    const char *reason = text_in(search->result, "refused");
    return *reason && !error_set(&verdicts_refusal, "%s", reason);
}

char *verdicts_folder_for(const char *name) {
    char *leaf = format_text("%zu-%.*s", json_array_size(session.tests) + 1, LONGEST_FOLDER_NAME, name);
    for (char *at = leaf; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '-') *at = '.';
    char *folder = path_join(request.check.out, leaf);
    free(leaf);
    return folder;
}

// A hard test must leave each of those after it a short turn, or at least as long a one as its own.
double verdicts_time_for_search(size_t waiting) {
    static const double short_turn = 1;
    if (!request.check.time_limit) return 0;
    double left = seconds_left(), later = (double)waiting;
    return fmax(left / (later + 1), (left - later * short_turn) / 2);
}

bool verdicts_is_too_late(const char *name) {
    static const double shortest_search = 0.001;
    const char *reason = NULL;
    if (request.check.time_limit && seconds_left() <= shortest_search)
        reason = "the time limit was reached before its search began";
    if (interrupt_has_come()) reason = "the run was interrupted before its search began";
    if (reason) verdicts_record(name, NULL, "incomplete", reason);
    return reason;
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
    for (size_t i = 0; i < json_array_size(session.tests); i++) {
        json_t *test = json_array_get(session.tests, i);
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
        if (strcmp(text_in(test, "verdict"), "error") != 0) json_object_del(test, "report");
    }
    result.verdict = json_array_size(errors) ? VERDICT_ERROR : result.reason ? VERDICT_INCOMPLETE : VERDICT_OK;
    return result;
}

int verdicts_conclude(const char *xml) {
    if (*verdicts_refusal.text) return refuse(&verdicts_refusal);
    bool has_xml = !xml || junit_xml_write(session.tests, xml, &verdicts_refusal);
    json_t *members = json_pack("{s[] so}", "errors", "tests", session.tests);
    gather(members, "errors");
    gather(members, "outcomes");
    Result result = sum_up(json_object_get(members, "errors"));
    printf("%zu ok, %zu failed, %zu incomplete, %zu skipped", count_verdicts(session.tests, "ok"),
           count_verdicts(session.tests, "error"), count_verdicts(session.tests, "incomplete"),
           count_verdicts(session.tests, "skipped"));
    print_assumptions(stdout, &request.launch, &result);
    printf(" (%.2f s; --timeouts %s)\n", result.statistics.seconds,
           request.launch.timeouts == TIMEOUTS_LAST ? "last" : "any");
    int exit_code = conclude_silently("check", &result, members);
    return has_xml ? exit_code : refuse(&verdicts_refusal);
}
