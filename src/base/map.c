#include "base/map.h"

#include "base/arena.h"
#include "base/fatal.h"
#include "base/hash.h"

#include <stdlib.h>

static MapEntry *probe(const Map *map, uint64_t key) {
    size_t mask = map->capacity - 1, at = hash_word(key) & mask;
    while (map->entries[at].key && map->entries[at].key != key) at = (at + 1) & mask;
    return &map->entries[at];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    size_t size = map->capacity * sizeof(MapEntry);
    map->entries = map->in_arena ? arena_allocate(size) : allocate(size);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key) *probe(map, old.entries[i].key) = old.entries[i];
    }
    map_free(&old);
}

uint64_t map_get(const Map *map, uint64_t key) { return map->capacity ? probe(map, key)->value : 0; }

uint64_t *map_slot(Map *map, uint64_t key) {
    if (!map->capacity) grow(map);
    MapEntry *entry = probe(map, key);
    if (entry->key) return &entry->value;
    if (4 * ++map->count > 3 * map->capacity) {
        grow(map);
        entry = probe(map, key);
    }
    entry->key = key;
    return &entry->value;
}

void map_free(Map *map) {
    if (!map->in_arena) free(map->entries);
    *map = (Map){.in_arena = map->in_arena};
}
