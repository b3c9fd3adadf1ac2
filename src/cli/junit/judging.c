#include "cli/junit/judging.h"

#include "cli/jcstress/outcomes.h"
#include "cli/junit/verdicts.h"
#include "cli/junit/xml.h"

bool search_is_clean(const TestSearch *search) { return strcmp(text_in(search->result, "verdict"), "ok") == 0; }

static json_t *entry_of_test(const char *name, const TestSearch *search) {
    const TestNote *skipped = test_search_note(search, "skipped");
    if (!search_is_clean(search) || test_search_note(search, "passed"))
        return verdict_entry(name, search->result, NULL, NULL);
    if (skipped) return verdict_entry(name, search->result, "skipped", skipped->text);
    return verdict_entry(name, search->result, "incomplete",
                         test_search_note(search, "started") ? "the test reaches its end on no path"
                                                             : "its framework did not start the test");
}

// If paths differ in which test has this place, the last is the one with the error.
static const char *name_in_search(const Job *job) {
    const char *name = NULL;
    VECTOR_EACH (note, job->search.notes)
        if (note_is(note, "named") && (!name || !search_is_clean(&job->search))) name = note->text;
    return name ? name : job->name;
}

// It may stand for further tests, or lie past its family's end.
static json_t *entry_of_invocation(const Job *job) {
    const TestSearch *search = &job->search;
    const TestNote *started = test_search_note(search, "started");
    if (search_is_clean(search) && test_search_note(search, "expanded")) return NULL;
    if (!search_is_clean(search) || test_search_note(search, "skipped") ||
        (started && !test_search_note(search, "listed")))
        return entry_of_test(started ? started->text : job->name, search);
    bool is_first = job->kind == JOB_INVOCATION && job->number == 1 && !job->parent->may_be_empty;
    return is_first && !started ? verdict_entry(job->name, NULL, "skipped", "it makes no test") : NULL;
}

static json_t *entry_of_listing(const Job *job) {
    if (!search_is_clean(&job->search)) return verdict_entry(job->name, job->search.result, NULL, NULL);
    if (test_search_note(&job->search, "listed")) return NULL;
    return verdict_entry(job->name, NULL, "incomplete", "the program ends before its tests are listed");
}

bool search_has_started(const TestSearch *search) {
    return test_search_note(search, "started") || test_search_note(search, "declared");
}

bool search_is_cut_off(const TestSearch *search) { return strcmp(text_in(search->result, "cause"), "limit") == 0; }

// A limit is no excuse for a test that has not even started.
static void judge_cut_off(const TestSearch *search) {
    json_t *result = search->result;
    if (!search_has_started(search)) {
        json_object_del(result, "cause");
        return;
    }
    bool has_passed = test_search_note(search, "passed") || test_search_note(search, "reached");
    json_object_set_new(result, "passed_once", json_boolean(has_passed));
    if (has_passed) return;
    json_object_set_new(
        result, "reason",
        json_sprintf("%s; nothing was established, since no run has passed", text_in(result, "reason")));
}

json_t *job_entry(Job *job) {
    TestSearch *search = &job->search;
    if (search_is_cut_off(search) && strcmp(text_in(search->result, "verdict"), "incomplete") == 0)
        judge_cut_off(search);
    if (job->kind == JOB_TEST) return entry_of_test(name_in_search(job), search);
    if (job->kind == JOB_LISTING) return entry_of_listing(job);
    if (job->kind != JOB_STRESS) return entry_of_invocation(job);
    outcomes_add_to_result(search);
    return verdict_entry(job->name, search->result, NULL, NULL);
}
