// Which source files javac could find. A new one can change what a name means in sources that are themselves unchanged.
#pragma once

#include "classfile/class_path.h"

#include <time.h>

typedef struct {
    uint64_t digest;       // of the names
    int64_t latest_change; // of any of the files, in nanoseconds since 1970
} SourceNames;

// Looks at the .java files on the source path. A root may be a home folder, so of its folders only those count whose
// name is a word of `texts`, the compiled sources, or a package of `libraries`, which may be NULL.
SourceNames source_names(const char *source_path, const char *texts, const ClassPath *libraries);

static inline int64_t nanoseconds_of_time(struct timespec time) { return time.tv_sec * 1000000000 + time.tv_nsec; }
