// Tells of each exception where the code of the program or of a library first meets it, and finds the one that failed.
#pragma once

#include "machine/result.h"
#include "runtime/threads/thread.h"

void throws_restart(void);

void throws_see_throw(const Thread *thread);

// The exception has come to the frame at this depth, or to none.
void throws_see_catch(const Thread *thread, uint32_t depth);

// Marks where the exception and its causes were thrown.
void throws_mark_failure(Finding *finding, Ref exception);
