// The jars and folders that agents add to the search of the boot loader and of the application loader. Their content is
// cache, known by a key; which of them have been added is state.
#pragma once

#include "classfile/lookup.h"
#include "runtime/classes/class.h"

// A jar may exist only in the overlay, so it comes as bytes. 0 if it is damaged.
uint64_t appended_open_jar(const uint8_t *bytes, size_t size);
uint64_t appended_open_folder(const char *path);

// A value from the manifest's main section, which the caller frees, or NULL.
char *appended_attribute(uint64_t key, const char *name);

bool appended_has(LoaderId loader, uint64_t key);

// False if it stopped the machine.
bool appended_add(LoaderId loader, uint64_t key, Symbol path);

typedef struct {
    Symbol path;
    bool is_appended;
    bool is_late; // it was added in the search, so other paths lack it
} AppendedSource;

bool appended_any(LoaderId loader);

// As class_path_read.
Lookup appended_read(LoaderId loader, const char *name, Bytes *content, AppendedSource *source, Error *error);
