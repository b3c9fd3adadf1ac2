// Fuzzes the reader of check's replay files, and the machine with the steps that they name.
#include "check/replay.h"
#include "fuzzed.h"
#include "machine/launch_json.h"

int LLVMFuzzerInitialize(int *count, char ***words) {
    static const CheckOptions options = {.races = true};
    (void)count, (void)words;
    fuzzed_open(&options);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    json_t *json = json_from_file_content(bytes, size);
    if (!json) return 0;
    Launch launch;
    Finding finding;
    Error error;
    // The launch is read but not started, so no input chooses what runs.
    launch_from_json(json_object_get(json, "launch"), &launch);
    classes_match_json(json_object_get(json, "program"), &error);
    if (replay_describe(json, &finding, &error)) finding_free(&finding);
    VECTOR_FREE(launch.arguments);
    VECTOR_FREE(launch.properties);
    VECTOR_FREE(launch.settings);
    VECTOR_FREE(launch.allowed);
    json_decref(json);
    return 0;
}
