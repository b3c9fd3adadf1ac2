// There is one ThreadLocalRandom, so it cannot bear the mark of who made it. Once the application may have passed it
// on, a library that draws from it may be drawing for the application.
#pragma once

#include "runtime/threads/thread.h"

// Call when that frame of the application's gets the generator from ThreadLocalRandom.current.
void local_generator_note_asker(const Thread *thread, const Frame *asker);

// On this path, in any thread.
bool local_generator_may_be_handed(void);
