// Fuzzes the reader of .jpf and properties files, and the mapping of their keys.
#include "jpf/config.h"
#include "jpf/keys.h"

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    // At this depth nothing can be included, so no input makes the fuzzer read a file.
    Config config = {.depth = CONFIG_DEPTH_LIMIT - 1, .loading_ambient = true};
    Launch launch = {0};
    CheckOptions options = {0};
    Error error;
    if (config_load_text(&config, "fuzz.jpf", bytes, size, &error)) jpf_apply_keys(&config, &launch, &options, &error);
    strings_free(&options.race_include);
    strings_free(&options.race_exclude);
    VECTOR_FREE(launch.settings);
    config_free(&config);
    return 0;
}
