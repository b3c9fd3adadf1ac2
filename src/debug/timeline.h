// Going back in time. A *moment* is the number of instructions that the replay has come to.
//
// Now and then the process forks, and the parent stays behind as a snapshot. To go back, the process that runs the
// program ends, and the latest snapshot that is early enough forks another. That one *hurries*: it runs, unheard, up to
// the moment. The undo log would not do, as it reaches neither into a step nor before the origin.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t now;
    uint64_t goal; // of the hurry, or 0
    uint64_t next_snapshot;
} Timeline;

extern Timeline timeline;

void timeline_open(void);

// Has a child hurry through the whole replay first. True in that child, which ends with timeline_end_rehearsal; if it
// ends otherwise, so does this process.
bool timeline_rehearse(void);
_Noreturn void timeline_end_rehearsal(void);

// Returns once for each time that the program runs on from here. It takes none that would use too much memory.
void timeline_take_snapshot(void);

// For any process. The one that runs the program then acts on it with timeline_leave_if_asked.
void timeline_ask_for(uint64_t moment);
bool timeline_is_asked(void);
void timeline_leave_if_asked(void);

// Ends the hurry.
void timeline_arrive(void);
