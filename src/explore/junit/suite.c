// Chooses a few inputs that together cover what all do, and writes them as one test class.
#include "explore/junit/suite.h"

#include "base/files.h"
#include "base/text.h"
#include "explore/java_source.h"
#include "explore/junit/calls.h"
#include "explore/junit/helpers.h"
#include "explore/junit/suite_case.h"
#include "explore/method/method.h"
#include "runtime/memory/guest_string.h"
#include "search/limits.h"

#include <ctype.h>
#include <math.h>
#include <sys/stat.h>

#define SIGNATURE \
    "/** Written by cupper explore --tests, which replaces it. Each test asserts what the code did then. */"

enum { LARGEST_FILE = 64 << 20 };
static const double LEAST_SECONDS = 30, SHARE_OF_SEARCH = 0.25;

typedef struct {
    VECTOR(SuiteCase) tests;
    Map coverers; // how many of them cover each thing
    Strings doubts;
    size_t doubted, untried;
} Suite;

static struct { char *package, *name, *file; } place;

static void count_coverage(Suite *suite, const SuiteCase *test, int change) {
    for (size_t i = 0; i < test->covered.capacity; i++)
        if (test->covered.entries[i].key) *map_slot(&suite->coverers, test->covered.entries[i].key) += (uint64_t)change;
}

static bool covers_something_of(const Suite *suite, const SuiteCase *test, uint64_t coverers) {
    for (size_t i = 0; i < test->covered.capacity; i++)
        if (test->covered.entries[i].key && map_get(&suite->coverers, test->covered.entries[i].key) == coverers)
            return true;
    return false;
}

static void consider_input(Suite *suite) {
    SuiteCase test = suite_case_make();
    suite->doubted += test.doubt != NULL;
    if (test.doubt && !strings_contain(&suite->doubts, test.doubt)) VECTOR_PUSH(suite->doubts, (char *)test.doubt);
    if (test.body && covers_something_of(suite, &test, 0)) {
        count_coverage(suite, &test, 1);
        VECTOR_PUSH(suite->tests, test);
    } else {
        suite_case_free(&test);
    }
}

static bool consider_file(Suite *suite, const char *file, Error *error) {
    Bytes content = {0};
    bool is_read =
        file_read(file, LARGEST_FILE, &content, error) && explore_decode_seed(file, &content, &path.input, error);
    if (is_read) consider_input(suite);
    VECTOR_FREE(content);
    return is_read;
}

static off_t size_of(const char *file) {
    struct stat status;
    return stat(file, &status) == 0 ? status.st_size : 0;
}

static int compare_files(const void *first, const void *second) {
    const char *one = *(char *const *)first, *other = *(char *const *)second;
    off_t difference = size_of(one) - size_of(other);
    return difference ? (difference > 0) - (difference < 0) : strcmp(one, other);
}

// Small inputs come first, since they make the plainest tests.
static bool consider_files(Suite *suite, const Strings *files, Error *error) {
    Strings sorted = {0};
    VECTOR_EACH (file, *files) VECTOR_PUSH(sorted, *file);
    if (sorted.count) qsort(sorted.items, sorted.count, sizeof *sorted.items, compare_files);
    double deadline = limits_elapsed() + fmax(LEAST_SECONDS, SHARE_OF_SEARCH * limits_elapsed());
    bool is_read = true;
    VECTOR_EACH (file, sorted) {
        if (limits_elapsed() > deadline)
            suite->untried++;
        else
            is_read = is_read && consider_file(suite, *file, error);
    }
    VECTOR_FREE(sorted);
    return is_read;
}

// That nothing is printed is worth asserting only of code that may print.
static size_t drop_needless_tests(Suite *suite) {
    bool prints = false;
    VECTOR_EACH (test, suite->tests) prints |= !test->is_silent;
    size_t left = 0;
    VECTOR_EACH (test, suite->tests) {
        if (prints && covers_something_of(suite, test, 1)) {
            left++;
            continue;
        }
        count_coverage(suite, test, -1);
        free(test->body);
        test->body = NULL;
    }
    return left;
}

// "a.Till#total(int[])" has TillTotalIntArrayExploredTest. The name is also a file's, so it is kept to ASCII.
static char *class_name_for(const char *target) {
    Bytes name = {0};
    bool begins_word = true;
    for (const char *at = target; *at; at++) {
        size_t word = strcspn(at, ".#(,)");
        if (at[word] == '.') {
            at += word;
            continue;
        }
        bool is_kept = isascii(*at) && (name.count ? isalnum(*at) : isalpha(*at));
        if (is_kept) VECTOR_PUSH(name, (uint8_t)(begins_word ? toupper(*at) : *at));
        if (*at == '[') bytes_append(&name, "Array", strlen("Array"));
        begins_word = !is_kept;
    }
    bytes_append(&name, "ExploredTest", sizeof "ExploredTest");
    return (char *)name.items;
}

// The class goes into the package of the code that it tests, where it can name the most.
bool suite_open(const char *folder, Error *error) {
    const char *owner = findings.launch->main_class, *dot = strrchr(owner, '.');
    const char *callee = findings.options->target.name ? findings.options->target.name : findings.options->method;
    const char *method = callee ? strrchr(callee, '#') : "";
    place.package = format_text("%.*s", dot ? (int)(dot - owner) : 0, owner);
    place.name = class_name_for(symbol_format("%s%s", owner, method));
    char *relative = format_text("%s%s%s", place.package, dot ? "." : "", place.name);
    text_replace(relative, '.', '/');
    place.file = path_join(folder, symbol_format("%s.java", relative));
    free(relative);
    char *parent = path_parent(place.file);
    bool is_open = folder_create(parent, error) && file_is_free_or_signed(place.file, SIGNATURE, error);
    free(parent);
    return is_open;
}

static char *write_members(const Suite *suite) {
    JavaText source;
    FILE *out = java_open(&source);
    char *escaped = java_code(string_new(place.package));
    if (*place.package) (void)fprintf(out, "package %s;\n\n", escaped);
    free(escaped);
    (void)fprintf(out,
                  "import static org.junit.jupiter.api.Assertions.*;\n\n"
                  "import org.junit.jupiter.api.Test;\n"
                  "import org.junit.jupiter.api.extension.ExtendWith;\n"
                  "import org.junit.jupiter.api.io.TempDir;\n\n" SIGNATURE "\n"
                  "@ExtendWith(%s.FreshClasses.class)\n"
                  "@SuppressWarnings({\"rawtypes\", \"unchecked\", \"cast\"})\n"
                  "class %s {\n%s",
                  place.name, place.name, JUNIT_FIELDS);
    size_t number = 0;
    VECTOR_EACH (test, suite->tests)
        if (test->body)
            (void)fprintf(out, "\n    @Test\n    void path%zu() throws Throwable {\n%s    }\n", ++number, test->body);
    return java_close(&source);
}

static bool save(const Suite *suite, size_t count, Error *error) {
    char *members = write_members(suite);
    bool is_saved = java_save_class(place.file, members, error);
    if (is_saved) (void)fprintf(stderr, "cupper: wrote %zu test%s to %s\n", count, count == 1 ? "" : "s", place.file);
    free(members);
    return is_saved;
}

static void tell_omissions(const Suite *suite, size_t count) {
    char *doubts = text_join(&suite->doubts, " or ");
    if (!count) (void)fputs("cupper: warning: no tests were written, since no input gave a result to assert\n", stderr);
    if (suite->doubted)
        (void)fprintf(stderr, "cupper: no test for %zu input%s, because of %s\n", suite->doubted,
                      suite->doubted == 1 ? "" : "s", doubts);
    if (suite->untried)
        (void)fprintf(stderr, "cupper: warning: there was no time to try %zu more inputs for tests\n", suite->untried);
    free(doubts);
}

bool suite_write(const Strings *files, Error *error) {
    Suite suite = {0};
    bool is_written = consider_files(&suite, files, error);
    // Code with no branches has no corpus.
    inputs_default(&path.input);
    if (is_written && !suite.tests.count) consider_input(&suite);
    size_t count = drop_needless_tests(&suite);
    is_written = is_written && (!count || save(&suite, count, error));
    if (is_written) tell_omissions(&suite, count);
    VECTOR_EACH (test, suite.tests) suite_case_free(test);
    VECTOR_FREE(suite.tests);
    VECTOR_FREE(suite.doubts);
    map_free(&suite.coverers);
    return is_written;
}
