#include "check/recording.h"

#include "base/files.h"
#include "base/map.h"
#include "check/common/search.h"
#include "jdk/hooks.h"
#include "machine/hoisting.h"
#include "machine/launch_json.h"
#include "runtime/observers.h"
#include "search/replay_files.h"

static struct {
    Map passes; // of each site, in this step
    uint32_t site;
    uint64_t count; // 0 unless the step ended at a point
} points;

static bool count_point(Thread *thread, bool ends) {
    points.site = thread_site(thread);
    uint64_t count = ++*map_slot(&points.passes, points.site | UINT64_C(1) << 32);
    points.count = ends ? count : 0;
    return ends;
}

static json_t *record_steps(const Moves *path) {
    json_t *steps = json_array();
    if (path->count) machine_undo(&search.origin);
    static const Observer counting = {.point = count_point};
    observers_add(&counting);
    search.path.count = 0;
    VECTOR_EACH (move, *path) {
        points.count = 0;
        Stop stop = search_repeat(*move);
        map_free(&points.passes);
        int kind = move->is_spurious ? STEP_SPURIOUS : move->times_out ? STEP_TIMEOUT : STEP_PLAIN;
        json_array_append_new(steps, json_pack("[iiiII]", move->thread, kind, move->choice,
                                               (json_int_t)(points.count ? points.site : 0), (json_int_t)points.count));
        if (!stop_continues(stop) && stop != STOP_RACE) break;
        if (move == path->items) machine_set_root(), machine_mark(&search.root);
    }
    observers_remove(&counting);
    return steps;
}

static json_t *readings_json(const Readings *readings) {
    json_t *values = json_array();
    VECTOR_EACH (value, *readings) json_array_append_new(values, json_integer(*value));
    return values;
}

void recording_write(const FoundError *found, int file) {
    const Readings *readings = hooks_kept_readings(found->signature);
    hooks_dictate_readings(readings);
    json_t *steps = record_steps(&found->path), *hoisted = json_array();
    hooks_dictate_readings(NULL);
    VECTOR_EACH (name, *hoisted_classes()) json_array_append_new(hoisted, bytes_to_json(*name));
    json_t *json =
        json_pack("{ss si so so ss so sb sb sb si so so}", "kind", REPLAY_KIND, "format", REPLAY_FORMAT, "launch",
                  launch_to_json(search.launch), "program", classes_to_json(), "error",
                  finding_kind_name(finding_kind_of(found->stop)), "property",
                  bytes_to_json(found->stop == STOP_PROPERTY ? found->property : NULL), "races", vm.races, "reduction",
                  vm.reducing, "policies", vm.policies, "facts", (int)vm.facts, "hoisted", hoisted, "steps", steps);
    if (json && readings) json_object_set_new(json, "counters", readings_json(readings));
    char *text = json_dumps(json, JSON_COMPACT);
    if (!text) fatal_out_of_memory("room for a replay");
    char *line = format_text("%s\n", text);
    // Saved at once, since describing the error may take long. Whoever describes it reports a failure.
    free(replay_file_keep(search.options->out, line, &(Error){0}));
    scratch_append(file, line, strlen(line));
    free(line);
    free(text);
    json_decref(json);
}
