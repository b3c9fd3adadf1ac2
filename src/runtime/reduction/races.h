// The data race test: two threads that both rest before conflicting plain accesses could make them in either order,
// with nothing between.
#pragma once

#include "runtime/threads/action.h"

// For a thread that has just come to rest before this access. Stops the machine with STOP_RACE if it races.
void races_note_rest(Thread *thread, Touch access);
