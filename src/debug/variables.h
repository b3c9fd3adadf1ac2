// Local variables.
//
// To the collector a variable ends with its last use, but a debugger shows it for all its scope. So such *idle*
// variables are kept up to date here.
#pragma once

#include "runtime/threads/thread.h"

// `depth` is that of a FrameView. False if the slot is not known to hold a value of that type.
bool variable_read(const Thread *thread, uint32_t depth, uint32_t slot, char type, Slot *value);

// A collection begins, in which objects from `floor` on may move; and it has kept one.
void variables_begin_collection(Ref floor, void (*keep)(Ref object));
void variables_follow_move(Ref from, Ref to);
