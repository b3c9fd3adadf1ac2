// Lists the tests, searches each on its own, and sums up.
#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "cli/command.h"
#include "cli/junit/junit.h"
#include "cli/junit/verdicts.h"
#include "cli/junit/xml.h"

static struct {
    Map known;      // the hashes of the notes that have been, or will be, followed
    size_t waiting; // searches that are known, and come after the present one
} session;

static bool is_clean(const TestSearch *search) { return strcmp(text_in(search->result, "verdict"), "ok") == 0; }

static TestSearch search_test(const TestNote *test) {
    Launch launch = request.launch;
    char *selection = format_text(">%s", test->id), *folder = verdicts_folder_for(test->text);
    launch.main_class = test->owner;
    launch.arguments = (Strings){0};
    launch.test = selection;
    TestSearch search = test_search_run(&launch, folder, verdicts_time_for_search(session.waiting));
    free(selection);
    free(folder);
    return search;
}

static void judge(const char *name, const TestSearch *search) {
    const TestNote *skipped = test_search_note(search, "skipped");
    // A limit that comes before the test has started leaves nothing established.
    if (!test_search_note(search, "started") && strcmp(text_in(search->result, "cause"), "limit") == 0)
        json_object_del(search->result, "cause");
    if (!is_clean(search) || test_search_note(search, "passed"))
        verdicts_record(name, search->result, NULL, NULL);
    else if (skipped)
        verdicts_record(name, search->result, "skipped", skipped->text);
    else if (test_search_note(search, "started"))
        verdicts_record(name, search->result, "incomplete", "the test reaches its end on no path");
    else
        verdicts_record(name, search->result, "incomplete", "its framework did not start the test");
}

static bool is_kind(const TestNote *note, const char *kind) { return strcmp(note->kind, kind) == 0; }

static void follow_notes(const TestSearch *search);

// How many members a family has shows only when one fails to start.
static void check_family(const TestNote *family) {
    bool goes_on = true;
    session.waiting++;
    for (unsigned number = 1; goes_on && !*verdicts_refusal.text && !verdicts_is_too_late(family->text); number++) {
        char *id = format_text("%s/%u", family->id, number);
        TestSearch search = search_test(&(TestNote){.owner = family->owner, .id = id, .text = family->text});
        const TestNote *started = test_search_note(&search, "started"),
                       *expanded = test_search_note(&search, "expanded");
        goes_on = !verdicts_is_refused(&search) && (started || expanded);
        bool is_unremarkable = is_clean(&search) && !test_search_note(&search, "skipped");
        if (expanded && is_clean(&search))
            check_family(expanded);
        else if (is_unremarkable && !started && number == 1 && is_kind(family, "family") &&
                 !text_starts_with(request.launch.test, JUNIT_UNIQUE_ID))
            verdicts_record(family->text, NULL, "skipped", "it makes no test");
        else if (!*verdicts_refusal.text && (!is_unremarkable || (started && !test_search_note(&search, "listed"))))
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
    if (verdicts_is_too_late(test->text)) return;
    TestSearch search = search_test(test);
    if (!verdicts_is_refused(&search)) judge(name_in_search(test, &search), &search);
    follow_notes(&search);
    test_search_free(&search);
}

// Only its search shows whether a member that was asked for by its id exists.
static void check_member(const TestNote *member) {
    if (verdicts_is_too_late(member->text)) return;
    TestSearch search = search_test(member);
    const TestNote *started = test_search_note(&search, "started");
    bool is_there = (started && !test_search_note(&search, "listed")) || test_search_note(&search, "skipped");
    if (!verdicts_is_refused(&search) && (is_there || !is_clean(&search)))
        judge(started ? started->text : member->text, &search);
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
    if (!verdicts_is_too_late(name)) {
        TestSearch listing = test_search_run(&launch, request.check.out, verdicts_time_for_search(session.waiting));
        if (!verdicts_is_refused(&listing) && !is_clean(&listing))
            verdicts_record(name, listing.result, NULL, NULL);
        else if (!*verdicts_refusal.text && !test_search_note(&listing, "listed"))
            verdicts_record(name, NULL, "incomplete", "the program ends before its tests are listed");
        follow_notes(&listing);
        test_search_free(&listing);
    }
    free(selection);
}

static bool is_family(const TestNote *note) { return is_kind(note, "family") || is_kind(note, "rest"); }
static bool is_searched(const TestNote *note) {
    return is_kind(note, "test") || is_kind(note, "member") || is_family(note);
}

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
        if (*verdicts_refusal.text) break;
        if (is_kind(note, "test")) check_test(note);
        if (is_kind(note, "member")) check_member(note);
        if (is_family(note)) check_family(note);
        if (is_kind(note, "varies")) search_for_tests(note->owner);
        if (is_kind(note, "disabled")) verdicts_record(note->text, NULL, "skipped", "disabled");
        if (is_kind(note, "unsearched")) verdicts_record(note->owner, NULL, "incomplete", note->text);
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
    if (!*verdicts_refusal.text && !verdicts_count()) {
        error_set(&verdicts_refusal,
                  *request.launch.test ? "%s matches no JUnit test" : "%s has no main method and no JUnit test",
                  request.target);
    }
    test_search_free(&listing);
    free(selection);
}

int junit_check(const char *xml) {
    verdicts_begin();
    check_all();
    return verdicts_conclude(xml);
}
