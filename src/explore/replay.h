// Replay files: the launch, the input's values and the schedule of one error, as JSON.
#pragma once

#include "explore/execute.h"
#include "search/replay_reader.h"

typedef struct {
    Launch launch;
    ExploreOptions options;
    uint32_t size, facts;
    bool has_threads;
    uint64_t instructions;
    const char *exception; // or NULL for a deadlock or a hang
    bool is_hang;
    Assignment input;
    Schedule schedule;
} Replay;

// Of the concrete run that has just ended, with the first free number from `*number` on. Gives the file's path, which
// the caller frees, or NULL.
char *replay_write(Ending ending, const Schedule *schedule, size_t *number, Error *error);

// False if it is damaged. Either way, free it.
bool replay_read(ReplayReader *reader, Replay *replay);
void replay_free(Replay *replay);
