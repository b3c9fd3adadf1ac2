// The classes compiled from guest/ and embedded in the program.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    BUILT_IN_VM,     // guest/vm: part of java.base
    BUILT_IN_API,    // guest/api: what users' programs call
    BUILT_IN_JUNIT,  // guest/junit: runs users' tests, those for jcstress too
    BUILT_IN_FUZZ,   // guest/fuzz: Jazzer's API, and what calls fuzz targets
    BUILT_IN_TRIALS, // guest/trials: evaluates contracts on concrete values
} BuiltInSet;

typedef struct {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} BuiltInClass;

typedef struct {
    const BuiltInClass *classes; // sorted by name
    size_t count;
} BuiltInTable;

extern const BuiltInTable built_in_vm, built_in_api, built_in_junit, built_in_fuzz, built_in_trials;

// The sources under guest/trials, by their paths from there.
extern const BuiltInTable built_in_trial_sources;

// Whether programs have BUILT_IN_FUZZ. Only `explore` runs fuzz targets; any other command would pass over a @FuzzTest
// of that set without a word.
extern bool built_in_offers_fuzz;

// The class called `name` ("a/B"), or NULL.
const BuiltInClass *built_in_class(BuiltInSet set, const char *name);
