// Which source files javac could find. A new one can change what a name means in sources that are themselves unchanged.
#pragma once

#include "classfile/class_path.h"

// A digest of the names of the .java files on the source path. A root may be a home folder, so of its folders only
// those count whose name is a word of `texts`, the compiled sources, or a package of `libraries`, which may be NULL.
uint64_t source_names_digest(const char *source_path, const char *texts, const ClassPath *libraries);
