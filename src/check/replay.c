#include "check/replay.h"

#include "base/files.h"
#include "check/common/search.h"
#include "check/recording.h"
#include "jdk/hooks.h"
#include "machine/hoisting.h"
#include "machine/launch_json.h"
#include "machine/tracer.h"
#include "runtime/observers.h"
#include "runtime/threads/guard.h"
#include "search/replay_files.h"

bool (*replay_opened)(const Launch *launch, Error *error);

// What comes before the origin cannot be undone, so it runs once for all replays.
static struct {
    bool has_run;
    Stop stop;
    Step step;
    Mark origin;
    uint32_t facts;
} start;

static struct { json_int_t site, count; } ending;

static bool end_where_recorded(Thread *thread, bool ends) {
    (void)ends;
    return ending.count && thread_site(thread) == ending.site && --ending.count == 0;
}

static const Observer following = {.point = end_where_recorded};

static void run_start(void) {
    start.has_run = true;
    tracer_begin(&start.step);
    start.stop = machine_run_to_origin();
    tracer_end();
    if (start.stop != STOP_ORIGIN) return;
    start.facts = vm.facts;
    machine_set_origin();
    machine_mark(&start.origin);
}

static char *copy_of(const char *text) { return text ? format_text("%s", text) : NULL; }

static Step first_step(void) {
    Step step = {.reason = "ROOT", .choice = 1, .choices = 1};
    VECTOR_EACH (event, start.step.events) {
        VECTOR_PUSH(step.events, *event);
        VECTOR_LAST(step.events).subject = copy_of(event->subject);
        VECTOR_LAST(step.events).value = copy_of(event->value);
    }
    return step;
}

static bool may_move(const Thread *thread) { return thread_can_run(thread) || thread_can_time_out(thread); }

static Step step_for(Move move) {
    Step step = {.thread = move.thread, .reason = machine_choice_id()};
    if (move.choice >= 0)
        return (Step){move.thread, step.reason, true, move.choice, (unsigned)move.choice + 1, vm.state.choice_count};
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        step.choices += may_move(vm.threads[i]) || i == move.thread;
        if (i == move.thread) step.choice = step.choices;
    }
    return step;
}

static bool read_move(const json_t *json, bool is_first, Move *move) {
    int thread = 0, kind = 0, choice = 0;
    if (json_unpack((json_t *)json, "[iiiII]", &thread, &kind, &choice, &ending.site, &ending.count) || thread < 0 ||
        (uint32_t)thread >= vm.state.thread_count || !vm.threads[thread]->state.is_alive) {
        return false;
    }
    *move = (Move){(uint16_t)thread, kind != STEP_PLAIN, kind == STEP_SPURIOUS, choice};
    if (vm.state.choice_count)
        return choice >= 0 && (uint32_t)choice < vm.state.choice_count && vm.state.exclusive == thread + 1U;
    return choice == -1 && (is_first || move->is_spurious || may_move(vm.threads[thread]));
}

// STOP_NONE if a step does not go as recorded.
static Stop follow(const json_t *steps, Finding *finding) {
    Stop stop = STOP_SWITCH;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        Move move;
        if ((!stop_continues(stop) && stop != STOP_RACE) || !read_move(json_array_get(steps, i), i == 0, &move))
            return STOP_NONE;
        if (i) VECTOR_PUSH(finding->trace, step_for(move));
        observers_add(&following);
        tracer_begin(&VECTOR_LAST(finding->trace));
        stop = machine_step(move);
        tracer_end();
        observers_remove(&following);
        if (ending.count) return STOP_NONE;
        if (!i && (stop_continues(stop) || stop == STOP_RACE)) machine_set_root();
    }
    return stop;
}

static void dictate_counters(const json_t *values) {
    static Readings readings;
    readings.count = 0;
    for (size_t i = 0; i < json_array_size(values); i++)
        VECTOR_PUSH(readings, (int32_t)json_integer_value(json_array_get(values, i)));
    hooks_dictate_readings(&readings);
}

static bool restore_origin(const json_t *replay) {
    const json_t *hoisted = json_object_get(replay, "hoisted");
    machine_undo(&start.origin);
    dictate_counters(json_object_get(replay, "counters"));
    vm.facts = start.facts | (uint32_t)json_integer_value(json_object_get(replay, "facts"));
    for (size_t i = 0; i < json_array_size(hoisted); i++) {
        const char *name = bytes_from_json(json_array_get(hoisted, i));
        if (!name || !hoist_class(name)) return false;
    }
    return true;
}

static bool is_deadlocked(void) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (may_move(vm.threads[i])) return false;
    }
    return true;
}

bool replay_describe(const json_t *replay, Finding *finding, Error *error) {
    if (!start.has_run) run_start();
    *finding = (Finding){0};
    VECTOR_PUSH(finding->trace, first_step());
    Stop stop = start.stop;
    if (stop == STOP_ORIGIN)
        stop = restore_origin(replay) ? follow(json_object_get(replay, "steps"), finding) : STOP_NONE;
    // A listener's verdict on a state is not the machine's to reach again; the state itself has been.
    const char *property = bytes_from_json(json_object_get(replay, "property"));
    if (property && stop != STOP_NONE && !error_set(&vm.problem, "%s", property)) stop = STOP_PROPERTY;
    bool is_error = stop == STOP_UNCAUGHT || stop == STOP_FAILED_EXIT || stop == STOP_RACE || stop == STOP_PROPERTY ||
                    (stop == STOP_SWITCH && is_deadlocked());
    const char *expected = json_string_value(json_object_get(replay, "error"));
    if (!is_error || !expected || strcmp(expected, finding_kind_name(finding_kind_of(stop))) != 0) {
        error_set(error, "the program went another way at step %zu; it may read something that has changed",
                  finding->trace.count);
        finding_free(finding);
        return false;
    }
    tracer_mark_shared(finding);
    machine_describe(stop, finding);
    return true;
}

static json_t *load(const char *file, Error *error) {
    Bytes content = {0};
    if (!file_read(file, LARGEST_REPLAY, &content, error)) return VECTOR_FREE(content), NULL;
    json_t *json = json_from_file_content(content.items, content.count);
    VECTOR_FREE(content);
    const char *kind = json_string_value(json_object_get(json, "kind"));
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (!kind || strcmp(kind, REPLAY_KIND) != 0)
        error_set(error, "%s is not a replay file, or is damaged", file);
    else if (format != REPLAY_FORMAT)
        error_set(error, "%s has format %lld; this cupper reads format %d", file, format, REPLAY_FORMAT);
    else
        return json;
    json_decref(json);
    return NULL;
}

static bool replay_loaded(const char *file, const json_t *json, Launch *launch, Result *result, Error *error) {
    static CheckOptions options;
    Error reason;
    Finding finding;
    if (!launch_from_json(json_object_get(json, "launch"), launch)) return error_set(error, "%s is damaged", file);
    if (!machine_open(launch, PHASE_PRELUDE, error) || (replay_opened && !replay_opened(launch, error))) return false;
    options = (CheckOptions){.races = json_is_true(json_object_get(json, "races")),
                             .no_reduction = json_is_false(json_object_get(json, "reduction")),
                             .no_policies = json_is_false(json_object_get(json, "policies"))};
    search_configure(&options);
    if (!classes_match_json(json_object_get(json, "program"), &reason) || !replay_describe(json, &finding, &reason)) {
        return error_set(error, "%s cannot be replayed: %s", file, reason.text);
    }
    finding.replay = format_text("%s", file);
    VECTOR_PUSH(result->findings, finding);
    result->verdict = VERDICT_ERROR;
    result->statistics = (Statistics){
        .states = finding.trace.count, .transitions = finding.trace.count, .instructions = vm.instructions};
    return true;
}

bool check_replay(const char *file, Launch *launch, Result *result, Error *error) {
    json_t *json = load(file, error);
    bool is_replayed = json && replay_loaded(file, json, launch, result, error);
    json_decref(json);
    return is_replayed;
}
