#include "check/replay.h"

#include "check/common/search.h"
#include "check/recording.h"
#include "jdk/hooks.h"
#include "machine/abridger.h"
#include "machine/describe.h"
#include "machine/hoisting.h"
#include "machine/knowledge.h"
#include "machine/launch_json.h"
#include "machine/tracer.h"
#include "runtime/observers.h"
#include "runtime/threads/guard.h"
#include "search/handover.h"
#include "search/limits.h"

#include <inttypes.h>

// In steps and events. The page for the browser is what takes the most memory for each.
enum { LARGEST_TRACE = 50000, SMALLEST_TRACE = 64, BYTES_PER_EVENT = 2560 };

bool (*replay_opened)(const Launch *launch, Error *error);

// What comes before the origin cannot be undone, so it runs once for all replays.
static struct {
    bool has_run;
    Stop stop;
    Step step;
    Mark origin;
    uint32_t facts;
} start;

static struct { int64_t site, count; } ending;

static bool end_where_recorded(Thread *thread, bool ends) {
    (void)ends;
    return ending.count && thread_site(thread) == ending.site && --ending.count == 0;
}

static const Observer following = {.point = end_where_recorded};

static void run_start(void) {
    start.has_run = true;
    start.step = (Step){.reason = "ROOT", .choice = 1, .choices = 1};
    tracer_begin(&start.step);
    start.stop = machine_run_to_origin();
    tracer_end();
    if (start.stop != STOP_ORIGIN) return;
    start.facts = vm.facts;
    machine_set_origin();
    machine_mark(&start.origin);
}

static bool may_move(const Thread *thread) { return thread_can_run(thread) || thread_can_time_out(thread); }

static Step step_for(Move move) {
    Step step = {.thread = move.thread, .reason = machine_choice_id()};
    if (move.passage) return (Step){move.thread, "TIME", .choice = 1, .choices = 1};
    if (move.choice >= 0)
        return (Step){move.thread, step.reason, true, move.choice, (unsigned)move.choice + 1, vm.state.choice_count};
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        step.choices += may_move(vm.threads[i]) || i == move.thread;
        if (i == move.thread) step.choice = step.choices;
    }
    return step;
}

static bool read_move(ReplayReader *replay, bool is_first, Move *move) {
    int64_t fields[MOST_STEP_FIELDS];
    if (!replay_read_step(replay, fields)) return false;
    int thread = (int)fields[FIELD_THREAD], kind = (int)fields[FIELD_KIND], choice = (int)fields[FIELD_CHOICE];
    if (thread < 0 || thread > UINT16_MAX) return false;
    ending.site = fields[FIELD_SITE];
    ending.count = fields[FIELD_COUNT];
    *move = (Move){(uint16_t)thread, kind != STEP_PLAIN, kind == STEP_SPURIOUS, .choice = choice};
    if (kind == STEP_PASSAGE || kind == STEP_STALLING_PASSAGE) {
        *move = (Move){(uint16_t)thread, .is_stall = kind == STEP_STALLING_PASSAGE,
                       .renewed = (uint8_t)fields[FIELD_RENEWED], .choice = -1,
                       .passage = (uint32_t)fields[FIELD_MICROSECONDS]};
    }
    return machine_can_make(*move) || (is_first && !thread && choice == -1 && !move->passage);
}

static Stop take_traced_step(Move move, Abridger *abridger, Finding *finding) {
    tracer_begin(&VECTOR_LAST(finding->trace));
    Stop stop = machine_step(move);
    tracer_end();
    abridger_weigh(abridger, finding);
    return stop;
}

// STOP_NONE if a step does not go as recorded. The first one goes on with what came before the origin.
static Stop follow(ReplayReader *replay, Abridger *abridger, Finding *finding) {
    Stop stop = STOP_SWITCH;
    json_int_t root = json_integer_value(json_object_get(replay->members, "root"));
    const json_t *strong_from = json_object_get(replay->members, "strong_from");
    uint64_t last_before_root = root > 1 ? (uint64_t)root - 1 : 0;
    for (uint64_t i = 0; i < replay->step_count; i++) {
        Move move;
        if ((!stop_continues(stop) && stop != STOP_RACE) || !read_move(replay, i == 0, &move)) return STOP_NONE;
        move.is_strong = strong_from && i >= (uint64_t)json_integer_value(strong_from);
        bool is_traced = abridger_admits(abridger, finding, replay->step_count - i);
        if (i && is_traced) VECTOR_PUSH(finding->trace, step_for(move));
        observers_add(&following);
        stop = is_traced ? take_traced_step(move, abridger, finding) : machine_step(move);
        observers_remove(&following);
        if (ending.count) return STOP_NONE;
        if (i == last_before_root && (stop_continues(stop) || stop == STOP_RACE)) machine_set_root();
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
    knowledge_from_json(json_object_get(replay, "lessons"));
    for (size_t i = 0; i < json_array_size(hoisted); i++) {
        const char *name = bytes_from_json(json_array_get(hoisted, i));
        if (!name || !hoist_class(name)) return false;
    }
    return true;
}

static size_t trace_budget(unsigned error_count) {
    uint64_t share = limits_memory_ceiling() / BYTES_PER_EVENT / error_count;
    return share > LARGEST_TRACE ? LARGEST_TRACE : share < SMALLEST_TRACE ? SMALLEST_TRACE : share;
}

bool replay_describe(ReplayReader *replay, uint64_t key, unsigned error_count, Finding *finding, Error *error) {
    const json_t *members = replay->members;
    Abridger abridger = {.budget = trace_budget(error_count)};
    if (!start.has_run) run_start();
    *finding = (Finding){0};
    VECTOR_PUSH(finding->trace, step_copy(&start.step));
    Stop stop = start.stop;
    if (stop == STOP_ORIGIN) stop = restore_origin(members) ? follow(replay, &abridger, finding) : STOP_NONE;
    // A listener's verdict on a state is not the machine's to reach again; the state itself has been.
    const char *property = bytes_from_json(json_object_get(members, "property"));
    if (property && stop != STOP_NONE && !error_set(&vm.problem, "%s", property)) stop = STOP_PROPERTY;
    // Nor is the search's proof that a state leads to no end.
    const json_t *loop = json_object_get(members, "loop");
    if (loop && (stop_continues(stop) || stop == STOP_RACE) && !machine_is_deadlocked()) stop = STOP_HANG;
    if (stop == STOP_HANG && json_integer_value(loop) > 0 && (uint64_t)json_integer_value(loop) < finding->trace.count)
        finding->loop_steps = (size_t)json_integer_value(loop);
    bool is_error = stop == STOP_HANG || stop == STOP_UNCAUGHT || stop == STOP_FAILED_EXIT || stop == STOP_RACE ||
                    stop == STOP_PROPERTY || (stop == STOP_SWITCH && machine_is_deadlocked());
    const char *expected = json_string_value(json_object_get(members, "error"));
    if (!is_error || !expected || strcmp(expected, finding_kind_name(finding_kind_of(stop))) != 0) {
        error_set(error, "the program went another way at step %" PRIu64 "; it may read something that has changed",
                  finding->trace.count + finding->omitted_steps);
        finding_free(finding);
        return false;
    }
    OBSERVERS_TELL(ends_in_error, stop);
    tracer_conclude(finding);
    describe_state(stop, finding);
    handover_part(key, finding);
    describe_by_asking(finding);
    handover_whole(key, finding);
    return true;
}

static bool replay_opened_file(ReplayReader *replay, Launch *launch, Result *result, Error *error) {
    static CheckOptions options;
    Error reason;
    Finding finding;
    if (replay->kind != REPLAY_OF_CHECK) return error_set(error, "%s is not a replay file of `check`", replay->name);
    if (!replay_read_launch(replay, launch, error) || !machine_open(launch, PHASE_PRELUDE, error) ||
        (replay_opened && !replay_opened(launch, error))) {
        return false;
    }
    options = (CheckOptions){.races = json_is_true(json_object_get(replay->members, "races")),
                             .no_reduction = json_is_false(json_object_get(replay->members, "reduction")),
                             .no_policies = json_is_false(json_object_get(replay->members, "policies"))};
    search_configure(&options);
    if (replay_here.shows_output) vm.output = machine_show_output;
    if (!replay_fits_program(replay, error)) return false;
    if (!replay_describe(replay, 0, 1, &finding, &reason)) return replay_refuse(replay, reason.text, error);
    finding.replay = format_text("%s", replay->name);
    VECTOR_PUSH(result->findings, finding);
    result->verdict = VERDICT_ERROR;
    uint64_t steps = finding.trace.count + finding.omitted_steps;
    result->statistics = (Statistics){.states = steps, .transitions = steps, .instructions = vm.instructions};
    return true;
}

bool check_replay(const char *file, Launch *launch, Result *result, Error *error) {
    ReplayReader replay;
    bool is_replayed = replay_open(file, &replay, error) && replay_opened_file(&replay, launch, result, error);
    replay_close(&replay);
    return is_replayed;
}
