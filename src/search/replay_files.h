// Names and saves the files error-N.replay. No run replaces one, and only the owner can read them.
#pragma once

#include "base/error.h"
#include "search/spool.h"

#include <stddef.h>

enum { LARGEST_REPLAY = 1 << 30 }; // for whoever reads one into memory

// Writes a new file, with the first free number from `*number` on. Gives its path, which the caller frees, or NULL.
char *replay_file_add(const char *folder, FileSpan text, size_t *number, Error *error);

// The same, unless the folder has a file with just this text: a run that is repeated leaves no copies.
char *replay_file_keep(const char *folder, FileSpan text, Error *error);
