// Reads the marks that the interpreter leaves on instructions as line, function and branch coverage.
#include "explore/coverage.h"

#include "base/files.h"
#include "base/spared.h"
#include "base/text.h"
#include "shadow/shadow.h"

#include <stdio.h>

typedef VECTOR(bool) Directions;

static bool is_application(const Class *class) {
    return class->file && class->source && !class->in_jdk && !class->is_hidden;
}

// A method that never ran was never decoded either.
static const Code *code_of(const Method *method) {
    Error ignored;
    if (method->code || !method->member || !method->member->code) return method->code;
    return code_decode(method->owner->file, method->member, NULL, &ignored);
}

static void list_directions(const Instruction *at, Directions *taken) {
    uint8_t marks = *coverage_of(at);
    if (opcode_has(at->op, IS_CONDITIONAL)) {
        VECTOR_PUSH(*taken, marks & COVERED_TAKEN);
        VECTOR_PUSH(*taken, marks & COVERED_NOT_TAKEN);
    }
    if (at->op != OP_TABLE_SWITCH && at->op != OP_LOOKUP_SWITCH) return;
    const Switch *table = handle_target(at->x);
    Map jumps = {0};
    for (uint32_t i = 0; i <= table->count; i++) {
        int32_t jump = i < table->count ? table->cases[i].jump : at->k;
        if (!(*map_slot(&jumps, handle_of(at + jump)))++)
            VECTOR_PUSH(*taken, marks & COVERED_RUN && *coverage_of(at + jump) & COVERED_CASE);
    }
    map_free(&jumps);
}

uint64_t coverage_count(uint64_t *total) {
    Directions taken = {0};
    for (size_t index = 0; index < loader_class_count(); index++) {
        const Class *class = loader_class_at(index);
        for (unsigned m = 0; is_application(class) && m < class->method_count; m++) {
            const Code *code = total ? code_of(&class->methods[m]) : class->methods[m].code;
            for (uint32_t i = 0; code && i < code->instruction_count; i++)
                list_directions(&code->instructions[i], &taken);
        }
    }
    uint64_t covered = 0;
    VECTOR_EACH (direction, taken) covered += *direction;
    if (total) *total = taken.count;
    VECTOR_FREE(taken);
    return covered;
}

// LCOV has no way to quote, so what would end a field or a record is replaced.
static void write_name(FILE *out, const char *name) {
    for (; *name; name++) (void)fputc(*name == ',' || (unsigned char)*name < ' ' ? '_' : *name, out);
}

static void write_source_name(FILE *out, const Class *class, const char *source_path) {
    const char *slash = strrchr(class->name, '/');
    char *name =
        format_text("%.*s%s", slash ? (int)(slash + 1 - class->name) : 0, class->name, class->file->source_file);
    Strings folders = {0};
    text_split(source_path ? source_path : "", ":", &folders);
    VECTOR_EACH (folder, folders) {
        char *found = path_join(*folder, name);
        if (is_file(found)) {
            free(name);
            name = path_absolute(found);
        }
        free(found);
    }
    (void)fputs("SF:", out);
    write_name(out, name);
    (void)fputc('\n', out);
    strings_free(&folders);
    free(name);
}

// `lines` has 1 for each line with code, and 2 once that has run.
static void write_method(FILE *out, const Method *method, const Code *code, uint8_t *lines) {
    const Bytecode *bytecode = method->member->code;
    char *name = format_text("%s.%s%s", class_java_name(method->owner), method->name, method->descriptor);
    if (bytecode_line(bytecode, 0) > 0) {
        (void)fprintf(out, "FN:%d,", bytecode_line(bytecode, 0));
        write_name(out, name);
        (void)fprintf(out, "\nFNDA:%d,", *coverage_of(code->instructions) & COVERED_RUN);
        write_name(out, name);
        (void)fputc('\n', out);
    }
    free(name);
    Directions taken = {0};
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        int line = bytecode_line(bytecode, code->positions[i]);
        bool ran = *coverage_of(&code->instructions[i]) & COVERED_RUN;
        if (line <= 0) continue;
        if (lines[line] <= ran) lines[line] = 1 + ran;
        taken.count = 0;
        list_directions(&code->instructions[i], &taken);
        unsigned block = (unsigned)(method - method->owner->methods) << 16 | code->positions[i];
        for (size_t direction = 0; direction < taken.count; direction++)
            (void)fprintf(out, "BRDA:%d,%u,%zu,%c\n", line, block, direction, ran ? '0' + taken.items[direction] : '-');
    }
    VECTOR_FREE(taken);
}

static void write_class(FILE *out, const Class *class, const char *source_path) {
    static uint8_t lines[UINT16_MAX + 1];
    memset(lines, 0, sizeof lines);
    write_source_name(out, class, source_path);
    for (unsigned m = 0; m < class->method_count; m++) {
        const Code *code = code_of(&class->methods[m]);
        if (code) write_method(out, &class->methods[m], code, lines);
    }
    unsigned found = 0;
    unsigned hit = 0;
    for (unsigned line = 0; line < sizeof lines; line++) {
        if (lines[line]) (void)fprintf(out, "DA:%u,%d\n", line, lines[line] - 1);
        found += lines[line] > 0;
        hit += lines[line] > 1;
    }
    (void)fprintf(out, "LF:%u\nLH:%u\nend_of_record\n", found, hit);
}

bool coverage_write_lcov(const char *file, const char *source_path, Error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) fatal_out_of_memory("the coverage report");
    for (size_t index = 0; index < loader_class_count(); index++) {
        const Class *class = loader_class_at(index);
        if (is_application(class) && class->file->source_file) write_class(out, class, source_path);
    }
    if (fclose(out) != 0) fatal_out_of_memory("the coverage report");
    bool is_written = file_write_output(file, text, size, error);
    free(text);
    return is_written;
}
