#include "explore/targets/target.h"

#include "machine/launch_json.h"

json_t *target_to_json(const Target *target) {
    json_t *calls = json_array();
    for (int i = 0; i < CALLS_COUNT; i++) json_array_append_new(calls, bytes_to_json(target->calls[i]));
    return json_pack("{so so}", "name", bytes_to_json(target->name), "calls", calls);
}

bool target_from_json(const json_t *json, Target *target) {
    *target = (Target){.name = bytes_from_json(json_object_get(json, "name"))};
    bool is_whole = target->name;
    for (size_t i = 0; i < CALLS_COUNT; i++) {
        target->calls[i] = bytes_from_json(json_array_get(json_object_get(json, "calls"), i));
        is_whole = is_whole && target->calls[i];
    }
    return !json || is_whole;
}
