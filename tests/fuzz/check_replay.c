// Fuzzes the reader of check's replay files, and the machine with the steps that they name.
#include "check/replay.h"
#include "fuzzed.h"
#include "search/limits.h"

int LLVMFuzzerInitialize(int *count, char ***words) {
    static const CheckOptions options = {.races = true};
    (void)count, (void)words;
    limits_start(0, 0, 0);
    fuzzed_open(&options);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FILE *stream = fmemopen((void *)bytes, size, "r");
    if (!stream) return 0;
    ReplayReader replay;
    Launch launch = {0};
    Finding finding;
    Error error;
    if (replay_scan("input", stream, size, &replay, &error) && replay.kind == REPLAY_OF_CHECK) {
        // The launch is read but not started, so no input chooses what runs.
        replay_read_launch(&replay, &launch, &error);
        replay_fits_program(&replay, &error);
        // As one of very many errors, so that even a short trace is abridged.
        if (replay_describe(&replay, 0, UINT32_MAX, &finding, &error)) finding_free(&finding);
    }
    VECTOR_FREE(launch.arguments);
    VECTOR_FREE(launch.properties);
    VECTOR_FREE(launch.settings);
    VECTOR_FREE(launch.allowed);
    replay_close(&replay);
    return 0;
}
