// Where the rounds of a search meet those on other machines. src/cluster fills it in.
#pragma once

#include "check/engines/depth_first.h"

typedef struct Ranks {
    unsigned own; // this process's rank
    // The first worker calls these, with no other running.
    void (*join)(void);               // before the program starts
    bool (*meet)(DepthFirst *engine); // NULL if the program ended before the origin; false if the search is over
    void (*begin_round)(void);        // before the way to the root
    void (*reached_root)(void);       // and a checkpoint has been restored
    void (*halted)(void);             // may change the halt
    void (*go_on)(void);              // after a pause
    void (*leave)(void);
    // Each worker calls it between slices of the search, and while it waits for a job.
    void (*attend)(void);
} Ranks;
