// Finds the classes that extend or implement a type, without loading them.
#pragma once

#include "base/symbol.h"
#include "base/vector.h"

// Appends the subtypes in the folders or jars that hold `type` and `neighbour`, as symbols. All names have dots.
void subtypes_list(Symbol type, Symbol neighbour, Strings *names);

// Frees what it has learned of those.
void subtypes_forget(void);
