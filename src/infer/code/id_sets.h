// Sets of numbers that never change. Equal sets of one pool are the same pointer, and NULL is the empty set.
#pragma once

#include "base/map.h"
#include "base/vector.h"

#define NO_ID UINT32_MAX

typedef struct {
    uint32_t number, count; // the former from 1, within the pool
    uint32_t ids[];         // ascending, and then NO_ID
} IdSet;

typedef struct {
    VECTOR(IdSet *) sets;
    Map by_hash, unions;
} IdPool;

const IdSet *ids_single(IdPool *pool, uint32_t id);
const IdSet *ids_union(IdPool *pool, const IdSet *first, const IdSet *second);
bool ids_contain(const IdSet *set, uint32_t id);
void id_pool_free(IdPool *pool);

static inline const uint32_t *ids_first(const IdSet *set) {
    static const uint32_t end = NO_ID;
    return set ? set->ids : &end;
}

#define FOR_EACH_ID(id, set) for (const uint32_t *(id) = ids_first(set); *(id) != NO_ID; (id)++)
