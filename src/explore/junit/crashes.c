// Writes a JUnit 5 class with a test for each crash. A test fails, with the crash's exception, until that is fixed.
#include "explore/junit/crashes.h"

#include "base/files.h"
#include "explore/findings.h"
#include "explore/java_source.h"
#include "explore/junit/calls.h"
#include "explore/junit/helpers.h"
#include "explore/method/script.h"
#include "explore/method/source.h"
#include "explore/sinks/disabled.h"

static const char HEAD[] = "import org.junit.jupiter.api.Test;\n"
                           "import org.junit.jupiter.api.Timeout;\n"
                           "import org.junit.jupiter.api.io.TempDir;\n\n"
                           "/** Written by cupper explore. Each test fails until its crash is fixed. Run with -ea. */\n"
                           "@Timeout(60)\n"
                           "@SuppressWarnings({\"rawtypes\", \"unchecked\", \"cast\"})\n"
                           "class CrashesTest {\n";

static void write_method_call(FILE *out) {
    static const char indent[] = "            ";
    (void)fputs("run(() -> {\n", out);
    method_write_arguments(out, DIALECT_UNNAMED_PACKAGE, indent);
    if (script.has_entered) (void)fprintf(out, "%s%s;\n", indent, method_call_source(DIALECT_UNNAMED_PACKAGE));
    (void)fputs("        })", out);
}

static void write_test(FILE *out, const Finding *finding, size_t number, bool needs_schedule) {
    (void)fputs("\n    // ", out);
    java_write_text(out, finding->exception ? finding->exception : finding_kind_name(finding->kind));
    if (needs_schedule) (void)fputs(", perhaps only under the schedule in its replay file", out);
    if (findings.options->method && !method_fits_a_test()) {
        (void)fprintf(out, ", whose arguments are too large for a Java method; see error-%zu.replay\n", number);
        return;
    }
    sink_disable_test(out, finding);
    (void)fprintf(out, "\n    @Test\n    void crash%zu() throws Throwable {\n", number);
    junit_write_standard_input(out, "        ");
    (void)fputs("        ", out);
    if (findings.method_name)
        write_method_call(out);
    else
        junit_write_main_call(out);
    (void)fputs(";\n    }\n", out);
}

bool junit_add(const Finding *finding, size_t number, bool needs_schedule, Error *error) {
    // On an ordinary JVM, Verifier's values cannot be chosen.
    if (sources.draws.count) return true;
    char *file = path_join(findings.options->out, "CrashesTest.java");
    Bytes earlier = {0};
    bool is_written = !is_file(file) || file_read(file, SIZE_MAX / 2, &earlier, error);
    const uint8_t *class_end = earlier.count ? memrchr(earlier.items, '}', earlier.count) : NULL;
    JavaText source;
    FILE *out = java_open(&source);
    if (class_end)
        (void)fwrite(earlier.items, 1, (size_t)(class_end - earlier.items), out);
    else
        (void)fprintf(out, "%s%s", HEAD, JUNIT_FIELDS);
    write_test(out, finding, number, needs_schedule);
    char *members = java_close(&source);
    is_written = is_written && java_save_class(file, members, error);
    free(members);
    free(file);
    VECTOR_FREE(earlier);
    return is_written;
}
