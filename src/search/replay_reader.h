// Reads a replay file of either kind. Its steps may be millions, so they stay in the file until they are asked for.
#pragma once

#include "base/error.h"
#include "machine/launch.h"
#include "search/replay_format.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    const char *name;
    ReplayKind kind;
    json_t *members; // all but the steps
    uint64_t step_count, steps_read;
    FILE *stream;
} ReplayReader;

// What this machine's user has settled for the replay, before it starts.
typedef struct {
    const Launch *launch; // the recorded one with the paths of this machine, or NULL
    bool shows_output;
} ReplayHere;

extern ReplayHere replay_here;

// False, with the reason, unless the file has a kind and a format that this cupper knows. Close it either way.
bool replay_open(const char *path, ReplayReader *reader, Error *error);
void replay_close(ReplayReader *reader);

// The same for the next `size` bytes of a stream, which stays the caller's. Free `members` either way.
bool replay_scan(const char *name, FILE *stream, uint64_t size, ReplayReader *reader, Error *error);

// Gives `replay_here.launch` once that is set. False, with the reason, if it is damaged.
bool replay_read_launch(const ReplayReader *reader, Launch *launch, Error *error);

// As "17.0.15", or NULL if it is damaged.
const char *replay_jdk_version(const ReplayReader *reader);

// False, with the first difference, unless the open machine has the recorded classes. Another update of the JDK is
// worth a try, since each step is checked as it is taken.
bool replay_fits_program(const ReplayReader *reader, Error *error);

// The fields of the next step, in the layout of its kind. False at the end, or if the step is damaged.
bool replay_read_step(ReplayReader *reader, int64_t fields[MOST_STEP_FIELDS]);

// Always false.
bool replay_refuse(const ReplayReader *reader, const char *reason, Error *error);
