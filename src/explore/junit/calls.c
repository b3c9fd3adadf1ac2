// Writes the current input's files, arguments and standard input as a test gives them to `main`.
#include "explore/junit/calls.h"

#include "explore/findings.h"
#include "explore/java_source.h"
#include "explore/junit/target_calls.h"

const char JUNIT_FIELDS[] = "    @TempDir java.nio.file.Path folder;\n"
                            "    java.io.InputStream input = new java.io.ByteArrayInputStream(new byte[0]);\n";

static void write_stream(FILE *out, const char *helper, const Source *source) {
    Bytes content = {0};
    stream_content(source, &path.input, &content);
    (void)fprintf(out, "%s(", helper);
    java_write_bytes(out, &content);
    (void)fputc(')', out);
    VECTOR_FREE(content);
}

void junit_write_standard_input(FILE *out, const char *indent) {
    VECTOR_EACH (source, inputs.sources) {
        if (source->kind != SOURCE_STANDARD_INPUT) continue;
        (void)fputs(indent, out);
        write_stream(out, "standardInput", source);
        (void)fputs(";\n", out);
    }
}

static void write_argument(FILE *out, size_t index) {
    const Source *symbolic = NULL;
    VECTOR_EACH (source, inputs.sources)
        if (source->kind != SOURCE_STANDARD_INPUT && source->argument == index) symbolic = source;
    if (symbolic && symbolic->kind == SOURCE_FILE) {
        write_stream(out, "file", symbolic);
        return;
    }
    char *text = symbolic ? argument_text(symbolic, &path.input) : NULL;
    // A real argument is not the same object as an equal literal.
    (void)fputs(text ? "new String(" : "", out);
    java_write_text(out, text ? text : findings.launch->arguments.items[index]);
    (void)fputs(text ? ")" : "", out);
    free(text);
}

void junit_write_main_call(FILE *out) {
    if (findings.options->target.name) {
        target_write_call(out);
        return;
    }
    (void)fputs("callMain(", out);
    java_write_text(out, findings.launch->main_class);
    for (size_t i = 0; i < findings.launch->arguments.count; i++) {
        (void)fputs(", ", out);
        write_argument(out, i);
    }
    (void)fputc(')', out);
}
