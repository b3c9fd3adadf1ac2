#include "cli/junit/xml.h"

#include "base/files.h"
#include "base/spared.h"
#include "cli/request.h"

#include <string.h>

static void append(Bytes *xml, const char *text) { bytes_append(xml, text, strlen(text)); }

// Of the code for one of the report's colours with which the text starts, or 0.
static size_t colour_length(const char *text) {
    if (!text_starts_with(text, "\033[")) return 0;
    size_t length = 2 + strspn(text + 2, "0123456789;");
    return text[length] == 'm' ? length + 1 : 0;
}

// The text is UTF-8. XML cannot hold control characters, U+FFFE or U+FFFF, not even as references.
static void append_escaped(Bytes *xml, const char *text, size_t length) {
    static const char *const references[] = {['<'] = "&lt;",   ['>'] = "&gt;",   ['&'] = "&amp;", ['"'] = "&quot;",
                                             ['\n'] = "&#10;", ['\r'] = "&#13;", ['\t'] = "&#9;"};
    for (const char *end = text + length; text < end; text++) {
        unsigned char letter = (unsigned char)*text;
        size_t colour = colour_length(text);
        if (colour) {
            text += colour - 1;
        } else if (text_starts_with(text, "\xEF\xBF\xBE") || text_starts_with(text, "\xEF\xBF\xBF")) {
            append(xml, "?");
            text += 2;
        } else if (letter < COUNT_OF(references) && references[letter]) {
            append(xml, references[letter]);
        } else {
            VECTOR_PUSH(*xml, letter < ' ' ? '?' : letter);
        }
    }
}

static void append_attribute(Bytes *xml, const char *name, const char *text, size_t length) {
    append(xml, " ");
    append(xml, name);
    append(xml, "=\"");
    append_escaped(xml, text, length);
    append(xml, "\"");
}

static void append_element(Bytes *xml, const char *tag, const char *type, const char *message, const char *body) {
    append(xml, "      <");
    append(xml, tag);
    if (*type) append_attribute(xml, "type", type, strlen(type));
    append_attribute(xml, "message", message, strlen(message));
    append(xml, ">");
    append_escaped(xml, body, strlen(body));
    append(xml, "</");
    append(xml, tag);
    append(xml, ">\n");
}

static double seconds_of(const json_t *test) {
    return json_number_value(json_object_get(json_object_get(test, "statistics"), "seconds"));
}

bool is_let_pass(const json_t *test) {
    return request.tests.allows_incomplete && strcmp(text_in(test, "cause"), "limit") == 0;
}

// An unfinished search is an error rather than a skip, so that a build passes on it only if that was asked for.
static void append_test(Bytes *xml, const json_t *test) {
    const char *name = text_in(test, "name"), *verdict = text_in(test, "verdict");
    size_t class_length = strcspn(name, "#");
    const char *method = name[class_length] ? name + class_length + 1 : name;
    char *time = format_text(" time=\"%.3f\">\n", seconds_of(test));
    append(xml, "    <testcase");
    append_attribute(xml, "classname", name, class_length);
    append_attribute(xml, "name", method, strlen(method));
    append(xml, time);
    free(time);
    const json_t *error = json_array_get(json_object_get(test, "errors"), 0);
    if (error) {
        const char *type = text_in(error, *text_in(error, "exception") ? "exception" : "kind");
        append_element(xml, "failure", type, text_in(error, "message"), text_in(test, "report"));
    }
    if (is_let_pass(test)) {
        append(xml, "      <system-out>incomplete: ");
        append_escaped(xml, text_in(test, "reason"), strlen(text_in(test, "reason")));
        append(xml, "</system-out>\n");
    } else if (strcmp(verdict, "incomplete") == 0) {
        const char *type = json_is_false(json_object_get(test, "passed_once")) ? "early-limit" : text_in(test, "cause");
        append_element(xml, "error", type, text_in(test, "reason"), "");
    }
    if (strcmp(verdict, "skipped") == 0) append_element(xml, "skipped", "", text_in(test, "reason"), "");
    append(xml, "    </testcase>\n");
}

size_t count_verdicts(const json_t *tests, const char *verdict) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(tests); i++)
        count += strcmp(text_in(json_array_get(tests, i), "verdict"), verdict) == 0;
    return count;
}

bool junit_xml_write(const json_t *tests, const char *path, Error *error) {
    double seconds = 0;
    for (size_t i = 0; i < json_array_size(tests); i++) seconds += seconds_of(json_array_get(tests, i));
    size_t errors = count_verdicts(tests, "incomplete");
    for (size_t i = 0; i < json_array_size(tests); i++) errors -= is_let_pass(json_array_get(tests, i));
    char *head = format_text("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"cupper\" "
                             "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
                             json_array_size(tests), count_verdicts(tests, "error"), errors,
                             count_verdicts(tests, "skipped"), seconds);
    Bytes xml = {0};
    append(&xml, head);
    free(head);
    for (size_t i = 0; i < json_array_size(tests); i++) append_test(&xml, json_array_get(tests, i));
    append(&xml, "  </testsuite>\n</testsuites>\n");
    bool written = file_write_output(path, xml.items, xml.count, error);
    VECTOR_FREE(xml);
    return written;
}
