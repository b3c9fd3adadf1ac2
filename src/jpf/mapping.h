// What the files that map JPF's keys share: typed reading of the configuration.
#pragma once

#include "check/check.h"
#include "jpf/config.h"

typedef struct {
    Config *config;
    Launch *launch;
    CheckOptions *options;
    Error *error;
} Mapping;

// NULL unless the key has a value.
const Entry *mapping_entry(Mapping *mapping, const char *key);

// Each leaves its destination alone when the key is not set, and is false for a malformed value.
bool mapping_flag(Mapping *mapping, const char *key, bool *flag);
bool mapping_limit(Mapping *mapping, const char *key, uint64_t *limit);
bool mapping_duration(Mapping *mapping, const char *key, double *seconds);
void mapping_list(Mapping *mapping, const char *key, Strings *list);

// Always false.
bool mapping_reject(Mapping *mapping, const Entry *entry, const char *expected);

// Marks the keys that fit any of these patterns, which commas separate, as honoured.
void mapping_accept(Mapping *mapping, const char *patterns);

// `listener` and `search.properties`.
bool map_listeners(Mapping *mapping);

// `search.*`.
bool map_search(Mapping *mapping);
