// The threads that the JDK's HTTP server and clients start for themselves. They wake every few seconds to close idle
// connections, so if any wait could expire at any moment, every request could fail.
#pragma once

#include "runtime/threads/thread.h"

// Call when `parent`, which may be NULL, starts a thread.
void http_note_start(const Thread *parent, const Thread *thread);

// Whether it is such a thread, and just now neither runs the program's code nor watches a timeout of the program's.
bool http_keeps_house(const Thread *thread);
