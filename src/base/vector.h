// A growable array of any element type. A zeroed vector is empty.
#pragma once

#include "base/fatal.h"

#include <stdint.h>
#include <stdlib.h>

#define VECTOR(type)             \
    struct {                     \
        __typeof__(type) *items; \
        size_t count, capacity;  \
    }

void *vector_grown(void *items, size_t *capacity, size_t wanted, size_t item_size) __attribute__((returns_nonnull));

#define VECTOR_RESERVE(vector, extra)                                                                         \
    (UNLIKELY((vector).count + (extra) > (vector).capacity)                                                   \
         ? (void)((vector).items = vector_grown((vector).items, &(vector).capacity, (vector).count + (extra), \
                                                sizeof(__typeof__(*(vector).items))))                         \
         : (void)0)
#define VECTOR_PUSH(vector, ...) \
    (VECTOR_RESERVE(vector, 1), (vector).items[(vector).count] = (__VA_ARGS__), (void)(vector).count++)
#define VECTOR_POP(vector) ((vector).items[--(vector).count])
#define VECTOR_LAST(vector) ((vector).items[(vector).count - 1])
#define VECTOR_FREE(vector) (free((vector).items), (vector).items = NULL, (vector).count = (vector).capacity = 0)
#define VECTOR_EACH(item, vector)                                                                                   \
    for (__typeof__((vector).items + 0)(item) = (vector).items; (item) && (item) < (vector).items + (vector).count; \
         (item)++)

typedef VECTOR(uint8_t) Bytes;
typedef VECTOR(const char *) Strings;

void bytes_append(Bytes *bytes, const void *data, size_t size);
