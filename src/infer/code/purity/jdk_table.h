// What the JDK's common methods do to the objects that they are given. Any other may do anything.
#pragma once

#include "runtime/classes/class.h"

// The first row that fits counts.
//
// `classes` has short names, each with its subtypes, and patterns for whole names. "Object" is for Object's own code,
// and "*" for any class. `methods` has patterns for names, with or without parameters: "add(int,Object)".
// `effects` and `result` are scripts, whose words scripts.c explains. No `result` means a new object.
typedef struct {
    const char *classes, *methods, *effects, *result;
} JdkRow;

// NULL if there is none. A NULL class stands for Object's own code.
const JdkRow *jdk_row_for(Class *class, const Method *method);

// NULL past the last. It fails if the row names a class that does not exist.
const JdkRow *jdk_row_at(size_t index);

// The class of a short name, such as "Map$Entry".
Class *jdk_class_named(const char *name);

// Whether the JDK's own objects of the class never change, and hold nothing of the program's.
bool jdk_is_value(Class *class);
