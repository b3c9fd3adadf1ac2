// Sorts the input's variables into parts, and converts between the two forms.
#include "explore/mutation/specimen.h"

#include "base/files.h"
#include "base/symbol.h"

#include <ctype.h>

#define LENGTH_SUFFIX ".length"

// A string that the program draws may have any length.
enum { LONGEST_FREE_TEXT = 64 };

typedef enum { PART_STREAM, PART_TEXT, PART_VALUES } PartKind;

typedef struct {
    PartKind kind;
    PartLimits limits;
    Symbol name;
    Expr length;     // or 0 if it is fixed
    Expr wide;       // of a text
    Exprs variables; // of its bytes, or its values
    bool is_argument;
} Part;

static VECTOR(Part) parts;

static size_t byte_count(Expr variable) { return (expr_width(variable) + 7) / 8; }

static Part *part_named(const char *name, size_t length) {
    VECTOR_EACH (part, parts)
        if (symbol_length(part->name) == length && memcmp(part->name, name, length) == 0) return part;
    return NULL;
}

static void add_text(const char *name, size_t name_length, Expr length) {
    Part text = {PART_TEXT, {0, inputs.size}, symbol_of_bytes(name, name_length), length};
    if (expr_sort(length) == SORT_LENGTH && inputs.size < LONGEST_FREE_TEXT) text.limits.most = LONGEST_FREE_TEXT;
    text.wide = expr_variable(symbol_format("%s.wide", text.name), SORT_INT);
    VECTOR_EACH (source, inputs.sources) text.is_argument |= strcmp(source->name, text.name) == 0;
    VECTOR_PUSH(parts, text);
}

static void add_value(Expr variable) {
    if (!part_named("", 0)) VECTOR_PUSH(parts, (Part){PART_VALUES, .name = SYMBOL("")});
    Part *values = part_named("", 0);
    VECTOR_PUSH(values->variables, variable);
    values->limits.least = values->limits.most += byte_count(variable);
}

// Whether it is a byte of a stream or of a text, or the latter's width.
static bool belongs_to_part(const char *name) {
    for (const char *dot = name; (dot = strchr(dot + 1, '.'));)
        if (part_named(name, (size_t)(dot - name))) return true;
    return false;
}

static void add_streams(void) {
    VECTOR_EACH (source, inputs.sources) {
        if (source->kind == SOURCE_ARGUMENT) continue;
        Part stream = {PART_STREAM, {inputs.min_size, inputs.size}, symbol_of(source->name), source->length};
        stream.variables = source->bytes;
        VECTOR_PUSH(parts, stream);
    }
}

// The variable for its length is all that a text leaves for certain.
static void add_new_texts(void) {
    static uint32_t seen;
    while (seen < expr_declaration_count()) {
        Declaration declared = *expr_declaration(++seen);
        if (text_ends_with(declared.name, LENGTH_SUFFIX) && !belongs_to_part(declared.name))
            add_text(declared.name, strlen(declared.name) - strlen(LENGTH_SUFFIX),
                     expr_variable(declared.name, declared.sort));
    }
}

static int compare_terms(const void *first, const void *second) {
    return (*(const Expr *)first > *(const Expr *)second) - (*(const Expr *)first < *(const Expr *)second);
}

void specimen_learn_variables(const Assignment *input) {
    static Map seen;
    Exprs fresh = {0};
    if (!parts.count) add_streams();
    add_new_texts();
    for (size_t i = 0; i < input->capacity; i++) {
        Expr term = (Expr)input->entries[i].key;
        if (term && expr_op(term) == EXPR_VARIABLE && !(*map_slot(&seen, term))++) VECTOR_PUSH(fresh, term);
    }
    if (fresh.count) qsort(fresh.items, fresh.count, sizeof(Expr), compare_terms);
    VECTOR_EACH (variable, fresh) {
        const char *name = expr_declaration(expr_node(*variable)->detail)->name;
        if (!text_starts_with(name, SCHEDULE_PREFIX) && !belongs_to_part(name)) add_value(*variable);
    }
    VECTOR_FREE(fresh);
}

size_t specimen_part_count(void) { return parts.count; }

PartLimits specimen_limits(size_t part) { return parts.items[part].limits; }

static void resize(Specimen *specimen, size_t count) {
    while (specimen->count > count) free(VECTOR_POP(*specimen).items);
    while (specimen->count < count) VECTOR_PUSH(*specimen, (Bytes){0});
}

// Text formats allow blanks at the end, and binary ones mostly zeros.
static uint8_t padding_for(const Bytes *bytes) {
    return bytes->count && VECTOR_LAST(*bytes) && isascii(VECTOR_LAST(*bytes)) ? ' ' : 0;
}

void specimen_fit(Specimen *specimen) {
    resize(specimen, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        Bytes *bytes = &specimen->items[i];
        if (bytes->count > parts.items[i].limits.most) bytes->count = parts.items[i].limits.most;
        uint8_t padding = parts.items[i].kind == PART_STREAM ? padding_for(bytes) : 0;
        while (bytes->count < parts.items[i].limits.least) VECTOR_PUSH(*bytes, padding);
        // A command line cannot carry a NUL.
        for (size_t at = 0; parts.items[i].is_argument && at < bytes->count; at++)
            if (!bytes->items[at]) bytes->items[at] = ' ';
    }
}

static Expr byte_variable(Part *part, size_t index) {
    while (part->variables.count <= index)
        VECTOR_PUSH(part->variables, text_byte(part->name, (uint32_t)part->variables.count, false));
    return part->variables.items[index];
}

void specimen_from_input(const Assignment *input, Specimen *specimen) {
    specimen_learn_variables(input);
    resize(specimen, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        Part *part = &parts.items[i];
        Bytes *bytes = &specimen->items[i];
        bytes->count = 0;
        if (part->kind == PART_VALUES) {
            VECTOR_EACH (variable, part->variables)
                for (size_t place = byte_count(*variable); place--;)
                    VECTOR_PUSH(*bytes, (uint8_t)(map_get(input, *variable) >> 8 * place));
            continue;
        }
        uint64_t length = part->length ? map_get(input, part->length) : part->limits.most;
        if (length < part->limits.least) length = part->limits.least;
        for (size_t at = 0; at < length && at < part->limits.most; at++)
            VECTOR_PUSH(*bytes, (uint8_t)map_get(input, byte_variable(part, at)));
    }
    specimen_fit(specimen);
}

static void set_values(const Part *part, const Bytes *bytes, Assignment *input) {
    size_t at = 0;
    VECTOR_EACH (variable, part->variables) {
        uint64_t value = 0;
        for (size_t end = at + byte_count(*variable); at < end; at++)
            value = value << 8 | (at < bytes->count ? bytes->items[at] : 0);
        *map_slot(input, *variable) = value & sort_mask(expr_sort(*variable));
    }
}

void specimen_to_input(const Specimen *specimen, Assignment *input) {
    for (size_t i = 0; i < parts.count; i++) {
        Part *part = &parts.items[i];
        const Bytes *bytes = i < specimen->count ? &specimen->items[i] : &(const Bytes){0};
        if (part->kind == PART_VALUES) {
            set_values(part, bytes, input);
            continue;
        }
        if (part->length) *map_slot(input, part->length) = bytes->count;
        if (part->wide) *map_slot(input, part->wide) = 0;
        for (size_t at = 0; at < bytes->count; at++) *map_slot(input, byte_variable(part, at)) = bytes->items[at];
    }
}

void specimen_copy(Specimen *into, const Specimen *from) {
    resize(into, from->count);
    for (size_t i = 0; i < from->count; i++)
        part_replace(&into->items[i], 0, into->items[i].count, from->items[i].items, from->items[i].count);
}

size_t specimen_size(const Specimen *specimen) {
    size_t size = 0;
    VECTOR_EACH (part, *specimen) size += part->count;
    return size;
}

void specimen_free(Specimen *specimen) {
    resize(specimen, 0);
    VECTOR_FREE(*specimen);
}

void part_replace(Bytes *part, size_t at, size_t removed, const void *bytes, size_t count) {
    INVARIANT(at + removed <= part->count);
    VECTOR_RESERVE(*part, count + 1);
    memmove(part->items + at + count, part->items + at + removed, part->count - at - removed);
    if (count) memcpy(part->items + at, bytes, count);
    part->count += count - removed;
}
