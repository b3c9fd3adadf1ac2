// Replay files: the launch, the input's values and the schedule of one error, as JSON.
#include "explore/findings.h"

#include "base/files.h"

enum { REPLAY_FORMAT = 1, LARGEST_REPLAY = 1 << 30 };
static const char KIND[] = "cupper explore replay";

// JSON has no way to hold a name that is not UTF-8, so each byte is written as the character of that number.
static json_t *bytes_json(const char *text) {
    if (!text) return json_null();
    Bytes wide = {0};
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at >= 0x80) VECTOR_PUSH(wide, (uint8_t)(0xc0 | *at >> 6));
        VECTOR_PUSH(wide, (uint8_t)(*at >= 0x80 ? *at & 0xbf : *at));
    }
    VECTOR_PUSH(wide, 0);
    json_t *json = json_string((const char *)wide.items);
    VECTOR_FREE(wide);
    return json;
}

// In place: the JSON lives as long as the process.
static const char *json_bytes(const json_t *json) {
    char *text = (char *)json_string_value(json);
    char *to = text;
    for (const uint8_t *at = (const uint8_t *)text; at && *at; at += *at >= 0x80 ? 2 : 1)
        *to++ = (char)(*at >= 0x80 ? *at << 6 | (at[1] & 0x3f) : *at);
    if (to) *to = 0;
    return text;
}

static json_t *strings_json(const Strings *strings) {
    json_t *array = json_array();
    VECTOR_EACH (text, *strings) json_array_append_new(array, bytes_json(*text));
    return array;
}

static bool json_strings(const json_t *array, Strings *strings) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!json_is_string(json_array_get(array, i))) return false;
        VECTOR_PUSH(*strings, json_bytes(json_array_get(array, i)));
    }
    return true;
}

bool replay_write(const char *file, const Finding *finding, const Schedule *schedule, Error *error) {
    const Launch *launch = findings.launch;
    json_t *steps = json_array();
    VECTOR_EACH (step, *schedule)
        json_array_append_new(steps, json_pack("[iibIb]", step->move.thread, step->move.choice, step->move.times_out,
                                               (json_int_t)step->points, step->ends_at_point));
    json_t *json = json_pack(
        "{ss si so so so so so so sb si si sb sb so si so so so}", "kind", KIND, "format", REPLAY_FORMAT, "java_home",
        bytes_json(vm.jdk.home), "class_path", bytes_json(class_path_text(vm.class_path)), "main_class",
        bytes_json(launch->main_class), "method", bytes_json(findings.options->method), "arguments",
        strings_json(&launch->arguments), "properties", strings_json(&launch->properties), "timeouts_last",
        launch->timeouts == TIMEOUTS_LAST, "processors", launch->processors, "size", (int)inputs.size, "size_given",
        findings.options->size >= 0, "stdin", findings.options->standard_input, "exception",
        bytes_json(finding->exception), "facts", (int)vm.facts, "threads", json_boolean(execution.has_threads),
        "values", input_to_json(&path.input, false), "schedule", steps);
    char *text = json_dumps(json, JSON_COMPACT);
    if (!text) fatal_out_of_memory("a replay file");
    bool is_written = file_write(file, text, strlen(text), error);
    free(text);
    json_decref(json);
    return is_written;
}

static json_t *load(const char *file) {
    Bytes content = {0};
    Error ignored; // whoever owns the other kind of replay file says why it cannot be read
    json_t *json = file_read(file, LARGEST_REPLAY, &content, &ignored)
                       ? json_loadb((char *)content.items, content.count, 0, NULL)
                       : NULL;
    VECTOR_FREE(content);
    const char *kind = json_string_value(json_object_get(json, "kind"));
    if (kind && strcmp(kind, KIND) == 0) return json;
    json_decref(json);
    return NULL;
}

bool explore_owns_replay(const char *file) {
    json_t *json = load(file);
    bool is_ours = json != NULL;
    json_decref(json);
    return is_ours;
}

static bool read_schedule(const json_t *steps, Schedule *schedule) {
    for (size_t i = 0; i < json_array_size(steps); i++) {
        int thread = 0;
        int choice = 0;
        int times_out = 0;
        int ends_at_point = 0;
        json_int_t points = 0;
        if (json_unpack(json_array_get(steps, i), "[iibIb]", &thread, &choice, &times_out, &points, &ends_at_point) !=
            0)
            return false;
        Move move = {.thread = (uint16_t)thread, .times_out = times_out, .choice = choice};
        VECTOR_PUSH(*schedule, (ScheduleStep){move, (uint64_t)points, ends_at_point});
    }
    return true;
}

static bool read_launch(const json_t *json, Launch *launch, ExploreOptions *options) {
    launch->java_home = json_bytes(json_object_get(json, "java_home"));
    launch->class_path = json_bytes(json_object_get(json, "class_path"));
    launch->main_class = json_bytes(json_object_get(json, "main_class"));
    launch->timeouts = json_is_true(json_object_get(json, "timeouts_last")) ? TIMEOUTS_LAST : TIMEOUTS_ANY;
    launch->processors = (int)json_integer_value(json_object_get(json, "processors"));
    options->method = json_bytes(json_object_get(json, "method"));
    options->standard_input = json_is_true(json_object_get(json, "stdin"));
    options->size = json_is_true(json_object_get(json, "size_given")) ? 0 : -1;
    return launch->class_path && launch->main_class &&
           json_strings(json_object_get(json, "arguments"), &launch->arguments) &&
           json_strings(json_object_get(json, "properties"), &launch->properties);
}

bool explore_replay(const char *file, Launch *launch, Result *result, Error *error) {
    static json_t *json;
    static ExploreOptions options;
    static Schedule schedule;
    json = load(file);
    json_int_t size = json_integer_value(json_object_get(json, "size"));
    if (json_integer_value(json_object_get(json, "format")) != REPLAY_FORMAT)
        return error_set(error, "%s is not a replay file of format %d", file, REPLAY_FORMAT);
    if (size < 0 || size > LARGEST_SIZE || !read_launch(json, launch, &options) ||
        !read_schedule(json_object_get(json, "schedule"), &schedule) ||
        !input_from_json(json_object_get(json, "values"), &path.input))
        return error_set(error, "%s is damaged", file);
    if (!explore_open(launch, &options, (uint32_t)size, error)) return false;
    vm.facts |= (uint32_t)json_integer_value(json_object_get(json, "facts"));
    if (json_is_true(json_object_get(json, "threads"))) execute_expect_threads();
    Ending ending = execute_concretely(UINT64_MAX, &schedule, true);
    if (ending == ENDING_BAD_INPUT) return error_set(error, "%s", vm.problem.text);
    const char *expected = json_bytes(json_object_get(json, "exception"));
    bool is_same = expected ? ending == ENDING_EXCEPTION &&
                                  strcmp(expected, class_java_name(class_of(vm.current->state.exception))) == 0
                            : ending == ENDING_DEADLOCK;
    if (!is_same) return error_set(error, "%s no longer leads to its error; has the program changed?", file);
    Finding finding = {0};
    findings_describe(ending, &finding);
    VECTOR_PUSH(result->findings, finding);
    result->verdict = VERDICT_ERROR;
    result->statistics =
        (Statistics){.states = 1, .transitions = execution.transitions, .instructions = vm.instructions};
    return true;
}
