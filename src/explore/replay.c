// Writes replay files, reads them, and runs what they describe.
#include "explore/replay.h"

#include "base/files.h"
#include "explore/findings.h"
#include "machine/launch_json.h"
#include "search/replay_files.h"

enum { REPLAY_FORMAT = 1 };
static const char KIND[] = "cupper explore replay";

char *replay_write(Ending ending, const Schedule *schedule, size_t *number, Error *error) {
    Symbol exception = ending == ENDING_EXCEPTION ? class_java_name(class_of(vm.current->state.exception)) : NULL;
    json_t *steps = json_array();
    VECTOR_EACH (step, *schedule)
        json_array_append_new(steps, json_pack("[iibbIb]", step->move.thread, step->move.choice, step->move.times_out,
                                               step->move.is_spurious, (json_int_t)step->points, step->ends_at_point));
    json_t *json =
        json_pack("{ss si so so so si sb sb so si sb sI so so}", "kind", KIND, "format", REPLAY_FORMAT, "launch",
                  launch_to_json(findings.launch), "program", classes_to_json(), "method",
                  bytes_to_json(findings.options->method), "size", (int)inputs.size, "size_given",
                  findings.options->size >= 0, "stdin", findings.options->standard_input, "exception",
                  bytes_to_json(exception), "facts", (int)vm.facts, "threads", execution.has_threads, "instructions",
                  (json_int_t)execution.instructions, "values", input_to_json(&path.input, false), "schedule", steps);
    char *text = json_dumps(json, JSON_COMPACT);
    if (!text) fatal_out_of_memory("a replay file");
    char *file = replay_file_add(findings.options->out, text, number, error);
    free(text);
    json_decref(json);
    return file;
}

static json_t *load(const char *file) {
    Bytes content = {0};
    Error ignored; // whoever owns the other kind of replay file says why it cannot be read
    bool is_read = file_read(file, LARGEST_REPLAY, &content, &ignored);
    json_t *json = is_read ? json_from_file_content(content.items, content.count) : NULL;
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
        int is_spurious = 0;
        int ends_at_point = 0;
        json_int_t points = 0;
        if (json_unpack(json_array_get(steps, i), "[iibbIb!]", &thread, &choice, &times_out, &is_spurious, &points,
                        &ends_at_point) != 0 ||
            thread < 0 || thread > UINT16_MAX)
            return false;
        Move move = {(uint16_t)thread, times_out, is_spurious, choice};
        VECTOR_PUSH(*schedule, (ScheduleStep){move, (uint64_t)points, ends_at_point});
    }
    return schedule->count;
}

bool replay_from_json(const json_t *json, Replay *replay) {
    json_int_t size = json_integer_value(json_object_get(json, "size"));
    json_int_t instructions = json_integer_value(json_object_get(json, "instructions"));
    *replay = (Replay){
        .options = {.method = bytes_from_json(json_object_get(json, "method")),
                    .standard_input = json_is_true(json_object_get(json, "stdin")),
                    .size = json_is_true(json_object_get(json, "size_given")) ? (int)size : -1},
        .size = (uint32_t)size,
        .facts = (uint32_t)json_integer_value(json_object_get(json, "facts")),
        .has_threads = json_is_true(json_object_get(json, "threads")),
        .instructions = (uint64_t)instructions,
        .exception = bytes_from_json(json_object_get(json, "exception")),
    };
    return size >= 0 && size <= LARGEST_SIZE && instructions >= 0 &&
           launch_from_json(json_object_get(json, "launch"), &replay->launch) &&
           read_schedule(json_object_get(json, "schedule"), &replay->schedule) &&
           input_from_json(json_object_get(json, "values"), &replay->input);
}

void replay_free(Replay *replay) {
    VECTOR_FREE(replay->launch.arguments);
    VECTOR_FREE(replay->launch.properties);
    VECTOR_FREE(replay->launch.settings);
    VECTOR_FREE(replay->launch.allowed);
    VECTOR_FREE(replay->schedule);
    map_free(&replay->input);
}

static bool ends_as_recorded(const Replay *replay, Ending ending) {
    if (!replay->exception) return ending == ENDING_DEADLOCK;
    return ending == ENDING_EXCEPTION &&
           strcmp(replay->exception, class_java_name(class_of(vm.current->state.exception))) == 0;
}

static bool run_replay(const char *file, const json_t *json, Launch *launch, Result *result, Error *error) {
    static Replay replay;
    Error reason;
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format != REPLAY_FORMAT)
        return error_set(error, "%s has format %lld; this cupper reads format %d", file, format, REPLAY_FORMAT);
    if (!replay_from_json(json, &replay)) return error_set(error, "%s is damaged", file);
    *launch = replay.launch;
    if (!explore_open(launch, &replay.options, replay.size, error)) return false;
    if (!classes_match_json(json_object_get(json, "program"), &reason))
        return error_set(error, "%s cannot be replayed: %s", file, reason.text);
    assignment_copy(&path.input, &replay.input);
    vm.facts |= replay.facts;
    if (replay.has_threads) execute_expect_threads();
    Ending ending = execute_concretely(patience_to_repeat(replay.instructions), &replay.schedule, true);
    if (ending == ENDING_BAD_INPUT) return error_set(error, "%s", vm.problem.text);
    if (!ends_as_recorded(&replay, ending))
        return error_set(
            error, "%s cannot be replayed: the program went another way; it may read something that has changed", file);
    Finding finding = {0};
    findings_describe(ending, &finding);
    VECTOR_PUSH(result->findings, finding);
    result->verdict = VERDICT_ERROR;
    result->statistics =
        (Statistics){.states = 1, .transitions = execution.transitions, .instructions = vm.instructions};
    return true;
}

bool explore_replay(const char *file, Launch *launch, Result *result, Error *error) {
    json_t *json = load(file);
    bool is_replayed = run_replay(file, json, launch, result, error);
    json_decref(json);
    return is_replayed;
}
