#include "cli/junit/listing.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "cli/junit/junit.h"
#include "cli/junit/selection.h"
#include "cli/junit/verdicts.h"
#include "cli/request.h"

typedef enum { NOTE_UNKNOWN, NOTE_LEFT_OUT, NOTE_TAKEN } Standing;

typedef enum {
    FROM_ONE_PATH,  // a listing
    FROM_ALL_PATHS, // a listing in which a test's name may depend on the path
    FROM_TEST,      // the search of a test, so what it shows belongs to this shard
} Source;

typedef struct {
    char *suite_classes;
    bool has_left_out;
} Listed;

static struct {
    Map standings; // by the hash of a note
    Map targets;   // by the hash of a test: the first target that has it, plus 1
    Map varying;   // the hashes of the classes whose list differs from path to path
    Map suite;     // the hashes of each target with each of its suite classes
    Listed *listed;
    size_t left_to_others;
} known;

static Listed *listed(size_t target) {
    if (!known.listed) known.listed = allocate(request.tests.targets.count * sizeof *known.listed);
    return &known.listed[target];
}

static const Launch *launch_of(size_t target) { return &request.tests.targets.items[target].launch; }

bool listing_has_left_out(size_t target) { return listed(target)->has_left_out; }
size_t listing_left_to_other_shards(void) { return known.left_to_others; }

const char *listing_suite_classes(size_t target) {
    return listed(target)->suite_classes ? listed(target)->suite_classes : "";
}

// Targets with one class path are one suite.
static void add_suite_class(size_t source, const char *name) {
    for (size_t target = 0; target < request.tests.targets.count; target++) {
        if (strcmp(launch_of(target)->class_path, launch_of(source)->class_path) != 0) continue;
        if ((*map_slot(&known.suite, hash_pair(target, hash_text(name)) | 1))++) continue;
        char *earlier = listed(target)->suite_classes;
        listed(target)->suite_classes = format_text("%s%s%s", earlier ? earlier : "", earlier ? "," : "", name);
        free(earlier);
    }
}

static bool is_family(const TestNote *note) { return note_is(note, "family") || note_is(note, "rest"); }

static bool is_searched(const TestNote *note) {
    return note_is(note, "test") || note_is(note, "member") || is_family(note);
}

static const char *name_in(const TestNote *note) {
    return is_searched(note) || note_is(note, "disabled") ? note->text : note->owner;
}

// Two targets may have different classes of one name.
static uint64_t key_of(size_t target, const char *owner, const char *text) {
    return hash_pair(hash_pair(hash_text(launch_of(target)->class_path), hash_text(owner)), hash_text(text)) | 1;
}

// The end of the note's id, if that is from the JUnit Platform (guest/junit/cupper/junit/Selection.java); or NULL.
static const char *platform_id(const TestNote *note) {
    const char *mark = strrchr(note->id, '\037');
    return mark && text_starts_with(mark + 1, JUNIT_UNIQUE_ID) ? mark + 1 : NULL;
}

// An id starts with the way in which its target names the test, so the platform's id or else the name decides.
static bool is_of_earlier_target(size_t target, const TestNote *note) {
    const char *id = platform_id(note);
    // Each target may want other methods of a parameterized class.
    if (!is_searched(note) || (id && is_family(note) && strstr(id, "class-template:"))) return false;
    uint64_t *first = map_slot(&known.targets, id ? key_of(target, "", id) : key_of(target, note->owner, note->text));
    if (!*first) *first = target + 1;
    return *first != target + 1;
}

// A class that is yet to be listed, or cannot be, may hold a test that a pattern names in another way.
static bool may_hold_wanted(const TestNote *note) {
    if (selection_excludes(note->owner)) return false;
    return note_is(note, "varies") || (note_is(note, "unsearched") && selection_names_nested(note->owner));
}

// All shards must agree on a test, so where paths differ its class decides.
static bool is_wanted(const TestNote *note, const char *tags, Source source) {
    if (!selection_wants(name_in(note), note->owner, tags) && !may_hold_wanted(note)) return false;
    bool goes_by_class = source == FROM_ALL_PATHS || map_get(&known.varying, hash_text(note->owner) | 1);
    if (source == FROM_TEST || selection_has_in_shard(goes_by_class ? note->owner : name_in(note))) return true;
    known.left_to_others++;
    return false;
}

// Each target lists only its own part of a class that varies.
static const char *identity_of(size_t target, const TestNote *note) {
    return is_searched(note) ? note->id : note_is(note, "varies") ? launch_of(target)->test : note->text;
}

// A test's search notes its neighbours again, and without their tags. Only a listing can take back a "no".
static bool takes(size_t target, const TestNote *note, const char *tags, Source source) {
    uint64_t *standing = map_slot(&known.standings, key_of(target, note->owner, identity_of(target, note)));
    if (*standing != NOTE_UNKNOWN && source == FROM_TEST) return false;
    bool is_taken = *standing != NOTE_TAKEN && is_wanted(note, tags, source) && !is_of_earlier_target(target, note);
    if (*standing != NOTE_TAKEN) *standing = is_taken ? NOTE_TAKEN : NOTE_LEFT_OUT;
    if (!is_taken) listed(target)->has_left_out = true;
    return is_taken;
}

static void add_job(Job *parent, size_t target, const TestNote *note) {
    TestNote named = {.owner = note->owner, .id = note->id, .text = name_in(note)};
    if (is_family(note))
        job_add(parent, JOB_FAMILY, target, &named)->may_be_empty = note_is(note, "rest");
    else if (is_searched(note))
        job_add(parent, note_is(note, "test") ? JOB_TEST : JOB_MEMBER, target, &named);
    else if (note_is(note, "varies"))
        job_add(parent, JOB_LISTING, target, &named);
    else if (note_is(note, "disabled"))
        job_finish(job_add(parent, JOB_REMARK, target, &named), verdict_entry(named.text, NULL, "skipped", "disabled"));
    else
        job_finish(job_add(parent, JOB_REMARK, target, &named),
                   verdict_entry(named.text, NULL, "incomplete", note->text));
}

// The search of each test of a class shows the next one that it has on some path. A selection breaks that chain,
// and so does a test that another target has.
static bool asks_for_work(const TestNote *note, const TestNote *previous) {
    bool follows_test = previous && is_searched(previous) && strcmp(previous->owner, note->owner) == 0;
    if (note_is(note, "varies")) return !follows_test || selection_narrows() || request.tests.targets.count > 1;
    return is_searched(note) || note_is(note, "unsearched") || note_is(note, "disabled");
}

static void follow(Job *parent, size_t target, const TestSearch *search, Source source) {
    VECTOR_EACH (note, search->notes) {
        if (note_is(note, "varies")) *map_slot(&known.varying, hash_text(note->owner) | 1) = true;
        if (note_is(note, "suite")) add_suite_class(target, note->owner);
    }
    Map tags = {0}; // by the hash of an id: the position of its note, plus 1
    VECTOR_EACH (note, search->notes) {
        uint64_t key = hash_text(note->id) | 1, position = map_get(&tags, key);
        if (note_is(note, "tags")) *map_slot(&tags, key) = (uint64_t)(note - search->notes.items) + 1;
        if (!asks_for_work(note, note > search->notes.items ? note - 1 : NULL)) continue;
        const char *own = position ? search->notes.items[position - 1].text : note_is(note, "disabled") ? "" : NULL;
        if (takes(target, note, own, source)) add_job(parent, target, note);
    }
    map_free(&tags);
}

void listing_follow(Job *job, const TestSearch *search) {
    if (job->kind != JOB_STRESS)
        follow(job, job->target, search, job->kind == JOB_LISTING ? FROM_ALL_PATHS : FROM_TEST);
}

void listing_add_target(size_t target, double time_limit) {
    const TestTarget *whole = &request.tests.targets.items[target];
    VECTOR_EACH (name, whole->stress_tests) {
        TestNote note = {"test", *name, "", *name};
        if (takes(target, &note, "", FROM_ONE_PATH)) job_add(&root_job, JOB_STRESS, target, &note);
    }
    if (whole->stress_tests.count) return;
    Launch launch = whole->launch;
    char *selection = format_text("?%s", launch.test);
    launch.test = selection;
    TestSearch listing = test_listing_run(&launch, time_limit);
    if (test_search_note(&listing, "listed"))
        follow(&root_job, target, &listing, FROM_ONE_PATH);
    else // that search also reports what went wrong
        job_add(&root_job, JOB_LISTING, target, &(TestNote){.owner = "", .id = "", .text = "(listing the tests)"});
    test_search_free(&listing);
    free(selection);
}

void listing_free(void) {
    for (size_t i = 0; known.listed && i < request.tests.targets.count; i++) free(known.listed[i].suite_classes);
    free(known.listed);
    map_free(&known.standings);
    map_free(&known.targets);
    map_free(&known.varying);
    map_free(&known.suite);
}
