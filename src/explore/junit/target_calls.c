// Writes the calls that cupper/fuzz/Driver.java makes for one input.
#include "explore/junit/target_calls.h"

#include "base/text.h"
#include "explore/findings.h"
#include "explore/java_source.h"
#include "explore/method/script.h"
#include "explore/method/source.h"

#define INDENT "            "

enum { PART_LEVEL, PART_CLASS, PART_NAME, PART_FIRST_TYPE };

// Not text_split, which trims: a name from another language may have any spaces.
static Strings split(const char *text, const char *separator) {
    Strings pieces = {0};
    for (size_t length = 0; *text; text += length + (text[length] != 0)) {
        length = strcspn(text, separator);
        VECTOR_PUSH(pieces, format_text("%.*s", (int)length, text));
    }
    return pieces;
}

static void write_bytes(FILE *out, bool as_provider) {
    Bytes content = {0};
    stream_content(&VECTOR_LAST(inputs.sources), &path.input, &content);
    if (as_provider) {
        (void)fputs("invoke(\"com.code_intelligence.jazzer.driver.FuzzedDataProviderImpl\", \"withJavaData(byte[])\", "
                    "null, new Object[] {",
                    out);
    }
    (void)fputc('(', out);
    java_write_bytes(out, &content);
    (void)fprintf(out, ").getBytes(\"ISO-8859-1\")%s", as_provider ? "})" : "");
    VECTOR_FREE(content);
}

static void write_input(FILE *out, const Strings *types) {
    if (!findings.options->method) write_bytes(out, strcmp(types->items[0], "byte[]") != 0);
    for (size_t i = 0; findings.options->method && i < types->count; i++)
        (void)fprintf(out, "%sparameter%zu", i ? ", " : "", i + 1);
}

// Those of fuzzerInitialize. The input's file follows them.
static void write_user_arguments(FILE *out) {
    const Strings *arguments = &findings.launch->arguments;
    (void)fputs("new String[] {", out);
    for (size_t i = 0; i + inputs.stream_count < arguments->count; i++) {
        if (i) (void)fputs(", ", out);
        java_write_text(out, arguments->items[i]);
    }
    (void)fputc('}', out);
}

static void write_step(FILE *out, const char *step, TargetCalls stage) {
    Strings parts = split(step, "/");
    if (parts.count < PART_FIRST_TYPE) fatal("a target's step lacks a part");
    Strings types = {parts.items + PART_FIRST_TYPE, parts.count - PART_FIRST_TYPE};
    long level = strtol(parts.items[PART_LEVEL], NULL, 10);
    bool constructs = strcmp(parts.items[PART_NAME], "<init>") == 0;
    char *list = text_join(&types, ",");
    if (constructs) (void)fprintf(out, "instances[%ld] = ", level);
    (void)fputs("invoke(", out);
    java_write_text(out, parts.items[PART_CLASS]);
    (void)fputs(", ", out);
    java_write_text(out, symbol_format("%s(%s)", constructs ? "new" : parts.items[PART_NAME], list));
    (void)fprintf(out, ", instances[%ld], new Object[] {", level);
    if (stage == CALLS_TARGET)
        write_input(out, &types);
    else if (types.count && constructs)
        (void)fprintf(out, "instances[%ld]", level - 1);
    else if (types.count)
        write_user_arguments(out);
    (void)fputs("});\n", out);
    free(list);
    strings_free(&parts);
}

static void write_stage(FILE *out, TargetCalls stage, const char *before, const char *after) {
    Strings steps = split(findings.options->target.calls[stage], ";");
    VECTOR_EACH (step, steps) {
        (void)fputs(before, out);
        write_step(out, *step, stage);
        (void)fputs(after, out);
    }
    strings_free(&steps);
}

static void write_up_to_target(FILE *out, const char *indent) {
    bool draws = findings.options->method;
    write_stage(out, CALLS_BEFORE, indent, "");
    if (draws) method_write_arguments(out, DIALECT_UNNAMED_PACKAGE, indent);
    if (!draws || script.has_entered) write_stage(out, CALLS_TARGET, indent, "");
}

// The first failure counts, and the steps that clean up run even after it.
static void write_with_clean_up(FILE *out) {
    static const char begin[] = INDENT "try {\n" INDENT "    ";
    static const char end[] = INDENT "} catch (Throwable thrown) {\n" INDENT "    failures.add(thrown);\n" INDENT "}\n";
    (void)fputs(INDENT "java.util.List<Throwable> failures = new java.util.ArrayList<>();\n" INDENT "try {\n", out);
    write_up_to_target(out, INDENT "    ");
    (void)fputs(end, out);
    write_stage(out, CALLS_AFTER, begin, end);
    write_stage(out, CALLS_TEAR_DOWN, begin, end);
    (void)fputs(INDENT "if (!failures.isEmpty()) throw failures.get(0);\n", out);
}

void target_write_call(FILE *out) {
    const char *const *calls = findings.options->target.calls;
    (void)fprintf(out, "run(() -> {\n" INDENT "Object[] instances = new Object[%ld];\n",
                  strtol(calls[CALLS_TARGET], NULL, 10) + 1);
    write_stage(out, CALLS_SET_UP, INDENT, "");
    if (*calls[CALLS_AFTER] || *calls[CALLS_TEAR_DOWN])
        write_with_clean_up(out);
    else
        write_up_to_target(out, INDENT);
    (void)fputs("        })", out);
}
