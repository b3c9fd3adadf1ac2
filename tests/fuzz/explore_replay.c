// Fuzzes what explore reads back: replay files, and the inputs of a corpus in both their forms.
#include "explore/replay.h"
#include "machine/launch_json.h"

static void use(const Assignment *input) {
    Bytes content = {0};
    input_encode(input, true, &content);
    VECTOR_EACH (source, inputs.sources)
        if (source->kind == SOURCE_ARGUMENT) free(argument_text(source, input));
    VECTOR_FREE(content);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Strings arguments;
    if (!arguments.count) {
        VECTOR_PUSH(arguments, "@@");
        VECTOR_PUSH(arguments, "@s");
        VECTOR_PUSH(arguments, "@s");
        inputs_open(&arguments, true, 4);
    }
    Replay replay;
    json_t *json = json_from_file_content(bytes, size);
    if (replay_from_json(json, &replay)) use(&replay.input);
    json_decref(json);

    Bytes content = {0};
    Error error;
    bytes_append(&content, bytes, size);
    if (input_decode("seed", &content, &replay.input, &error)) use(&replay.input);
    if (input_decode("seed" JSON_INPUT_SUFFIX, &content, &replay.input, &error)) use(&replay.input);
    VECTOR_FREE(content);
    replay_free(&replay);
    return 0;
}
