// The classes compiled from guest/ and embedded in the program.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    BUILT_IN_VM,    // guest/vm: part of java.base
    BUILT_IN_API,   // guest/api: what users' programs call
    BUILT_IN_JUNIT, // guest/junit: runs users' tests, those for jcstress too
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

extern const BuiltInTable built_in_vm, built_in_api, built_in_junit;

// The class called `name` ("a/B"), or NULL.
const BuiltInClass *built_in_class(BuiltInSet set, const char *name);
