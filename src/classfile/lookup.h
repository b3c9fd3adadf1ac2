// The outcome of looking for a file among folders, jars or the JDK, and the limit on what is read.
#pragma once

#include "base/files.h"

typedef enum { LOOKUP_FOUND, LOOKUP_MISSING, LOOKUP_FAILED } Lookup;

// For a class file, and for any one entry of a jar or of the JDK once it is unpacked.
enum { MAX_CLASS_FILE_SIZE = 64 << 20, MAX_ENTRY_SIZE = 256 << 20 };

static inline size_t entry_size_limit(const char *name) {
    return text_ends_with(name, ".class") ? MAX_CLASS_FILE_SIZE : MAX_ENTRY_SIZE;
}
