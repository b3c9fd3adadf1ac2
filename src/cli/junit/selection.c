#include "cli/junit/selection.h"

#include "base/hash.h"
#include "base/text.h"
#include "cli/junit/tags.h"
#include "cli/request.h"

#include <ctype.h>

enum { MOST_SHARDS = 1000000 };

static unsigned long own_shard = 1, shard_count = 1;

static bool read_shard(const char *text, Error *error) {
    char *end = NULL;
    own_shard = strtoul(text, &end, 10);
    bool has_count = isdigit((unsigned char)*text) && *end == '/' && isdigit((unsigned char)end[1]);
    shard_count = has_count ? strtoul(end + 1, &end, 10) : 0;
    return (!*end && own_shard >= 1 && own_shard <= shard_count && shard_count <= MOST_SHARDS) ||
           error_set(error, "--shard needs I/N with I from 1 to N, such as 2/4, not '%s'", text);
}

static bool are_expressions(const char *option, const Strings *texts, Error *error) {
    VECTOR_EACH (text, *texts) {
        if (!tag_expression_is_valid(*text))
            return error_set(error, "%s needs a tag, or an expression such as 'fast & !(db | net)', not '%s'", option,
                             *text);
    }
    return true;
}

bool selection_open(Error *error) {
    const TestRequest *tests = &request.tests;
    return (!tests->shard || read_shard(tests->shard, error)) && are_expressions("--tag", &tests->tags, error) &&
           are_expressions("--exclude-tag", &tests->excluded_tags, error);
}

bool selection_narrows(void) {
    const TestRequest *tests = &request.tests;
    return tests->shard || tests->tags.count || tests->excluded_tags.count || tests->included.count ||
           tests->excluded.count;
}

// Whether the pattern fits the text as a whole, or up to one of the `ends`. It changes the text for a while.
static bool fits_start(const char *pattern, char *text, const char *ends) {
    bool fits = text_matches(pattern, text);
    for (char *end = strpbrk(text, ends); end && !fits; end = strpbrk(end + 1, ends)) {
        char kept = *end;
        *end = 0;
        fits = text_matches(pattern, text);
        *end = kept;
    }
    return fits;
}

// Ends the class's part, and gives the method's or NULL.
static char *cut_at_method(char *text) {
    char *mark = strchr(text, '#');
    if (mark) *mark = 0;
    return mark ? mark + 1 : NULL;
}

// A class is matched without its package too, and stands for its nested classes.
static bool class_fits(const char *pattern, const char *name) {
    char *class = format_text("%.*s", (int)strcspn(name, "#"), name), *dot = strrchr(class, '.');
    bool fits = fits_start(pattern, class, "$") || (dot && fits_start(pattern, dot + 1, "$"));
    free(class);
    return fits;
}

// A method stands for its invocations.
static bool pattern_fits(const char *pattern, const char *name, const char *owner, bool if_in_doubt) {
    char *wanted = text_trimmed(pattern, strlen(pattern)), *class = format_text("%s", name);
    char *wanted_method = cut_at_method(wanted), *method = cut_at_method(class);
    bool fits = !*wanted || class_fits(wanted, class) || class_fits(wanted, owner);
    if (fits && wanted_method) fits = method ? fits_start(wanted_method, method, "[( ") : if_in_doubt;
    free(wanted);
    free(class);
    return fits;
}

static bool any_fits(const Strings *patterns, const char *name, const char *owner, bool if_in_doubt) {
    VECTOR_EACH (pattern, *patterns)
        if (pattern_fits(*pattern, name, owner, if_in_doubt)) return true;
    return false;
}

static bool any_holds(const Strings *expressions, const char *tags) {
    VECTOR_EACH (expression, *expressions)
        if (tag_expression_holds(*expression, tags)) return true;
    return false;
}

bool selection_wants(const char *name, const char *owner, const char *tags) {
    const TestRequest *tests = &request.tests;
    if (tests->included.count && !any_fits(&tests->included, name, owner, true)) return false;
    if (any_fits(&tests->excluded, name, owner, false)) return false;
    return !tags || ((!tests->tags.count || any_holds(&tests->tags, tags)) && !any_holds(&tests->excluded_tags, tags));
}

bool selection_excludes(const char *class) { return any_fits(&request.tests.excluded, class, class, false); }

bool selection_names_nested(const char *class) {
    bool fits = false;
    VECTOR_EACH (pattern, request.tests.included) {
        size_t length = strcspn(*pattern, "$#");
        char *outer = text_trimmed(*pattern, length);
        fits |= (*pattern)[length] == '$' && class_fits(outer, class);
        free(outer);
    }
    return fits;
}

bool selection_has_in_shard(const char *text) { return hash_text(text) % shard_count == own_shard - 1; }
