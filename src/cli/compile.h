// Compiles a source file, and those that it needs, with the JDK's javac.
#pragma once

#include "base/error.h"
#include "machine/launch.h"

#define COMPILED_FOLDER "compiled-1" // in the user's cache

// The caller frees each.
typedef struct {
    char *classes;      // a folder in the user's cache, which also has a copy of each source
    char *main_class;   // with dots
    char *source_root;  // the folder that the file's package starts in
    Strings neighbours; // the other top-level classes that the file itself declares, with dots
} Compiled;

// The launch gives the JDK and the flags that javac shares with java.
// `class_path` and `source_path` may be NULL. javac's own messages go to standard error.
bool compile_source(const char *file, const Launch *launch, const char *class_path, const char *source_path,
                    Compiled *compiled, Error *error);
