#include "explore/squeezing.h"

#include "base/hash.h"

enum { LONGEST_STRETCH = 8, TRIES_PER_BYTE = 10, MOST_TRIES = 200 };

unsigned squeezing_tries(void) {
    if (!inputs.stream_count || inputs.min_size != inputs.size || inputs.size < 2) return 0;
    return inputs.size < MOST_TRIES / TRIES_PER_BYTE ? TRIES_PER_BYTE * inputs.size : MOST_TRIES;
}

void squeeze(Assignment *input, uint64_t draw) {
    const Source *source = inputs.sources.items;
    for (size_t skipped = hash_pair(draw, 0) % inputs.stream_count; source->kind == SOURCE_ARGUMENT || skipped--;)
        source++;
    const Expr *bytes = source->bytes.items;
    size_t count = source->bytes.count, start = hash_pair(draw, 1) % (count - 1);
    size_t most = count - start - 1 < LONGEST_STRETCH ? count - start - 1 : LONGEST_STRETCH;
    size_t length = 1 + hash_pair(draw, 2) % most;
    uint64_t padding = hash_pair(draw, 3) % 4 ? ' ' : map_get(input, bytes[count - 1]);
    for (size_t i = start; i < count; i++) {
        uint64_t value = i + length < count ? map_get(input, bytes[i + length]) : padding;
        *map_slot(input, bytes[i]) = value;
    }
}

bool pad_from(Assignment *input, Expr first) {
    bool has_changed = false;
    VECTOR_EACH (source, inputs.sources) {
        bool has_begun = false;
        VECTOR_EACH (byte, source->bytes) {
            has_begun |= *byte == first;
            if (!has_begun || map_get(input, *byte) == ' ') continue;
            *map_slot(input, *byte) = ' ';
            has_changed = true;
        }
    }
    return has_changed;
}
