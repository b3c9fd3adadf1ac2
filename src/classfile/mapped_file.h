// Maps a whole file for reading. Unlike an open descriptor, a mapping has no position for forked workers to share.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes; // NULL when the file is empty
    size_t size;
    uint64_t stamp; // changes when the file is replaced or written to
} MappedFile;

bool file_map(const char *path, MappedFile *file, Error *error);
void file_unmap(const uint8_t *bytes, size_t size);
