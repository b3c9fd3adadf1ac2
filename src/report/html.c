// Writes the page: a fixed template, with the result inside it as JSON for its script to draw.
#include "base/files.h"
#include "base/spared.h"
#include "report/json.h"
#include "report/report.h"
#include "report/story.h"

extern const char embedded_report_page_html[], embedded_report_page_css[], embedded_report_page_js[];

static json_t *owned_text(char *text) {
    json_t *json = json_text(text);
    free(text);
    return json;
}

// Adds the place's file to `files` when it is new there, and gives its key.
static json_t *file_key(Report *report, const Place *place, json_t *files) {
    const SourceFile *file = source_of(&report->sources, place);
    json_t *key = json_text(file ? file->name : NULL);
    if (!file || json_object_get(files, json_string_value(key))) return key;
    json_t *lines = json_array();
    VECTOR_EACH (line, file->lines) json_array_append_new(lines, json_text(*line));
    json_object_set_new(files, json_string_value(key), lines);
    return key;
}

static json_t *steps_json(Report *report, const Finding *finding, json_t *files) {
    json_t *steps = json_array();
    Story story = story_of(finding);
    VECTOR_EACH (moment, story) {
        json_t *notes = json_array();
        VECTOR_EACH (note, moment->notes)
            json_array_append_new(notes, json_pack("{so sb}", "text", json_text(note->text), "matters", note->matters));
        json_array_append_new(steps,
                              json_pack("{si so so si so sb sb}", "thread", moment->thread, "place",
                                        owned_text(place_text(&moment->place)), "file",
                                        file_key(report, &moment->place, files), "line", moment->place.line, "notes",
                                        notes, "matters", moment->matters, "fails", moment->is_failure));
    }
    story_free(&story);
    return steps;
}

static json_t *threads_json(const Finding *finding) {
    json_t *threads = json_array();
    for (unsigned i = 0; i < finding->threads.count; i++) {
        const ThreadSnapshot *thread = &finding->threads.items[i];
        bool is_stuck = finding_is_standstill(finding) && thread_is_live(thread);
        json_array_append_new(threads, json_pack("{so so so si}", "name", json_text(thread_name(finding, i)), "plight",
                                                 owned_text(is_stuck ? thread_plight(finding, i) : NULL), "awaited",
                                                 json_text(thread->awaited), "holder", thread->awaited_thread));
    }
    return threads;
}

static char *page_data(Report *report, const Result *result) {
    json_t *data = result_json("check", report->launch, result);
    json_t *files = json_object();
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        json_t *error = json_array_get(json_object_get(data, "errors"), i);
        json_object_set_new(error, "headline", owned_text(finding_headline(finding)));
        json_object_set_new(error, "caveat", owned_text(finding_caveat(finding)));
        json_object_set_new(error, "threads", threads_json(finding));
        json_object_set_new(error, "steps", steps_json(report, finding, files));
    }
    json_object_set_new(data, "files", files);
    json_object_set_new(data, "program", json_text(report->launch->main_class));
    char *text = json_dumps(data, JSON_COMPACT);
    if (!text) fatal_out_of_memory("the page");
    json_decref(data);
    return text;
}

// Copies the template up to the mark, and gives what follows the mark.
static const char *copy_until(Bytes *page, const char *rest, const char *mark) {
    const char *at = strstr(rest, mark);
    if (!at) fatal("the page's template lacks %s", mark);
    bytes_append(page, rest, (size_t)(at - rest));
    return at + strlen(mark);
}

bool report_html(Report *report, const Result *result, const char *path, Error *error) {
    Bytes page = {0};
    const char *rest = copy_until(&page, embedded_report_page_html, "/* page.css */");
    bytes_append(&page, embedded_report_page_css, strlen(embedded_report_page_css));
    rest = copy_until(&page, rest, "/* data */");
    char *data = page_data(report, result);
    // Without a '<' nothing in the data can close its script element.
    for (const char *at = data; *at; at++) bytes_append(&page, *at == '<' ? "\\u003c" : at, *at == '<' ? 6 : 1);
    free(data);
    rest = copy_until(&page, rest, "/* page.js */");
    bytes_append(&page, embedded_report_page_js, strlen(embedded_report_page_js));
    bytes_append(&page, rest, strlen(rest));
    bool written = file_write_output(path, page.items, page.count, error);
    VECTOR_FREE(page);
    return written;
}
