// Runs one input with no terms, and writes the assertions on what came of it.
#include "explore/junit/suite_case.h"

#include "base/files.h"
#include "explore/findings.h"
#include "explore/java_source.h"
#include "explore/junit/calls.h"
#include "explore/junit/steadiness.h"
#include "explore/method/script.h"
#include "explore/method/source.h"
#include "explore/targets/driver.h"
#include "runtime/allowed.h"

#include <unistd.h>

#define INDENT "        "

enum { PATIENCE = 50000000, LONGEST_OUTPUT = 1 << 16 };

static Map covered;
static const Frame *last_frame;
static const Instruction *last_instruction;
static Bytes output;

static bool watch(Thread *thread) {
    steadiness_watch(thread);
    const Frame *top = thread_top(thread);
    if (!top->method->owner->in_jdk && !top->method->owner->is_hidden) {
        uint64_t from = top == last_frame ? handle_of(last_instruction) : 0;
        *map_slot(&covered, from << 32 | handle_of(top->at)) = 1;
    }
    last_frame = top;
    last_instruction = top->at;
    return true;
}

static void keep_output(int descriptor, const uint8_t *bytes, size_t size) {
    if (descriptor == STDOUT_FILENO && size && output.count <= LONGEST_OUTPUT) bytes_append(&output, bytes, size);
}

static Ending run_watched(void) {
    static const Observer watching = {.instruction = watch};
    output.count = 0;
    vm.output = keep_output;
    execution.has_met_thread = execution.seeks_hangs = false;
    script.wants_outcome = true;
    steadiness_begin();
    observers_add(&watching);
    Ending ending = execute_to_the_end(PATIENCE, NULL);
    observers_remove(&watching);
    vm.output = machine_discard_output;
    return ending;
}

static void write_call(FILE *out) {
    if (findings.method_name)
        (void)fputs(method_call_source(DIALECT_OWN_PACKAGE), out);
    else
        junit_write_main_call(out);
}

// A name with a `$` may or may not be that of a nested class.
static void write_throws(FILE *out, const Class *thrown) {
    Symbol name = class_java_name(thrown);
    char *literal = java_code(string_new(name));
    (void)fputs(INDENT "assertThrows(", out);
    if (thrown->in_jdk && thrown->access & ACC_PUBLIC && !strchr(name, '$')) {
        (void)fprintf(out, "%s.class", literal);
    } else {
        (void)fputs("Class.forName(", out);
        java_write_text(out, name);
        (void)fputs(").asSubclass(Throwable.class)", out);
    }
    (void)fputs(", () -> ", out);
    write_call(out);
    (void)fputs(");\n", out);
    free(literal);
}

// A test's file has another name than the search's.
static bool shows_file_name(void) {
    VECTOR_EACH (source, inputs.sources) {
        Symbol name = symbol_format("cupper-%s", source->name);
        if (source->kind == SOURCE_FILE && output.count && memmem(output.items, output.count, name, strlen(name)))
            return true;
    }
    return false;
}

// The test's JVM decodes the bytes, which need not be UTF-8, just as it does the real ones.
static bool write_output(FILE *out) {
    bool is_ascii = true;
    VECTOR_EACH (byte, output) is_ascii &= *byte <= INT8_MAX;
    (void)fputs(is_ascii ? INDENT "assertEquals(" : INDENT "assertEquals(new String((", out);
    java_write_bytes(out, &output);
    (void)fputs(is_ascii ? "" : ").getBytes(\"ISO-8859-1\"), \"UTF-8\")", out);
    (void)fputs(", printed(() -> ", out);
    write_call(out);
    (void)fputs("));\n", out);
    return output.count <= LONGEST_OUTPUT && !shows_file_name();
}

// False if the method gave nothing to assert.
static bool write_result(FILE *out) {
    JavaText assertions;
    unsigned count = method_write_assertions(java_open(&assertions), DIALECT_OWN_PACKAGE, INDENT);
    char *text = java_close(&assertions);
    bool is_void = *descriptor_result(findings.method_descriptor) == 'V';
    if (count)
        (void)fprintf(out, INDENT "%s%s;\n%s",
                      is_void ? "" : "Object result = ", method_call_source(DIALECT_OWN_PACKAGE), text);
    free(text);
    return count;
}

static char *write_body(const Class *thrown, bool *is_silent) {
    JavaText body;
    FILE *out = java_open(&body);
    bool is_whole = true;
    junit_write_standard_input(out, INDENT);
    if (findings.method_name) method_write_arguments(out, DIALECT_OWN_PACKAGE, INDENT);
    if (thrown) {
        write_throws(out, thrown);
    } else if (findings.options->target.name) {
        // A target has assertions of its own.
        (void)fputs(INDENT, out);
        write_call(out);
        (void)fputs(";\n", out);
    } else if (!findings.method_name || !write_result(out)) {
        is_whole = write_output(out);
        *is_silent = !output.count;
    }
    char *text = java_close(&body);
    if (is_whole) return text;
    free(text);
    return NULL;
}

SuiteCase suite_case_make(void) {
    Ending ending = run_watched();
    SuiteCase test = {.covered = covered};
    covered = (Map){0};
    const Class *thrown = ending == ENDING_EXCEPTION ? class_of(vm.current->state.exception) : NULL;
    bool has_passed =
        thrown ? exception_is_allowed(thrown) : ending == ENDING_QUIET && machine_has_ended() && !target_was_skipped();
    // On an ordinary JVM, Verifier's values cannot be chosen.
    bool can_be_run =
        !sources.draws.count && (!findings.options->method || (script.has_entered && method_fits_a_test()));
    if (vm.state.has_spawned || (has_passed && can_be_run)) test.doubt = steadiness_doubt();
    if (!has_passed || !can_be_run || test.doubt) return test;
    *map_slot(&test.covered, hash_word(thrown ? thrown->id : 1) | 1) = 1;
    test.body = write_body(thrown, &test.is_silent);
    return test;
}

void suite_case_free(SuiteCase *test) {
    free(test->body);
    map_free(&test->covered);
}
