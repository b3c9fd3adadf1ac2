// Writes the page: a fixed template, with the result inside it as JSON for its script to draw.
#include "base/files.h"
#include "base/spared.h"
#include "report/json.h"
#include "report/page.h"

#include <inttypes.h>

extern const char embedded_report_page_frame_html[], embedded_report_page_style_css[], embedded_report_page_data_js[],
    embedded_report_page_elements_js[], embedded_report_page_source_js[], embedded_report_page_waits_js[],
    embedded_report_page_cause_js[], embedded_report_page_steps_js[], embedded_report_page_overview_js[],
    embedded_report_page_picker_js[], embedded_report_page_main_js[];

// They become one script, in this order.
static const char *const SCRIPTS[] = {
    embedded_report_page_elements_js, embedded_report_page_data_js,   embedded_report_page_source_js,
    embedded_report_page_waits_js,    embedded_report_page_cause_js,  embedded_report_page_steps_js,
    embedded_report_page_overview_js, embedded_report_page_picker_js, embedded_report_page_main_js};

static void append_text(Bytes *page, const char *text) { bytes_append(page, text, strlen(text)); }

// Without a '<' nothing in the data can close its script element.
static int append_data(const char *json, size_t length, void *page) {
    for (const char *at = json; at < json + length; at++)
        bytes_append(page, *at == '<' ? "\\u003c" : at, *at == '<' ? 6 : 1);
    return 0;
}

// Copies the template up to the mark, and gives what follows the mark.
static const char *copy_until(Bytes *page, const char *rest, const char *mark) {
    const char *at = strstr(rest, mark);
    if (!at) fatal("the page's template lacks %s", mark);
    bytes_append(page, rest, (size_t)(at - rest));
    return at + strlen(mark);
}

// Takes the data over.
static bool write_page(json_t *data, const char *path, Error *error) {
    Bytes page = {0};
    const char *rest = copy_until(&page, embedded_report_page_frame_html, "/* style */");
    append_text(&page, embedded_report_page_style_css);
    rest = copy_until(&page, rest, "/* data */");
    if (json_dump_callback(data, append_data, &page, JSON_COMPACT) != 0) fatal_out_of_memory("the page");
    json_decref(data);
    rest = copy_until(&page, rest, "/* scripts */");
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) append_text(&page, SCRIPTS[i]);
    append_text(&page, rest);
    bool written = file_write_output(path, page.items, page.count, error);
    VECTOR_FREE(page);
    return written;
}

// The tests of a run share a class path, so a file's name means the same file in each part.
static json_t *page_data(const char *title, const char *summary, const json_t *tests) {
    static const char *const kept[] = {"name", "verdict", "reason", "assumptions"};
    json_t *shown = json_array(), *files = json_object();
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i), *part = json_object_get(test, "page");
        json_t *copy = json_pack("{sO*}", "errors", json_object_get(part, "errors"));
        for (size_t k = 0; k < COUNT_OF(kept); k++)
            if (json_object_get(test, kept[k])) json_object_set(copy, kept[k], json_object_get(test, kept[k]));
        json_array_append_new(shown, copy);
        if (part) json_object_update_missing(files, json_object_get(part, "files"));
    }
    return json_pack("{so so so so}", "title", json_text(title), "summary", json_text(summary), "tests", shown, "files",
                     files);
}

bool page_write_run(const char *title, const char *summary, const json_t *tests, const char *path, Error *error) {
    json_t *data = page_data(title, summary, tests);
    json_object_set_new(data, "is_run", json_true());
    return write_page(data, path, error);
}

bool report_html(Report *report, const Result *result, const char *path, Error *error) {
    const Launch *launch = report->launch;
    json_t *test = result_json("check", launch, result);
    json_object_set_new(test, "name", json_text(launch->main_class));
    json_object_set_new(test, "page", page_part(report, result));
    uint64_t states = result->statistics.states;
    char *summary = format_text("%" PRIu64 " state%s; --timeouts %s", states, states == 1 ? "" : "s",
                                json_string_value(json_object_get(test, "timeouts")));
    json_t *tests = json_pack("[o]", test), *data = page_data(launch->main_class, summary, tests);
    json_decref(tests);
    free(summary);
    return write_page(data, path, error);
}
