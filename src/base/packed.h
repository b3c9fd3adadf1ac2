// Values and counted parts as bytes, for another process of the same build.
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <string.h>

// What is still to be read.
typedef struct {
    const uint8_t *at;
    size_t size;
} Packed;

static inline Packed packed_of(const Bytes *bytes) { return (Packed){bytes->items, bytes->count}; }

// Each of the three is false if too little is left.
static inline bool unpack_span(Packed *packed, uint64_t size, Packed *span) {
    if (size > packed->size) return false;
    *span = (Packed){packed->at, size};
    if (size) *packed = (Packed){packed->at + size, packed->size - size};
    return true;
}

static inline bool unpack(Packed *packed, void *value, size_t size) {
    Packed span;
    if (!unpack_span(packed, size, &span)) return false;
    if (size) memcpy(value, span.at, size);
    return true;
}

static inline bool unpack_part(Packed *packed, Packed *part) {
    uint64_t size = 0;
    return unpack(packed, &size, sizeof size) && unpack_span(packed, size, part);
}

static inline void pack_part(Bytes *bytes, Packed part) {
    bytes_append(bytes, &(uint64_t){part.size}, sizeof(uint64_t));
    if (part.size) bytes_append(bytes, part.at, part.size);
}

#define PACK(bytes, value) bytes_append(bytes, &(value), sizeof(value))
#define UNPACK(packed, value) unpack(packed, &(value), sizeof(value))
