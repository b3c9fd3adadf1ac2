// The files that this run has read, in any of its processes. No output may replace one, under whatever name.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Call it before the first fork. Until then nothing is noted.
void spared_open(void);

// Each ignores what is not a regular file.
void spare_descriptor(int descriptor);
void spare_path(const char *path);

// False, with the reason, if the path leads to such a file.
bool spared_may_replace(const char *path, Error *error);

// file_write, for a path that the user chose.
bool file_write_output(const char *path, const void *data, size_t size, Error *error);
