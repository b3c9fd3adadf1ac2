// Fuzzes what explore reads back: replay files, and the inputs of a corpus in both their forms.
#include "explore/replay.h"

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
        inputs_open(&arguments, true, 1, 4);
    }
    Replay replay = {0};
    ReplayReader reader = {0};
    Error error;
    FILE *stream = fmemopen((void *)bytes, size, "r");
    if (stream && replay_scan("input", stream, size, &reader, &error) && replay_read(&reader, &replay))
        use(&replay.input);
    replay_close(&reader);

    Bytes content = {0};
    bytes_append(&content, bytes, size);
    if (input_decode("seed", &content, &replay.input, &error)) use(&replay.input);
    if (input_decode("seed" JSON_INPUT_SUFFIX, &content, &replay.input, &error)) use(&replay.input);
    VECTOR_FREE(content);
    replay_free(&replay);
    return 0;
}
