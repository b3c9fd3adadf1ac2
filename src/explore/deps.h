// Lists the classes that a program names, directly or not.
#pragma once

#include "base/error.h"
#include "base/symbol.h"
#include "base/vector.h"
#include "machine/launch.h"

typedef enum { NEEDED_FROM_CLASS_PATH, NEEDED_FROM_JDK, NEEDED_BUILT_IN, NEEDED_MISSING } Provider;

typedef struct {
    Symbol name;      // with slashes
    Symbol origin;    // the folder, jar or module; NULL for one that is missing or built in
    Symbol needed_by; // the first class that names it; NULL for the main class
    Provider provider;
} Dependency;

typedef VECTOR(Dependency) Dependencies;

// Sorted by provider and name. What the JDK's classes need in turn is followed only with `through_jdk`.
bool dependencies_find(const Launch *launch, bool through_jdk, Dependencies *found, Error *error);
