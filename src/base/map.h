// A hash table from non-zero 64-bit keys to 64-bit values. A zeroed map is empty.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value;
} MapEntry;

typedef struct {
    MapEntry *entries; // those with key 0 are free
    size_t count, capacity;
    bool in_arena; // set before first use for a map that goes into the boot image
} Map;

// 0 when the key is absent.
uint64_t map_get(const Map *map, uint64_t key);

// The key's value, entered as 0 when absent. Valid until the next key is entered.
uint64_t *map_slot(Map *map, uint64_t key) __attribute__((returns_nonnull));

void map_free(Map *map);
