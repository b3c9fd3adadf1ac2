// Reads the entries and the manifest of one jar.
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "classfile/lookup.h"

typedef struct Jar Jar;

Jar *jar_open(const char *path, Error *error);
void jar_close(Jar *jar);

size_t jar_entry_count(const Jar *jar);
const char *jar_entry_name(const Jar *jar, size_t index);

// Appends the entry to `content`. A multi-release jar gives the newest version that `release` may use.
Lookup jar_read(Jar *jar, const char *name, int release, Bytes *content, Error *error);

// A value from the manifest's main section, which the caller frees, or NULL.
char *jar_attribute(const Jar *jar, const char *key);
