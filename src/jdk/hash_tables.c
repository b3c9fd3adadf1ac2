#include "jdk/hash_tables.h"

#include "runtime/classes/loader.h"

#define UTIL "java/util/"
#define IMMUTABLE UTIL "ImmutableCollections$"

// Only this much of a hash is fixed. The rest keeps the hashes distinct.
enum { BUCKETS = 64 };

// A multiple of the lengths of a new Hashtable, and of Set.of for up to eight keys.
enum { LENGTHS = 11 * 16 * 3 * 5 * 7 };

static uint32_t place_plainly(uint32_t hash, int32_t bucket) {
    return hash - hash % BUCKETS + (uint32_t)bucket % BUCKETS;
}
static uint32_t place_folded(uint32_t hash, int32_t bucket) {
    return place_plainly(hash, bucket ^ (int32_t)(hash >> 16));
}

// Each bit of the bucket depends on the same bit of the hash and on higher ones.
static uint32_t place_stirred(uint32_t hash, int32_t bucket) {
    for (uint32_t bit = BUCKETS / 2; bit; bit /= 2) {
        uint32_t stirred = hash ^ hash >> 20 ^ hash >> 12;
        hash ^= (stirred ^ stirred >> 7 ^ stirred >> 4 ^ (uint32_t)bucket) & bit;
    }
    return hash;
}

static uint32_t place_by_remainder(uint32_t hash, int32_t bucket) {
    return (hash % (INT32_MAX / LENGTHS) + 1) * LENGTHS + (uint32_t)bucket;
}

static const HashTable tables[] = {
    {UTIL "HashMap", place_folded, "table", "key", UTIL "HashMap$Node", 1},
    {UTIL "concurrent/ConcurrentHashMap", place_folded, "table", "key", UTIL "concurrent/ConcurrentHashMap$Node", 1},
    {UTIL "WeakHashMap", place_stirred, "table", "referent", UTIL "WeakHashMap$Entry", 1},
    {UTIL "Hashtable", place_by_remainder, "table", "key", UTIL "Hashtable$Entry", 1},
    {UTIL "IdentityHashMap", place_plainly, "table", .stride = 2, .is_by_identity = true},
    {IMMUTABLE "SetN", place_by_remainder, "elements", .stride = 1, .is_salted = true},
    {IMMUTABLE "MapN", place_by_remainder, "table", .stride = 2, .is_salted = true},
    {IMMUTABLE "Set12", .is_salted = true},
};

const HashTable *hash_table_of(const Class *class) {
    for (const HashTable *table = tables; table < tables + COUNT_OF(tables); table++) {
        size_t length = strlen(table->class_name);
        if (!strncmp(class->name, table->class_name, length) && (!class->name[length] || class->name[length] == '$'))
            return table;
    }
    return NULL;
}

typedef struct {
    uint32_t slots, key, next;
} Offsets;

static uint32_t offset_of(const char *class_name, const char *name) {
    return class_find_field(loader_known_class(class_name), symbol_of(name), NULL)->offset;
}

static Offsets offsets_of(const HashTable *table) {
    static Offsets known[COUNT_OF(tables)];
    Offsets *offsets = &known[table - tables];
    if (offsets->slots) return *offsets;
    offsets->slots = offset_of(table->class_name, table->slots);
    if (table->entry)
        offsets->key = offset_of(table->entry, table->key), offsets->next = offset_of(table->entry, "next");
    return *offsets;
}

static size_t sample_pair(Ref set, Ref *keys) {
    keys[0] = get_reference(set, OFFSET(IMMUTABLE "Set12", "e0"));
    keys[1] = get_reference(set, OFFSET(IMMUTABLE "Set12", "e1"));
    Ref statics = CLASS(UTIL "ImmutableCollections")->statics;
    return keys[1] == get_reference(statics, OFFSET(UTIL "ImmutableCollections", "EMPTY")) ? 1 : 2;
}

size_t hash_table_sample(const HashTable *table, Ref collection, Ref keys[MOST_SAMPLED_KEYS]) {
    if (!table->slots) return sample_pair(collection, keys);
    if (object_is_instance(collection, CLASS(UTIL "LinkedHashMap"))) return 0;
    Offsets offsets = offsets_of(table);
    Ref slots = class_is_array(class_of(collection)) ? collection : get_reference(collection, offsets.slots);
    size_t count = 0;
    for (int32_t i = 0; slots && i < array_length(slots) && count < MOST_SAMPLED_KEYS; i += table->stride) {
        Ref entry = array_reference(slots, i);
        for (; entry && count < MOST_SAMPLED_KEYS; entry = table->entry ? get_reference(entry, offsets.next) : 0)
            keys[count++] = table->entry ? get_reference(entry, offsets.key) : entry;
    }
    return count;
}
