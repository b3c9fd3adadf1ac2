// The checkpoint file's layout, which docs/scale.md describes: a head that every release reads, a body for the build
// that wrote it, the visited states, and a checksum.
#pragma once

#include "base/error.h"
#include "base/packed.h"
#include "check/common/visited.h"

#include <jansson.h>

typedef struct {
    json_t *head;
    Packed body, states; // within `content`
    Packed content;
} CheckpointFile;

// Replaces the file in one step, once the new one is on the disk. `visited` may be NULL.
bool checkpoint_file_write(const char *path, const json_t *head, const Bytes *body, const Visited *visited,
                           Error *error);

// False, with the reason, unless it is a whole checkpoint. `name` is for the reason.
bool checkpoint_file_parse(const char *name, Packed content, CheckpointFile *file, Error *error);

// The same for a file, which stays mapped until it is closed.
bool checkpoint_file_open(const char *path, CheckpointFile *file, Error *error);
void checkpoint_file_close(CheckpointFile *file);
