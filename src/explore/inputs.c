// Names the input's variables, and converts between their values and files.
#include "explore/inputs.h"

#include "base/files.h"
#include "base/utf8.h"
#include "machine/launch_json.h"

#include <inttypes.h>
#include <stdio.h>
#include <uchar.h>
#include <wchar.h>

enum { INPUT_FORMAT = 1, LONGEST_NAME = 96 };

Inputs inputs;

static Expr part_of(const char *name, const char *part, Sort sort) {
    char whole[LONGEST_NAME];
    (void)snprintf(whole, sizeof whole, "%s.%s", name, part);
    return expr_variable(whole, sort);
}

Expr text_byte(const char *name, uint32_t index, bool is_high) {
    char part[24];
    (void)snprintf(part, sizeof part, "%" PRIu32 "%s", index, is_high ? ".high" : "");
    return part_of(name, part, SORT_BYTE);
}

// A byte where that is enough, since the solver decides bytes at once.
static Expr length_variable(const char *name, uint32_t most) {
    return part_of(name, "length", most <= UINT8_MAX ? SORT_BYTE : SORT_LENGTH);
}

Expr text_length(const char *name, uint32_t most) {
    Expr length = expr_resize(length_variable(name, most), SORT_INT, false);
    return expr_ite(expr_relation(EXPR_LESS, expr_int((int32_t)most), length), expr_int((int32_t)most), length);
}

void text_chars(const char *name, uint32_t most, const Assignment *input, Chars *chars) {
    uint64_t length = expr_evaluate(text_length(name, most), input);
    bool is_wide = map_get(input, part_of(name, "wide", SORT_INT)) % 2;
    for (uint32_t i = 0; i < length; i++) {
        uint64_t high = is_wide ? map_get(input, text_byte(name, i, true)) : 0;
        VECTOR_PUSH(*chars, (uint16_t)(high << 8 | map_get(input, text_byte(name, i, false))));
    }
}

static void add_source(SourceKind kind, size_t argument, char *name) {
    Source source = {.kind = kind, .argument = argument, .name = name};
    for (uint32_t i = 0; kind != SOURCE_ARGUMENT && i < inputs.size; i++)
        VECTOR_PUSH(source.bytes, text_byte(name, i, false));
    if (kind != SOURCE_ARGUMENT && inputs.min_size < inputs.size) source.length = part_of(name, "length", SORT_LENGTH);
    inputs.stream_count += kind != SOURCE_ARGUMENT;
    VECTOR_PUSH(inputs.sources, source);
}

void inputs_open(const Strings *arguments, bool standard_input, uint32_t min_size, uint32_t size) {
    INVARIANT(min_size <= size);
    inputs.min_size = min_size;
    inputs.size = inputs.usual_size = size;
    for (size_t i = 0; i < arguments->count; i++) {
        if (strcmp(arguments->items[i], "@@") == 0) add_source(SOURCE_FILE, i, format_text("file%zu", i));
        if (strcmp(arguments->items[i], "@s") == 0) add_source(SOURCE_ARGUMENT, i, format_text("arg%zu", i));
    }
    if (standard_input) add_source(SOURCE_STANDARD_INPUT, 0, format_text("stdin"));
}

static void reset_to_full_streams(Assignment *input) {
    map_free(input);
    VECTOR_EACH (source, inputs.sources)
        if (source->length) *map_slot(input, source->length) = inputs.size;
}

void inputs_default(Assignment *input) {
    reset_to_full_streams(input);
    VECTOR_EACH (source, inputs.sources) {
        VECTOR_EACH (byte, source->bytes) *map_slot(input, *byte) = 0;
        if (source->kind != SOURCE_ARGUMENT) continue;
        *map_slot(input, length_variable(source->name, inputs.size)) = inputs.size;
        for (uint32_t i = 0; i < inputs.size; i++) *map_slot(input, text_byte(source->name, i, false)) = 'a';
        *map_slot(input, text_byte(source->name, 0, true)) = 1;
    }
}

char *argument_text(const Source *source, const Assignment *input) {
    Chars chars = {0};
    text_chars(source->name, inputs.size, input, &chars);
    char *text = allocate(4 * chars.count + 1);
    size_t used = 0;
    mbstate_t state = {0};
    locale_t before = use_utf8();
    VECTOR_EACH (each, chars) {
        size_t size = c16rtomb(text + used, *each, &state);
        if (size == (size_t)-1) break;
        used += size;
    }
    uselocale(before);
    VECTOR_FREE(chars);
    return text;
}

uint32_t stream_length(const Source *source, const Assignment *input) {
    if (!source->length) return (uint32_t)source->bytes.count;
    uint64_t length = map_get(input, source->length);
    return length < inputs.min_size ? inputs.min_size : length > inputs.size ? inputs.size : (uint32_t)length;
}

void stream_content(const Source *source, const Assignment *input, Bytes *content) {
    for (uint32_t i = 0, length = stream_length(source, input); i < length; i++)
        VECTOR_PUSH(*content, (uint8_t)map_get(input, source->bytes.items[i]));
}

static int compare_entries(const void *first, const void *second) {
    return strverscmp(expr_declaration(expr_node((Expr)((const MapEntry *)first)->key)->detail)->name,
                      expr_declaration(expr_node((Expr)((const MapEntry *)second)->key)->detail)->name);
}

static bool is_stream_length(Expr variable) {
    VECTOR_EACH (source, inputs.sources)
        if (source->length == variable) return true;
    return false;
}

json_t *input_to_json(const Assignment *input, bool with_schedule) {
    VECTOR(MapEntry) entries = {0};
    for (size_t i = 0; i < input->capacity; i++)
        if (input->entries[i].key && input->entries[i].value && !is_stream_length((Expr)input->entries[i].key))
            VECTOR_PUSH(entries, input->entries[i]);
    // A stream whose length is not given is full.
    VECTOR_EACH (source, inputs.sources)
        if (source->length) VECTOR_PUSH(entries, ((MapEntry){source->length, stream_length(source, input)}));
    if (entries.count) qsort(entries.items, entries.count, sizeof(MapEntry), compare_entries);
    json_t *values = json_array();
    VECTOR_EACH (entry, entries) {
        const ExprNode *node = expr_node((Expr)entry->key);
        const char *name = expr_declaration(node->detail)->name;
        if (node->op == EXPR_VARIABLE && (with_schedule || !text_starts_with(name, SCHEDULE_PREFIX)))
            json_array_append_new(values, json_pack("[siI]", name, node->sort, (json_int_t)entry->value));
    }
    VECTOR_FREE(entries);
    return values;
}

bool input_from_json(const json_t *values, Assignment *input) {
    reset_to_full_streams(input);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *name = NULL;
        int width = 0;
        json_int_t value = 0;
        if (json_unpack(json_array_get(values, i), "[siI]", &name, &width, &value) != 0 || width < 1 ||
            width > SORT_LONG)
            return false;
        *map_slot(input, expr_variable(name, (Sort)width)) = (uint64_t)value & sort_mask((Sort)width);
    }
    return json_is_array(values);
}

void input_encode(const Assignment *input, bool as_json, Bytes *content) {
    if (!as_json) {
        VECTOR_EACH (source, inputs.sources) stream_content(source, input, content);
        return;
    }
    json_t *json = json_pack("{siso}", "format", INPUT_FORMAT, "values", input_to_json(input, false));
    char *text = json_dumps(json, JSON_COMPACT);
    if (!text) fatal_out_of_memory("an input");
    bytes_append(content, text, strlen(text));
    VECTOR_PUSH(*content, '\n');
    free(text);
    json_decref(json);
}

void text_decode(const char *name, const char *at, const char *end, Assignment *input) {
    uint32_t length = 0;
    bool is_wide = false;
    mbstate_t state = {0};
    locale_t before = use_utf8();
    for (; length < inputs.size && (at < end || !mbsinit(&state)); length++) {
        char16_t character = 0;
        size_t size = mbrtoc16(&character, at, (size_t)(end - at), &state);
        if (size == 0 || size >= (size_t)-2) {
            character = (uint8_t)*at++;
            state = (mbstate_t){0};
        } else if (size != (size_t)-3) {
            at += size;
        }
        is_wide = is_wide || character > UINT8_MAX;
        *map_slot(input, text_byte(name, length, false)) = character & UINT8_MAX;
        *map_slot(input, text_byte(name, length, true)) = character >> 8;
    }
    uselocale(before);
    *map_slot(input, length_variable(name, inputs.size)) = length;
    *map_slot(input, part_of(name, "wide", SORT_INT)) = is_wide;
}

const char *text_decode_line(const char *name, const char *at, const char *end, Assignment *input) {
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    const char *next = line_end ? line_end + 1 : end;
    if (!line_end) line_end = end;
    if (line_end > at && line_end[-1] == '\r') line_end--;
    if (line_end - at >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0) at += 3;
    text_decode(name, at, line_end, input);
    return next;
}

void input_of_bytes(const Bytes *content, Assignment *input) {
    const char *at = content->count ? (const char *)content->items : "";
    const char *end = at + content->count;
    inputs_default(input);
    VECTOR_EACH (source, inputs.sources) {
        uint32_t length = 0;
        while (length < source->bytes.count && at < end)
            *map_slot(input, source->bytes.items[length++]) = (uint8_t)*at++;
        if (source->length) *map_slot(input, source->length) = length;
    }
    VECTOR_EACH (source, inputs.sources)
        if (source->kind == SOURCE_ARGUMENT && at < end) at = text_decode_line(source->name, at, end, input);
}

bool input_decode(const char *file_name, const Bytes *content, Assignment *input, Error *error) {
    if (text_ends_with(file_name, JSON_INPUT_SUFFIX)) {
        json_t *json = json_from_file_content(content->items, content->count);
        bool is_valid = json_integer_value(json_object_get(json, "format")) == INPUT_FORMAT &&
                        input_from_json(json_object_get(json, "values"), input);
        json_decref(json);
        return is_valid || error_set(error, "%s is not an input of format %d", file_name, INPUT_FORMAT);
    }
    input_of_bytes(content, input);
    return true;
}
