// Final fields (JLS 17.5). When a constructor ends, the final fields that it has set are frozen. Whoever comes by the
// object afterwards, even through a race, sees them, and what they reach as it was then.
// A release fence before the write of a reference does the same for all that the reference reaches. Java does not
// promise that, but every processor keeps it, and the JDK relies on it.
#pragma once

#include "runtime/ordering/ledger.h"

// The constructor that the thread is in has just made that relic of a final field.
void finals_note_write(const Thread *thread, uint32_t relic);

// Call when the thread is about to return from a constructor.
void finals_freeze(const Thread *thread);

// The thread has read that reference from the variable, by a write that carries that view.
void finals_read_published(const Thread *thread, Variable variable, View carried, Ref value);
