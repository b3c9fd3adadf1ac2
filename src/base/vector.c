#include "base/vector.h"

#include <string.h>

void *vector_grown(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    *capacity = wanted > 2 * *capacity ? wanted + 8 : 2 * *capacity;
    return reallocate(items, *capacity * item_size);
}

void bytes_append(Bytes *bytes, const void *data, size_t size) {
    if (!size) return;
    VECTOR_RESERVE(*bytes, size);
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}
