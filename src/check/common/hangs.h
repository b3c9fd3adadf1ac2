// The hang that a round has found. It is held back, since another error says more, and since a program that works for
// ever is at fault only if it could also have ended.
#pragma once

#include "base/packed.h"
#include "check/common/errors.h"

void hangs_open(void);

// Paths hold for one round only.
void hangs_begin_round(void);

// Each keeps the current path if the run can no longer end. The second is for a path that has no leaf, and is true if
// this round has no use for the rest of the path.
Reply hangs_examine_leaf(Inquiry inquiry);
bool hangs_examine_path(int64_t budget);

// Whether the hang is an error, by all that is known so far.
bool hangs_have_error(void);

// Whether the search has looked long enough for other errors since it found that.
bool hangs_end_search(void);

// Call when a round has nothing left to explore. It may ask for another.
void hangs_conclude_round(void);

// Makes it one of the errors, if it is one and no other stands for it.
void hangs_report(void);

// Whether the present state is one from which a hang of the kind that was kept follows.
bool hangs_recognise_state(void);

// Adds a few rounds of the loop to the path, and sets `loop_steps`.
void hangs_append_loop(FoundError *found);

// For processes that do not share it. False if it is damaged.
void hangs_pack(Bytes *bytes);
bool hangs_merge(Packed *packed);
