// Saves a search while its round is paused, and takes it up again. Without `--checkpoint`, none of these does anything.
#pragma once

#include "check/engines/depth_first.h"

// Call it when the program's start has run. False if the file is refused; the board then has the reason.
// Replays are read from and written to that file descriptor, as in check/driver.h.
bool checkpoint_open(bool is_at_origin, int replays);

// Restores the outcome of a search that had ended. True if so.
bool checkpoint_restore_end(void);

// Call it at the root. True if that has put the round's open work in the pool.
bool checkpoint_restore_round(DepthFirst *engine);

// Whether the round should pause.
bool checkpoint_is_due(void);

// In a pause with no news.
void checkpoint_save(const DepthFirst *engine);

// After the last round.
void checkpoint_finish(void);
