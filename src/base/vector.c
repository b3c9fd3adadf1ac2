#include "base/vector.h"

#include <string.h>

enum { LARGE_BLOCK = 8 << 20 };

void *vector_grown(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    *capacity = wanted > 2 * *capacity ? wanted + 8 : 2 * *capacity;
    size_t size = *capacity * item_size;
    uint8_t *grown = reallocate(items, size);
    if (size >= LARGE_BLOCK) prefer_huge_pages(grown, size);
    return grown;
}

void bytes_append(Bytes *bytes, const void *data, size_t size) {
    if (!size) return;
    VECTOR_RESERVE(*bytes, size);
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}
