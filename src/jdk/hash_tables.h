// How the JDK's hash tables spread their keys, and where they keep them.
#pragma once

#include "runtime/memory/identity.h"
#include "runtime/memory/object.h"

typedef struct {
    const char *class_name;
    Placing *place;      // NULL for a set of two
    const char *slots;   // the field that has the array
    const char *key;     // the field of an entry that has the key, or NULL if the array has the keys themselves
    const char *entry;   // the class of an entry
    uint8_t stride;      // of the array
    bool is_by_identity; // whatever hashCode a key has
    bool is_salted;      // each start of a real JVM gives another order
} HashTable;

// The table that the class is, or is nested in; or NULL.
const HashTable *hash_table_of(const Class *class);

enum { MOST_SAMPLED_KEYS = 16 };

// Gives the first few keys, unseen by the scheduler; none if hashes do not order them. `collection` may be the array.
size_t hash_table_sample(const HashTable *table, Ref collection, Ref keys[MOST_SAMPLED_KEYS]);
