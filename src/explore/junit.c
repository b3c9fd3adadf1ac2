// Writes a JUnit 5 class with a test for each crash. A test fails, with the crash's exception, until that is fixed.
#include "explore/findings.h"

#include "base/files.h"
#include "explore/sinks/disabled.h"
#include "explore/sources.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

// A constant in a class file holds 65,535 bytes at most.
enum { LONGEST_LITERAL = 8192 };

static const char HEAD[] =
    "import java.io.ByteArrayInputStream;\n"
    "import java.io.IOException;\n"
    "import java.io.InputStream;\n"
    "import java.lang.reflect.Constructor;\n"
    "import java.lang.reflect.InvocationTargetException;\n"
    "import java.lang.reflect.Method;\n"
    "import java.lang.reflect.Modifier;\n"
    "import java.nio.charset.StandardCharsets;\n"
    "import java.nio.file.Files;\n"
    "import java.nio.file.Path;\n"
    "import java.util.concurrent.atomic.AtomicReference;\n"
    "import org.junit.jupiter.api.Test;\n"
    "import org.junit.jupiter.api.Timeout;\n"
    "import org.junit.jupiter.api.io.TempDir;\n\n"
    "/** Written by cupper explore. Each test fails until its crash is fixed. Run with -ea. */\n"
    "@Timeout(60)\n"
    "class CrashesTest {\n"
    "    @TempDir Path folder;\n"
    "    InputStream input = new ByteArrayInputStream(new byte[0]);\n\n"
    "    String file(String bytes) throws IOException {\n"
    "        Path file = Files.createTempFile(folder, \"input\", \".bin\");\n"
    "        return Files.write(file, bytes.getBytes(StandardCharsets.ISO_8859_1)).toString();\n"
    "    }\n\n"
    "    void standardInput(String bytes) {\n"
    "        input = new ByteArrayInputStream(bytes.getBytes(StandardCharsets.ISO_8859_1));\n"
    "    }\n\n"
    "    /** Calls the method, and throws what it or any thread of its own did not catch. */\n"
    "    void call(String owner, String name, Class<?>[] types, Object... arguments) throws Throwable {\n"
    "        AtomicReference<Throwable> uncaught = new AtomicReference<>();\n"
    "        ThreadGroup group = new ThreadGroup(\"program\") {\n"
    "            @Override\n"
    "            public void uncaughtException(Thread thread, Throwable thrown) {\n"
    "                uncaught.compareAndSet(null, thrown);\n"
    "            }\n"
    "        };\n"
    "        Thread main = new Thread(group, () -> {\n"
    "            try {\n"
    "                Method method = Class.forName(owner).getDeclaredMethod(name, types);\n"
    "                method.setAccessible(true);\n"
    "                Object receiver = null;\n"
    "                if (!Modifier.isStatic(method.getModifiers())) {\n"
    "                    Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();\n"
    "                    constructor.setAccessible(true);\n"
    "                    receiver = constructor.newInstance();\n"
    "                }\n"
    "                method.invoke(receiver, arguments);\n"
    "            } catch (InvocationTargetException wrapped) {\n"
    "                uncaught.compareAndSet(null, wrapped.getCause());\n"
    "            } catch (ReflectiveOperationException missing) {\n"
    "                uncaught.compareAndSet(null, missing);\n"
    "            }\n"
    "        }, \"main\");\n"
    "        InputStream before = System.in;\n"
    "        System.setIn(input);\n"
    "        try {\n"
    "            main.setDaemon(true);\n"
    "            main.start();\n"
    "            main.join();\n"
    "            Thread[] others = new Thread[group.activeCount()];\n"
    "            for (int i = group.enumerate(others) - 1; i >= 0; i--) others[i].join(1000);\n"
    "        } finally {\n"
    "            System.setIn(before);\n"
    "        }\n"
    "        if (uncaught.get() != null) throw uncaught.get();\n"
    "    }\n";

// Unicode escapes are translated before a literal is read, so those of ASCII would end it.
static void write_character(FILE *out, unsigned character) {
    if (character == '"' || character == '\'' || character == '\\')
        (void)fprintf(out, "\\%c", character);
    else if (character >= ' ' && character <= '~')
        (void)fputc((int)character, out);
    else
        (void)fprintf(out, character > UINT8_MAX ? "\\u%04x" : "\\%03o", character);
}

static void write_string(FILE *out, const Chars *chars) {
    (void)fputc('"', out);
    for (size_t i = 0; i < chars->count; i++) {
        if (i && i % LONGEST_LITERAL == 0) (void)fputs("\".intern() + \"", out);
        write_character(out, chars->items[i]);
    }
    (void)fputc('"', out);
}

static void write_number(FILE *out, char type, uint64_t bits) {
    double number = number_of_bits(type == 'F' ? SORT_FLOAT : SORT_DOUBLE, bits);
    if (isfinite(number))
        (void)fprintf(out, type == 'F' ? "%.9gf" : "%.17gd", number);
    else
        (void)fprintf(
            out, type == 'F' ? "Float.intBitsToFloat(0x%" PRIx64 ")" : "Double.longBitsToDouble(0x%" PRIx64 "L)", bits);
}

static void write_literal(FILE *out, char type, uint64_t bits, const Chars *chars) {
    switch (type) {
    case 'L': write_string(out, chars); break;
    case 'Z': (void)fputs(bits ? "true" : "false", out); break;
    case 'B': (void)fprintf(out, "(byte) %d", (int8_t)bits); break;
    case 'S': (void)fprintf(out, "(short) %d", (int16_t)bits); break;
    case 'J': (void)fprintf(out, "%" PRId64 "L", (int64_t)bits); break;
    case 'F':
    case 'D': write_number(out, type, bits); break;
    case 'C':
        (void)fputc('\'', out);
        write_character(out, (uint16_t)bits);
        (void)fputc('\'', out);
        break;
    case DRAW_SAME: (void)fprintf(out, "parameter%" PRIu64, bits + 1); break;
    default: (void)fprintf(out, "%" PRId32, (int32_t)bits);
    }
}

static FILE *open_text(char **text, size_t *size) {
    FILE *out = open_memstream(text, size);
    if (!out) fatal_out_of_memory("Java source");
    return out;
}

char *java_literal(char type, uint64_t bits, const Chars *chars) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_text(&text, &size);
    write_literal(out, type, bits, chars);
    if (fclose(out) != 0) fatal_out_of_memory("Java source");
    return text;
}

static void write_text(FILE *out, const char *text) {
    Chars chars = {0};
    Ref string = string_new(text);
    for (int32_t i = 0; i < string_length(string); i++) VECTOR_PUSH(chars, string_char_at(string, i));
    write_string(out, &chars);
    VECTOR_FREE(chars);
}

static void write_stream(FILE *out, const char *helper, const Source *source) {
    Chars chars = {0};
    Bytes content = {0};
    stream_content(source, &path.input, &content);
    VECTOR_EACH (byte, content) VECTOR_PUSH(chars, *byte);
    VECTOR_FREE(content);
    (void)fprintf(out, "%s(", helper);
    write_string(out, &chars);
    (void)fputc(')', out);
    VECTOR_FREE(chars);
}

static void write_main_call(FILE *out, const Finding *finding) {
    write_text(out, findings.launch->main_class);
    (void)fputs(", \"main\", new Class<?>[] {String[].class}, (Object) new String[] {", out);
    for (size_t i = 0; i < finding->arguments.count; i++) {
        const Source *file = NULL;
        VECTOR_EACH (source, inputs.sources)
            if (source->kind == SOURCE_FILE && source->argument == i) file = source;
        if (i) (void)fputs(", ", out);
        if (file)
            write_stream(out, "file", file);
        else
            write_text(out, finding->arguments.items[i]);
    }
    (void)fputc('}', out);
}

// Takes the draws in the order in which the driver made them: an array's length, then its elements.
static const Draw *write_parameter(FILE *out, const char *type, const Draw *draw) {
    // The class or its constructor failed before anything was drawn.
    if (draw >= sources.draws.items + sources.draws.count) {
        (void)fputs("null", out);
        return draw;
    }
    if (*type != '[' || draw->type == DRAW_SAME) {
        write_literal(out, draw->type, draw->bits, &draw->chars);
        return draw + 1;
    }
    (void)fprintf(out, "new %s {", descriptor_source_name(type));
    for (uint64_t i = 0, length = draw++->bits; i < length; i++) {
        if (i) (void)fputs(", ", out);
        draw = write_parameter(out, type + 1, draw);
    }
    (void)fputc('}', out);
    return draw;
}

// Each has a variable, since a later one may be the same object.
static void write_parameters(FILE *out) {
    const Draw *draw = sources.draws.items;
    unsigned number = 0;
    for (const char *type = findings.method_descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        bool is_new_string =
            *type == 'L' && draw < sources.draws.items + sources.draws.count && draw->type != DRAW_SAME;
        (void)fprintf(out, "Object parameter%u = %s", ++number, is_new_string ? "new String(" : "");
        draw = write_parameter(out, type, draw);
        (void)fprintf(out, "%s;\n        ", is_new_string ? ")" : "");
    }
}

static void write_method_call(FILE *out) {
    const char *first = findings.method_descriptor + 1;
    write_text(out, findings.method_class);
    (void)fputs(", ", out);
    write_text(out, findings.method_name);
    (void)fputs(", new Class<?>[] {", out);
    for (const char *type = first; *type != ')'; type = descriptor_skip(type))
        (void)fprintf(out, "%s%s.class", type > first ? ", " : "", descriptor_source_name(type));
    (void)fputc('}', out);
    unsigned number = 0;
    for (const char *type = first; *type != ')'; type = descriptor_skip(type))
        (void)fprintf(out, ", parameter%u", ++number);
}

static void write_test(FILE *out, const Finding *finding, size_t number, bool needs_schedule) {
    (void)fputs("\n    // ", out);
    write_text(out, finding->exception ? finding->exception : finding_kind_name(finding->kind));
    if (needs_schedule) (void)fputs(", perhaps only under the schedule in its replay file", out);
    sink_disable_test(out, finding);
    (void)fprintf(out, "\n    @Test\n    void crash%zu() throws Throwable {\n        ", number);
    VECTOR_EACH (source, inputs.sources) {
        if (source->kind != SOURCE_STANDARD_INPUT) continue;
        write_stream(out, "standardInput", source);
        (void)fputs(";\n        ", out);
    }
    if (findings.method_name) write_parameters(out);
    (void)fputs("call(", out);
    if (findings.method_name)
        write_method_call(out);
    else
        write_main_call(out, finding);
    (void)fputs(");\n    }\n}\n", out);
}

bool junit_add(const Finding *finding, size_t number, bool needs_schedule, Error *error) {
    // On an ordinary JVM, Verifier's values cannot be chosen.
    if (sources.draws.count && !findings.method_name) return true;
    char *file = path_join(findings.options->out, "CrashesTest.java");
    Bytes earlier = {0};
    bool is_written = !is_file(file) || file_read(file, SIZE_MAX / 2, &earlier, error);
    const uint8_t *class_end = earlier.count ? memrchr(earlier.items, '}', earlier.count) : NULL;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_text(&text, &size);
    if (class_end)
        (void)fwrite(earlier.items, 1, (size_t)(class_end - earlier.items), out);
    else
        (void)fputs(HEAD, out);
    write_test(out, finding, number, needs_schedule);
    if (fclose(out) != 0) fatal_out_of_memory("Java source");
    is_written = is_written && file_write(file, text, size, error);
    free(text);
    free(file);
    VECTOR_FREE(earlier);
    return is_written;
}
