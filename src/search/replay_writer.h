// Writes the text of a replay file of either kind. Its steps may be millions, so they never are in memory together.
#pragma once

#include "machine/launch.h"
#include "search/replay_format.h"
#include "search/spool.h"

#include <jansson.h>
#include <stdio.h>

// The steps come last in the file, but what precedes them is known only once they have run. So they wait in a spool.
typedef struct {
    ReplayKind kind;
    FILE *steps;
    uint64_t step_count;
} ReplayWriter;

ReplayWriter replay_begin(ReplayKind kind);

// `fields` are in the layout of the kind.
void replay_write_step(ReplayWriter *writer, const int64_t *fields);

// Appends the whole text to a file from `spool_open`, and gives where it is. Adds the kind, the format, the launch and
// the open machine's classes. The members of `before` precede the steps, and those of `after` follow; both are
// consumed. `out` is the folder that the file is meant for.
FileSpan replay_finish(ReplayWriter *writer, const Launch *launch, const char *out, json_t *before, json_t *after,
                       int spool);
