// Finds the source lines that traces show.
#pragma once

#include "base/map.h"
#include "machine/result.h"

#define SOURCE_LIMIT ((size_t)64 << 20)

typedef struct {
    char *name; // "a/b/C.java"
    char *path; // where it was found, or NULL
    Bytes text;
    Strings lines; // point into the text; none when the file was not found
} SourceFile;

// Set the two paths, and zero the rest.
typedef struct {
    const char *path;       // folders joined by ':', or NULL
    const char *class_path; // its folders are searched too, with the Maven and Gradle source folders around them
    char *all_folders;
    VECTOR(SourceFile *) files;
    Map by_name;
} Sources;

// NULL when there is no source. JDK classes have none.
const SourceFile *source_of(Sources *sources, const Place *place);

// The place's line without its indentation, or NULL.
const char *source_line(Sources *sources, const Place *place);

void sources_free(Sources *sources);

// The first folder's file of that name, as a new string; or NULL.
char *find_on_path(const char *folders, const char *name);
