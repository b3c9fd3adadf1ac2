// Final fields (JLS 17.5). When a constructor ends, the final fields that it has set are frozen. Whoever comes by the
// object afterwards, even through a race, sees them, and what they reach as it was then.
#pragma once

#include "runtime/threads/thread.h"

// The constructor that the thread is in has just made that relic of a final field.
void finals_note_write(const Thread *thread, uint32_t relic);

// Call when the thread is about to return from a constructor.
void finals_freeze(const Thread *thread);
