// What a launch's module flags come to.
#pragma once

#include "base/error.h"
#include "machine/launch.h"

// The value of the last such flag ("--module-path"), or NULL.
const char *module_flag_value(const Launch *launch, const char *name);

// Appends the new strings "jdk.module.KEY=value" by which a JVM hands the flags to the JDK.
void module_flags_as_properties(const Launch *launch, Strings *pairs);

// A class path of all that may hold the program's classes: patches, the module path's modules, and the class path.
// It is for what looks at files before the JDK has resolved the modules, and lives as long as the process.
const char *launch_search_path(const Launch *launch);

// Of all that the JDK reads from the module path and the patches as it boots, wherever they lie. 0 if there are none.
uint64_t module_files_digest(const Launch *launch);

// The main class that the module of --module names, as a new string; or NULL, with the reason.
char *machine_main_class_of_module(const Launch *launch, Error *error);
