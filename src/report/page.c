// Turns a result's errors into the data that the page's script draws.
#include "report/page.h"

#include "report/json.h"
#include "report/story.h"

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

json_t *page_part(Report *report, const Result *result) {
    json_t *errors = json_array(), *files = json_object();
    VECTOR_EACH (finding, result->findings) {
        json_t *error = finding_json(finding);
        json_object_set_new(error, "headline", owned_text(finding_headline(finding)));
        json_object_set_new(error, "caveat", owned_text(finding_caveat(finding)));
        json_object_set_new(error, "threads", threads_json(finding));
        json_object_set_new(error, "steps", steps_json(report, finding, files));
        json_array_append_new(errors, error);
    }
    return json_pack("{so so}", "errors", errors, "files", files);
}
