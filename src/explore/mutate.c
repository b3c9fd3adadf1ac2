// Random changes to an input, for where the solver is stuck or blind.
#include "explore/inputs.h"

#include "base/hash.h"

static uint64_t state;

static uint64_t draw(void) { return hash_word(++state); }

static uint64_t changed_value(Sort sort, uint64_t value) {
    uint64_t half = sort_mask(sort) >> 1;
    double number = (double)(int32_t)draw() / (double)((uint64_t)1 << (20 + draw() % 12));
    switch (draw() % 7) {
    case 0: return value ^ (uint64_t)1 << draw() % sort;
    case 1: return value + draw() % 17 - 8;
    case 2: return (draw() % 2 ? half : 0) + draw() % 3 - 1;
    case 3: return sort == SORT_BYTE ? ' ' + draw() % 95 : draw() % 16;
    case 4: return sort < SORT_INT ? draw() : bits_of_number(sort == SORT_INT ? SORT_FLOAT : SORT_DOUBLE, number);
    default: return draw() >> draw() % 64;
    }
}

static void change_variable(Assignment *input) {
    MapEntry *entry = &input->entries[draw() % input->capacity];
    while (!entry->key) entry = &input->entries[draw() % input->capacity];
    Sort sort = expr_sort((Expr)entry->key);
    entry->value = changed_value(sort, entry->value) & (sort == SORT_LENGTH ? UINT8_MAX : sort_mask(sort));
}

// Copies a run of bytes from another input or from this one; the latter inserts or deletes.
static void move_bytes(Assignment *input, const Assignment *other, const Source *source) {
    Bytes content = {0};
    stream_content(source, other, &content);
    if (!content.count) return;
    size_t from = draw() % content.count;
    size_t to = draw() % 2 ? draw() % content.count : from + draw() % 3 - 1;
    size_t count = draw() % 2 ? content.count : 1 + draw() % 8;
    for (; count && from < content.count && to < content.count; count--)
        *map_slot(input, source->bytes.items[to++]) = content.items[from++];
    VECTOR_FREE(content);
}

static void change_length(Assignment *input, const Source *source) {
    uint64_t near = stream_length(source, input) + draw() % 17 - 8;
    *map_slot(input, source->length) = (draw() % 2 ? near : draw()) % (inputs.size + 1);
}

void input_mutate(Assignment *input, const Assignment *other, uint64_t seed) {
    state = seed;
    for (unsigned changes = 1U << draw() % 3; changes && input->count; changes--) {
        const Source *source = inputs.sources.count ? &inputs.sources.items[draw() % inputs.sources.count] : NULL;
        if (source && source->length && draw() % 8 == 0)
            change_length(input, source);
        else if (source && source->bytes.count && draw() % 2)
            move_bytes(input, draw() % 2 ? other : input, source);
        else
            change_variable(input);
    }
}
