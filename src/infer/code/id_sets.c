#include "infer/code/id_sets.h"

#include "base/hash.h"

static IdSet *draft_of(size_t most) { return allocate(sizeof(IdSet) + (most + 1) * sizeof(uint32_t)); }

static const IdSet *intern(IdPool *pool, IdSet *draft) {
    size_t size = draft->count * sizeof *draft->ids;
    draft->ids[draft->count] = NO_ID;
    for (uint64_t key = hash_bytes(draft->ids, size) | 1;; key += 2) {
        uint64_t *slot = map_slot(&pool->by_hash, key);
        const IdSet *known = (const IdSet *)(uintptr_t)*slot;
        if (!known) {
            VECTOR_PUSH(pool->sets, draft);
            draft->number = (uint32_t)pool->sets.count;
            *slot = (uintptr_t)draft;
            return draft;
        }
        if (known->count == draft->count && memcmp(known->ids, draft->ids, size) == 0) {
            free(draft);
            return known;
        }
    }
}

const IdSet *ids_single(IdPool *pool, uint32_t id) {
    IdSet *draft = draft_of(1);
    draft->ids[draft->count++] = id;
    return intern(pool, draft);
}

const IdSet *ids_union(IdPool *pool, const IdSet *first, const IdSet *second) {
    if (!first || !second || first == second) return first ? first : second;
    uint64_t *slot = map_slot(&pool->unions, (uint64_t)first->number << 32 | second->number);
    if (*slot) return (const IdSet *)(uintptr_t)*slot;
    IdSet *draft = draft_of((size_t)first->count + second->count);
    for (const uint32_t *left = first->ids, *right = second->ids; *left != NO_ID || *right != NO_ID;) {
        uint32_t least = *left < *right ? *left : *right;
        draft->ids[draft->count++] = least;
        left += *left == least;
        right += *right == least;
    }
    const IdSet *both = intern(pool, draft);
    *slot = (uintptr_t)both;
    return both;
}

bool ids_contain(const IdSet *set, uint32_t id) {
    FOR_EACH_ID (member, set)
        if (*member == id) return true;
    return false;
}

void id_pool_free(IdPool *pool) {
    VECTOR_EACH (set, pool->sets) free(*set);
    VECTOR_FREE(pool->sets);
    map_free(&pool->by_hash);
    map_free(&pool->unions);
}
