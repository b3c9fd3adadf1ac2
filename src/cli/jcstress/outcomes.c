#include "cli/jcstress/outcomes.h"

#include "cli/junit/xml.h"
#include "report/json.h"
#include "report/report.h"

enum { WIDEST_OUTCOME = 40 };

static const char INTERESTING[] = "ACCEPTABLE_INTERESTING";

// NULL for an outcome that no @Outcome matches.
static json_t *declaration_of(const json_t *declared, const TestNote *note) {
    long number = strtol(note->owner, NULL, 10);
    return number < 0 ? NULL : json_array_get(declared, (size_t)number);
}

static json_t *list_declared(const TestSearch *search) {
    json_t *declared = json_array();
    VECTOR_EACH (note, search->notes) {
        if (note_is(note, "declared")) {
            json_array_append_new(declared, json_pack("{s[] so so sb}", "ids", "expect", json_text(note->id),
                                                      "description", json_text(note->text), "reached", false));
        }
        json_t *declaration = declaration_of(declared, note);
        if (note_is(note, "id")) json_array_append_new(json_object_get(declaration, "ids"), json_text(note->text));
        if (note_is(note, "reached")) json_object_set_new(declaration, "reached", json_true());
    }
    return declared;
}

static int compare_texts(const void *one, const void *other) {
    return strverscmp(((const TestNote *)one)->text, ((const TestNote *)other)->text);
}

// Sorted, since workers find them in any order.
static json_t *list_outcomes(const TestSearch *search, const json_t *declared) {
    VECTOR(TestNote) reached = {0};
    VECTOR_EACH (note, search->notes)
        if (note_is(note, "reached")) VECTOR_PUSH(reached, *note);
    if (reached.count) qsort(reached.items, reached.count, sizeof *reached.items, compare_texts);
    json_t *outcomes = json_array();
    VECTOR_EACH (note, reached) {
        const json_t *declaration = declaration_of(declared, note);
        const char *expect = declaration ? text_in(declaration, "expect") : "FORBIDDEN";
        const char *description = declaration ? text_in(declaration, "description") : "No @Outcome matches it.";
        json_array_append_new(outcomes, json_pack("{so ss ss}", "outcome", json_text(note->text), "expect", expect,
                                                  "description", description));
    }
    VECTOR_FREE(reached);
    return outcomes;
}

// Capitals are for what is an error.
static const char *word_for(const char *expect) {
    return strcmp(expect, "ACCEPTABLE") == 0 ? "acceptable" : strcmp(expect, INTERESTING) == 0 ? "interesting" : expect;
}

static void end_line(FILE *stream, const json_t *entry, int padding) {
    if (*text_in(entry, "description")) (void)fprintf(stream, "%*s  ", padding > 0 ? padding : 0, "");
    print_plain(stream, text_in(entry, "description"));
    (void)fputc('\n', stream);
}

static void print_outcomes(FILE *stream, const json_t *outcomes) {
    int width = 0;
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        size_t length = strlen(text_in(json_array_get(outcomes, i), "outcome"));
        if (length <= WIDEST_OUTCOME && (int)length > width) width = (int)length;
    }
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        const json_t *outcome = json_array_get(outcomes, i);
        (void)fprintf(stream, "  %-11s  ", word_for(text_in(outcome, "expect")));
        print_plain(stream, text_in(outcome, "outcome"));
        end_line(stream, outcome, width - (int)strlen(text_in(outcome, "outcome")));
    }
}

static void print_unreached(FILE *stream, const json_t *declaration, bool is_complete) {
    const json_t *ids = json_object_get(declaration, "ids");
    (void)fprintf(stream, "  interesting, but not reached%s: ", is_complete ? "" : " so far");
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        (void)fputs(i ? " or " : "", stream);
        print_plain(stream, *id ? id : "any other outcome");
    }
    end_line(stream, declaration, 0);
}

static json_t *report_with_table(const json_t *result, const json_t *outcomes, const json_t *declared) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) fatal_out_of_memory("the report");
    print_outcomes(stream, outcomes);
    for (size_t i = 0; i < json_array_size(declared); i++) {
        const json_t *declaration = json_array_get(declared, i);
        if (strcmp(text_in(declaration, "expect"), INTERESTING) == 0 &&
            json_is_false(json_object_get(declaration, "reached")))
            print_unreached(stream, declaration, !*text_in(result, "reason"));
    }
    (void)fputs(text_in(result, "report"), stream);
    if (fclose(stream) != 0) fatal_out_of_memory("the report");
    json_t *report = json_text(text);
    free(text);
    return report;
}

void outcomes_add_to_result(TestSearch *search) {
    json_t *declared = list_declared(search), *outcomes = list_outcomes(search, declared);
    json_object_set_new(search->result, "report", report_with_table(search->result, outcomes, declared));
    json_object_set_new(search->result, "outcomes", outcomes);
    json_object_set_new(search->result, "declared", declared);
}
