// Compares the private states of threads; runtime/reduction/kin.h says why.
#pragma once

#include "runtime/threads/thread.h"

// Call when a new thread has come to its first rest.
void twins_note_arrival(Thread *thread);
