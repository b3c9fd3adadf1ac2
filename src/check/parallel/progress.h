// What a search has learned, found and still to do, as bytes: for a checkpoint, or for another rank.
//
// The bytes hold fingerprints and addresses, so they mean something only to the same build with the same start.
#pragma once

#include "base/packed.h"
#include "check/engines/depth_first.h"

#include <jansson.h>

// At the origin, before workers are forked. The rest needs it, except where it says otherwise.
void progress_open(void);

// A digest of cupper's program file, and one of the heap at the origin.
uint64_t progress_build(void);
uint64_t progress_origin(void);

// The target and the options that decide the verdict.
json_t *progress_request(void);

// What two processes must agree on to share a round. Call it when the round has reached its root.
uint64_t progress_root(void);

// The classes that this process has loaded. Matching loads them too, and gives the first that differs.
void progress_pack_classes(Bytes *bytes);
bool progress_match_classes(Packed *packed, Error *error);

// A forked worker leaves its open work in the pool if the round has paused, and names the classes that it loaded.
// The first then loads those too. Neither does anything unless `progress_open` was called.
void progress_leave(const DepthFirst *engine);
void progress_collect(void);

// What the round has come to. With an engine, also its open work and the pool's. Only while one worker is left.
void progress_pack(Bytes *bytes, const DepthFirst *engine);

// Adds it to this process's own; the open work goes to the pool. False if it is damaged.
bool progress_merge(Packed *packed, bool resumes);
