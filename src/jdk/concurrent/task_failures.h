// A future swallows the exception that ends its task. A failed assertion that nobody reads from it is an error.
#pragma once

#include "runtime/threads/thread.h"

// The earliest such AssertionError on this path that is still unread, or 0.
Ref unread_failure(void);

// The index of the thread whose task it ended, or -1 if it is not among the unread.
int unread_failure_thread(Ref throwable);

// Call it when the program ends. False if the path has ended in that error instead.
bool no_failure_is_unread(Thread *thread);

// The program has been handed the exception.
void failure_was_read(Ref throwable);
