// Turns a result's errors into the data that the page's script draws. page/data.js has the types.
#include "report/page.h"

#include "base/durations.h"
#include "report/json.h"
#include "report/story.h"

typedef struct {
    Sources *sources;
    json_t *files;        // each file's lines, by its name
    json_t *places;       // of the error at hand; a long trace comes to the same few again and again
    json_t *place_by_key; // their indexes
} Builder;

static json_t *owned_text(char *text) {
    json_t *json = json_text(text);
    free(text);
    return json;
}

// The script takes a missing flag as false, which keeps a long trace small.
static void set_flag(json_t *object, const char *key, bool is_set) {
    if (is_set) json_object_set_new(object, key, json_true());
}

// Takes the text over, and adds the place's file to the page when it is new there.
static json_t *place_json(Builder *builder, const Place *place, char *text) {
    const SourceFile *file = source_of(builder->sources, place);
    json_t *name = json_text(file ? file->name : NULL);
    if (file && !json_object_get(builder->files, json_string_value(name))) {
        json_t *lines = json_array();
        VECTOR_EACH (line, file->lines) json_array_append_new(lines, json_text(*line));
        json_object_set_new(builder->files, json_string_value(name), lines);
    }
    return json_pack("{so so si}", "text", owned_text(text), "file", name, "line", place->line);
}

static json_t *place_index(Builder *builder, const Place *place) {
    char *key = format_text("%s:%d", place->class_name ? place->class_name : "", place->line);
    json_t *index = json_object_get(builder->place_by_key, key);
    if (!index) {
        index = json_integer((json_int_t)json_array_size(builder->places));
        json_object_set_new_nocheck(builder->place_by_key, key, index);
        json_array_append_new(builder->places, place_json(builder, place, place_text(place)));
    }
    free(key);
    return index;
}

static json_t *step_json(Builder *builder, const Moment *moment) {
    json_t *notes = json_array();
    VECTOR_EACH (note, moment->notes) {
        json_t *json = json_pack("{so}", "text", json_text(note->text));
        set_flag(json, "matters", note->matters);
        json_array_append_new(notes, json);
    }
    json_t *step = json_pack("{si sO so}", "thread", moment->thread, "place", place_index(builder, &moment->place),
                             "notes", notes);
    set_flag(step, "matters", moment->matters);
    set_flag(step, "fails", moment->is_failure);
    set_flag(step, "is_gap", moment->is_gap);
    set_flag(step, "is_library", moment->is_library);
    return step;
}

static void add_steps(Builder *builder, const Finding *finding, json_t *error) {
    json_t *steps = json_array();
    builder->places = json_array();
    builder->place_by_key = json_object();
    Story story = story_of(finding);
    VECTOR_EACH (moment, story) json_array_append_new(steps, step_json(builder, moment));
    story_free(&story);
    json_decref(builder->place_by_key);
    json_object_set_new(error, "places", builder->places);
    json_object_set_new(error, "steps", steps);
}

static json_t *stack_json(Builder *builder, const ThreadSnapshot *thread) {
    json_t *frames = json_array();
    VECTOR_EACH (frame, thread->stack) {
        char *place = place_text(frame);
        char *text = format_text("%s.%s(%s)", frame->class_name, frame->method, frame->file ? place : "Unknown Source");
        json_array_append_new(frames, place_json(builder, frame, text));
        free(place);
    }
    return frames;
}

static json_t *threads_json(Builder *builder, const Finding *finding) {
    json_t *threads = json_array();
    for (unsigned i = 0; i < finding->threads.count; i++) {
        const ThreadSnapshot *thread = &finding->threads.items[i];
        json_t *json = json_pack("{so}", "name", json_text(thread_title(finding, i)));
        if (finding_is_standstill(finding) && thread_is_live(thread)) {
            json_object_set_new(json, "plight", owned_text(thread_plight(finding, i)));
            json_object_set_new(json, "awaited", json_text(thread->awaited));
            json_object_set_new(json, "holder", json_integer(thread->awaited_thread));
            json_object_set_new(json, "stack", stack_json(builder, thread));
        }
        json_array_append_new(threads, json);
    }
    return threads;
}

json_t *page_part(Report *report, const Result *result) {
    Builder builder = {.sources = &report->sources, .files = json_object()};
    json_t *errors = json_array();
    VECTOR_EACH (finding, result->findings) {
        json_t *error = finding_json(finding);
        json_object_set_new(error, "headline", owned_text(finding_headline(finding)));
        json_object_set_new(error, "caveat", owned_text(finding_caveat(finding)));
        json_object_set_new(error, "stall", json_text(finding->stall ? duration_text(finding->stall) : NULL));
        json_object_set_new(error, "threads", threads_json(&builder, finding));
        add_steps(&builder, finding, error);
        json_array_append_new(errors, error);
    }
    return json_pack("{so so}", "errors", errors, "files", builder.files);
}
