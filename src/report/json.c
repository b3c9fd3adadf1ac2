// The result as JSON.
#include "report/json.h"

#include "base/files.h"
#include "base/spared.h"
#include "jdk/hooks.h"
#include "report/wording.h"

enum { FORMAT = 1, LONGEST_CHARACTER = 4 };

// Jansson is the judge of what is UTF-8.
static size_t character_length(const char *text) {
    for (size_t length = 1; length <= LONGEST_CHARACTER && text[length - 1]; length++) {
        json_t *character = json_stringn(text, length);
        if (!character) continue;
        json_decref(character);
        return length;
    }
    return 0;
}

json_t *json_text(const char *text) {
    if (!text) return json_null();
    json_t *string = json_string(text);
    if (string) return string;
    Bytes mended = {0};
    while (*text) {
        size_t length = character_length(text);
        bytes_append(&mended, length ? text : "\xEF\xBF\xBD", length ? length : 3);
        text += length ? length : 1;
    }
    string = json_stringn((const char *)mended.items, mended.count);
    VECTOR_FREE(mended);
    return string;
}

static void set_text(json_t *object, const char *key, const char *text) {
    if (text) json_object_set_new(object, key, json_text(text));
}

static json_t *with_place(json_t *json, const Place *place) {
    set_text(json, "class", place->class_name);
    set_text(json, "method", place->method);
    set_text(json, "file", place->file);
    if (place->line > 0) json_object_set_new(json, "line", json_integer(place->line));
    return json;
}

static json_t *place_json(const Finding *finding, unsigned thread, const Place *place) {
    return with_place(json_pack("{so}", "thread", json_text(thread_name(finding, thread))), place);
}

static json_t *stack_json(const ThreadSnapshot *thread) {
    json_t *frames = json_array();
    VECTOR_EACH (place, thread->stack) json_array_append_new(frames, with_place(json_object(), place));
    return frames;
}

static json_t *accesses_json(const Finding *finding) {
    json_t *accesses = json_array();
    for (size_t i = 0; i < COUNT_OF(finding->race); i++) {
        json_t *access = place_json(finding, finding->race[i].thread, &finding->race[i].place);
        set_text(access, "access", finding->race[i].is_write ? "write" : "read");
        json_object_set_new(access, "caller", with_place(json_object(), &finding->race[i].caller));
        json_array_append_new(accesses, access);
    }
    return accesses;
}

static json_t *standing_json(const Finding *finding) {
    json_t *threads = json_array();
    for (unsigned i = 0; i < finding->threads.count; i++) {
        if (!thread_is_live(&finding->threads.items[i])) continue;
        Place place = application_place(&finding->threads.items[i]);
        json_t *thread = place_json(finding, i, &place);
        char *plight = thread_plight(finding, i);
        set_text(thread, "state", plight);
        free(plight);
        json_object_set_new(thread, "stack", stack_json(&finding->threads.items[i]));
        json_array_append_new(threads, thread);
    }
    return threads;
}

static json_t *assumptions_json(const Launch *launch, const Result *result) {
    Strings texts = {0};
    json_t *array = json_array();
    result_list_assumptions(result, launch, &texts);
    VECTOR_EACH (text, texts) json_array_append_new(array, json_text(*text));
    VECTOR_FREE(texts);
    return array;
}

static json_t *stale_json(const Finding *finding, const Step *step, const Event *event) {
    const Staleness *staleness = &event->staleness;
    json_t *access = place_json(finding, step->thread, &event->place);
    json_t *missed =
        staleness->place.class_name ? place_json(finding, staleness->thread, &staleness->place) : json_object();
    set_text(access, "access", event->kind == EVENT_WRITE ? "write" : "read");
    set_text(access, "variable", event->subject);
    set_text(access, "value", event->value);
    set_text(missed, "value", staleness->latest);
    json_object_set_new(access, "missed", missed);
    return access;
}

static void add_staleness(json_t *json, const Finding *finding) {
    json_t *accesses = json_array(), *texts = json_array();
    Strings faults = {0};
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            if (event->staleness.latest) json_array_append_new(accesses, stale_json(finding, step, event));
        }
    }
    finding_list_faults(finding, &faults);
    VECTOR_EACH (fault, faults) json_array_append_new(texts, json_text(*fault));
    if (json_array_size(accesses)) json_object_set(json, "stale", accesses), json_object_set(json, "to_mend", texts);
    json_decref(accesses);
    json_decref(texts);
    VECTOR_FREE(faults);
}

json_t *finding_json(const Finding *finding) {
    json_t *json = json_pack("{ss}", "kind", finding_kind_name(finding->kind));
    set_text(json, finding->kind == FINDING_PROPERTY ? "property" : "exception", finding->exception);
    char *headline = finding_headline(finding);
    set_text(json, "message", finding->message || finding->exception ? finding->message : headline);
    free(headline);
    bool is_bare = finding_is_bare(finding);
    if (finding->kind == FINDING_EXIT && !is_bare)
        json_object_set_new(json, "status", json_integer(finding->exit_status));
    if (finding->kind == FINDING_RACE && !is_bare) json_object_set_new(json, "accesses", accesses_json(finding));
    set_text(json, "sink", finding->sink);
    set_text(json, "text", finding->sink_text);
    if (finding->stall) json_object_set_new(json, "stall", json_real((double)finding->stall / 1e9));
    add_staleness(json, finding);
    if (finding->was_cut_off) json_object_set_new(json, "closed_network", json_true());
    if (finding_is_standstill(finding) && !is_bare) json_object_set_new(json, "threads", standing_json(finding));
    set_text(json, "cut_short", finding->cut_short);
    if (finding->omitted_steps)
        json_object_set_new(json, "omitted_transitions", json_integer((json_int_t)finding->omitted_steps));
    set_text(json, "stack_trace", finding->stack_trace);
    set_text(json, "replay", finding->replay);
    json_t *arguments = json_array();
    VECTOR_EACH (argument, finding->arguments) json_array_append_new(arguments, json_text(*argument));
    if (finding->arguments.count) json_object_set(json, "args", arguments);
    json_decref(arguments);
    json_t *values = json_array();
    VECTOR_EACH (value, finding->values) json_array_append_new(values, json_text(*value));
    if (finding->values.count) json_object_set(json, "values", values);
    json_decref(values);
    set_text(json, "stdin", finding->standard_input);
    return json;
}

static void add_counter(const char *name, int32_t value, void *counters) {
    json_t *key = json_text(name);
    json_object_set_new(counters, json_string_value(key), json_integer(value));
    json_decref(key);
}

static json_t *branching_json(const Result *result) {
    json_t *lines = json_array();
    for (const BranchingLine *at = result->branching; at < result->branching + result->branching_count; at++) {
        json_t *json = json_pack("{so so}", "class", json_text(at->class_name), "method", json_text(at->method));
        set_text(json, "file", at->file[0] ? at->file : NULL);
        if (at->line > 0) json_object_set_new(json, "line", json_integer(at->line));
        json_object_set_new(json, "share", json_real(at->share));
        json_array_append_new(lines, json);
    }
    return lines;
}

json_t *result_json(const char *command, const Launch *launch, const Result *result) {
    static const char *const verdicts[] = {
        [VERDICT_OK] = "ok", [VERDICT_ERROR] = "error", [VERDICT_INCOMPLETE] = "incomplete"};
    json_t *json = json_pack("{si ss ss}", "format", FORMAT, "command", command, "verdict", verdicts[result->verdict]);
    set_text(json, "reason", result->reason);
    if (strcmp(command, "run") != 0) set_text(json, "timeouts", launch->timeouts == TIMEOUTS_LAST ? "last" : "any");
    if (result->verdict == VERDICT_OK) json_object_set_new(json, "assumptions", assumptions_json(launch, result));
    json_t *errors = json_array();
    VECTOR_EACH (finding, result->findings) json_array_append_new(errors, finding_json(finding));
    json_object_set_new(json, "errors", errors);
    if (result->branching_count) json_object_set_new(json, "branching", branching_json(result));
    json_t *counters = json_object();
    if (launch_setting(launch, "target.test_method")) hooks_each_counter(add_counter, counters);
    if (json_object_size(counters)) json_object_set(json, "counters", counters);
    json_decref(counters);
    const Statistics *counts = &result->statistics;
    json_object_set_new(json, "statistics",
                        json_pack("{sI sI sI sI sI sI sf}", "states", (json_int_t)counts->states, "transitions",
                                  (json_int_t)counts->transitions, "instructions", (json_int_t)counts->instructions,
                                  "end_states", (json_int_t)counts->end_states, "max_depth",
                                  (json_int_t)counts->max_depth, "peak_bytes", (json_int_t)counts->peak_bytes,
                                  "seconds", counts->seconds));
    return json;
}

bool json_save(const json_t *json, const char *path, Error *error) {
    char *dumped = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    if (!dumped) fatal_out_of_memory("the JSON result");
    char *text = format_text("%s\n", dumped);
    bool written = file_write_output(path, text, strlen(text), error);
    free(text);
    free(dumped);
    return written;
}
