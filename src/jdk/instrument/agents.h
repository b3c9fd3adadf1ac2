// Starts agents, and adds their jars to the class paths. The Java side is VmAgents.
#pragma once

#include "base/error.h"
#include "runtime/native.h"

typedef struct {
    Class *class;
    const Method *constructor, *method; // the first is NULL for a static method
} EntryPoint;

// Finds where the program starts. False with an empty reason if the thread has pushed a frame to load the class.
typedef bool EntryFinder(EntryPoint *entry, Error *error);

// The entry that runs these agents, "jar" or "jar=options", then the Launcher-Agent-Class of `own_jar` unless that is
// NULL, and then the program. The arguments must outlast the run.
EntryPoint agents_launcher(const Strings *agents, const char *own_jar, EntryFinder *find_main);
