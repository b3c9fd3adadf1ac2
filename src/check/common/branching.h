// Where the exhaustive search branches, so that the user of an unfinished one knows what to shrink.
#pragma once

#include "machine/result.h"

// Before the search's processes are forked.
void branching_open(void);

// Call at each state with a choice. The longer the search, the fewer are sampled, and the more each counts.
bool branching_is_sampled(void);

// The thread has one of that state's `move_count` moves.
void branching_note(unsigned thread, size_t move_count);

// Hands this process's samples over. Call it now and then, before forking, and at the end of an unfinished round.
void branching_publish(void);

// Once the search is over.
void branching_conclude(Result *result);
