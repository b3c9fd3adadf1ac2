// Other hosts. None can be reached, though on a real machine one might, so a failure may be the machine's doing.
#pragma once

#include "runtime/native.h"

// The native for `static void noteOutside(String host)`.
NativeStatus outside_note(Call *call);

// Whether this path has asked for one.
bool outside_was_asked_for(void);

// Stops the machine at a throwable that nothing catches. If it only says that another host was out of reach, that is no
// error of the program's, and the stop is STOP_UNSUPPORTED. Returns false.
bool outside_stop_at_uncaught(Thread *thread, Ref throwable);
