#include "check/recording.h"

#include "base/map.h"
#include "check/common/search.h"
#include "jdk/hooks.h"
#include "machine/hoisting.h"
#include "machine/knowledge.h"
#include "machine/launch_json.h"
#include "runtime/observers.h"
#include "search/handover.h"
#include "search/replay_files.h"
#include "search/replay_writer.h"

static struct {
    Map passes; // of each site, in this step
    uint32_t site;
    uint64_t count; // 0 unless the step ended at a point
    ReplayWriter *writer;
    int steps, steps_to_root, weak_steps;
} points;

static bool count_point(Thread *thread, bool ends) {
    points.site = thread_site(thread);
    uint64_t count = ++*map_slot(&points.passes, points.site | UINT64_C(1) << 32);
    points.count = ends ? count : 0;
    return ends;
}

static void write_step(Move move) {
    int kind = move.is_spurious ? STEP_SPURIOUS : move.times_out ? STEP_TIMEOUT : STEP_PLAIN;
    int64_t fields[] = {[FIELD_THREAD] = move.thread,
                        [FIELD_KIND] = kind,
                        [FIELD_CHOICE] = move.choice,
                        [FIELD_SITE] = points.count ? points.site : 0,
                        [FIELD_COUNT] = (int64_t)points.count};
    if (move.passage) {
        fields[FIELD_KIND] = move.is_stall ? STEP_STALLING_PASSAGE : STEP_PASSAGE;
        fields[FIELD_RENEWED] = move.renewed;
        fields[FIELD_MICROSECONDS] = move.passage;
    }
    replay_write_step(points.writer, fields);
    map_free(&points.passes);
    points.count = 0;
    points.steps++;
    points.weak_steps += !vm.state.is_strong;
}

// Gives how the last step ended.
static Stop record_steps(const Moves *path, ReplayWriter *writer) {
    Stop stop = vm.stop;
    if (path->count) machine_undo(&search.origin);
    static const Observer counting = {.point = count_point};
    observers_add(&counting);
    search.path.count = 0;
    search.step_made = write_step;
    points.writer = writer;
    points.steps = points.steps_to_root = points.weak_steps = 0;
    VECTOR_EACH (move, *path) {
        stop = search_repeat(*move);
        if (move == path->items) points.steps_to_root = points.steps;
        if (!stop_continues(stop) && stop != STOP_RACE) break;
        if (move == path->items) machine_set_root(), machine_mark(&search.root);
    }
    search.step_made = NULL;
    observers_remove(&counting);
    return stop;
}

static json_t *readings_json(const Readings *readings) {
    json_t *values = json_array();
    VECTOR_EACH (value, *readings) json_array_append_new(values, json_integer(*value));
    return values;
}

static json_t *hoisted_json(void) {
    json_t *names = json_array();
    VECTOR_EACH (name, *hoisted_classes()) json_array_append_new(names, bytes_to_json(*name));
    return names;
}

void recording_write(const FoundError *found, int spool) {
    const Readings *readings = hooks_kept_readings(found->signature);
    ReplayWriter writer = replay_begin(REPLAY_OF_CHECK);
    hooks_dictate_readings(readings);
    Stop stop = record_steps(&found->path, &writer);
    hooks_dictate_readings(NULL);
    json_t *before =
        json_pack("{ss so sb sb sb si so}", "error", finding_kind_name(finding_kind_of(found->stop)), "property",
                  bytes_to_json(found->stop == STOP_PROPERTY ? found->property : NULL), "races", vm.races, "reduction",
                  vm.reducing, "policies", vm.policies, "facts", (int)vm.facts, "hoisted", hoisted_json());
    if (machine_round_is_weak()) json_object_set_new(before, "lessons", knowledge_to_json());
    if (points.weak_steps < points.steps) json_object_set_new(before, "strong_from", json_integer(points.weak_steps));
    if (points.steps_to_root > 1) json_object_set_new(before, "root", json_integer(points.steps_to_root));
    if (found->stop == STOP_HANG) json_object_set_new(before, "loop", json_integer((json_int_t)found->loop_steps));
    json_t *after = json_pack("{so*}", "counters", readings ? readings_json(readings) : NULL);
    FileSpan text = replay_finish(&writer, search.launch, search.options->out, before, after, spool);
    // The report falls back on this if there is no time left to describe the error.
    if (stop == found->stop && stop != STOP_PROPERTY) handover_state(found->signature, stop);
    // Saved at once, since the search may go on for long. Whoever describes the error reports a failure.
    free(replay_file_keep(search.options->out, text, &(Error){0}));
}
