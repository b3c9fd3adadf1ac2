#include "cli/junit/agenda.h"

#include "cli/junit/judging.h"
#include "cli/junit/listing.h"
#include "cli/junit/verdicts.h"
#include "cli/junit/xml.h"
#include "report/json.h"

static struct {
    Jobs fresh; // a stack. A family stays on it until it ends, and makes its invocations there.
    Jobs deferred;
    size_t taken; // of the deferred
    Jobs failed;  // and not announced
    size_t slots;
} agenda;

static void push_children(const Job *job, size_t first) {
    for (size_t i = job->children.count; i-- > first;)
        if (!job->children.items[i]->is_done) VECTOR_PUSH(agenda.fresh, job->children.items[i]);
}

void agenda_open(size_t slots) {
    agenda.slots = slots;
    push_children(&root_job, 0);
}

static void remove_fresh(const Job *job) {
    size_t at = agenda.fresh.count;
    while (at > 0 && agenda.fresh.items[at - 1] != job) at--;
    if (at) memmove(&agenda.fresh.items[at - 1], &agenda.fresh.items[at], (agenda.fresh.count-- - at) * sizeof(Job *));
}

static Job *add_invocation(Job *family) {
    char *id = format_text("%s/%zu", family->id, family->children.count + 1);
    Job *job = job_add(family, JOB_INVOCATION, family->target,
                       &(TestNote){.owner = family->owner, .id = id, .text = family->name});
    free(id);
    return job;
}

// To keep the slots busy, some invocations are searched before it is known that they exist.
static bool can_add_invocation(const Job *family) {
    size_t ahead = family->existing < agenda.slots - 1 ? family->existing : agenda.slots - 1;
    return family->children.count <= family->existing + ahead;
}

Job *agenda_take_fresh(void) {
    for (size_t i = agenda.fresh.count; i-- > 0;) {
        Job *job = agenda.fresh.items[i];
        if (job->kind != JOB_FAMILY) return remove_fresh(job), job;
        if (can_add_invocation(job)) return add_invocation(job);
    }
    return NULL;
}

size_t agenda_fresh_count(void) { return agenda.fresh.count; }
size_t agenda_deferred_count(void) { return agenda.deferred.count - agenda.taken; }
Job *agenda_first_deferred(void) { return agenda_deferred_count() ? agenda.deferred.items[agenda.taken] : NULL; }
Job *agenda_take_deferred(void) { return agenda.deferred.items[agenda.taken++]; }

bool job_hides_successor(const Job *job) { return job->kind == JOB_INVOCATION && job->number > job->parent->existing; }

static bool is_guess(const Job *job) { return job->kind == JOB_INVOCATION && job->number > job->parent->existing + 1; }

static void end_family(Job *family) {
    for (size_t i = family->existing + 1; i < family->children.count; i++) job_finish(family->children.items[i], NULL);
    job_finish(family, NULL);
    remove_fresh(family);
}

// Once a job has outlasted its turn, the report of a failure after it may be long in coming.
static void announce_failures(void) {
    if (!agenda.deferred.count) return;
    jobs_record();
    VECTOR_EACH (job, agenda.failed)
        if ((*job)->entry) verdicts_announce((*job)->entry);
    agenda.failed.count = 0;
}

static void finish(Job *job) {
    size_t first = job->children.count;
    const TestNote *expanded = test_search_note(&job->search, "expanded");
    if (job->kind == JOB_INVOCATION && expanded && search_is_clean(&job->search))
        job_add(job, JOB_FAMILY, job->target, expanded);
    push_children(job, first);
    job_finish(job, job_entry(job));
    if (job_hides_successor(job)) end_family(job->parent);
    if (strcmp(text_in(job->entry, "verdict"), "error") == 0) VECTOR_PUSH(agenda.failed, job);
}

// A family of hard tests may be long, so the other tests go first.
static void defer(Job *job) {
    VECTOR_PUSH(agenda.deferred, job);
    if (job->kind != JOB_INVOCATION || job->parent->is_done) return;
    remove_fresh(job->parent);
    VECTOR_RESERVE(agenda.fresh, 1);
    memmove(agenda.fresh.items + 1, agenda.fresh.items, agenda.fresh.count++ * sizeof(Job *));
    agenda.fresh.items[0] = job->parent;
}

static bool has_errors(const TestSearch *search) { return json_array_size(json_object_get(search->result, "errors")); }

static void conclude_turn(Job *job) {
    const json_t *result = job->search.result;
    if (verdicts_is_refused(&job->search)) return;
    size_t first = job->children.count;
    listing_follow(job, &job->search);
    push_children(job, first);
    bool exists = test_search_note(&job->search, "started") || test_search_note(&job->search, "expanded");
    if (exists && job_hides_successor(job)) job->parent->existing++;
    if (json_is_true(json_object_get(result, "wants_time")) || json_is_true(json_object_get(result, "wants_memory")))
        defer(job);
    else
        finish(job);
}

static void copy_flag(json_t *result, const json_t *source, const char *key) {
    json_object_set_new(result, key, json_boolean(json_is_true(json_object_get(source, key))));
}

// A later turn that is cut off may not have come as far as an earlier one, to the test or to what is unsupported.
static void keep_better_search(Job *job, TestSearch later) {
    TestSearch *earlier = &job->search;
    bool earlier_says_more = earlier->result && (!search_is_cut_off(earlier) ||
                                                 (search_has_started(earlier) && !search_has_started(&later)));
    if (earlier_says_more && search_is_cut_off(&later) && !has_errors(&later)) {
        copy_flag(earlier->result, later.result, "wants_time");
        copy_flag(earlier->result, later.result, "wants_memory");
        test_search_free(&later);
    } else {
        test_search_free(earlier);
        *earlier = later;
    }
}

void agenda_absorb(Job *job, TestSearch search) {
    // With several workers, a longer search may miss an error that a shorter one has found.
    if (job->is_done || (has_errors(&job->search) && !has_errors(&search))) {
        test_search_free(&search);
        if (!job->is_done) finish(job);
        return;
    }
    keep_better_search(job, search);
    // The search of a guess is kept until the invocation before it is known to exist.
    while (job->search.result && !is_guess(job)) {
        bool hid_successor = job_hides_successor(job);
        conclude_turn(job);
        if (!hid_successor || job->number == job->parent->children.count) break;
        job = job->parent->children.items[job->number];
    }
    announce_failures();
}

void agenda_settle(Job *job, const char *why, bool is_limit) {
    json_t *result = job->search.result;
    if (!result) {
        char *reason = format_text("%s before its search %s", why, job->latest_turn ? "ended" : "began");
        job->search.result = json_pack("{ss ss}", "verdict", "incomplete", "reason", reason);
        free(reason);
    } else {
        char *reason = format_text("%s, and %s", why, text_in(result, "reason"));
        json_object_set_new(result, "reason", json_text(reason));
        if (!is_limit) json_object_del(result, "cause");
        free(reason);
    }
    finish(job);
}

static void settle_tree(Job *job, const char *why, bool is_limit) {
    if (!job->is_done && job->kind == JOB_FAMILY && job->children.count == job->existing) add_invocation(job);
    if (!job->is_done && job->kind != JOB_FAMILY) agenda_settle(job, why, is_limit);
    for (size_t i = job->recorded; i < job->children.count; i++) settle_tree(job->children.items[i], why, is_limit);
}

void agenda_settle_all(const char *why, bool is_limit) {
    agenda.fresh.count = 0;
    agenda.taken = agenda.deferred.count;
    settle_tree(&root_job, why, is_limit);
}

void agenda_free(void) {
    VECTOR_FREE(agenda.fresh);
    VECTOR_FREE(agenda.deferred);
    VECTOR_FREE(agenda.failed);
}
