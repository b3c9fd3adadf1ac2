// Words for the moments of a trace at which time passes.
#pragma once

#include "runtime/observers.h"

// The thread's innermost frame of the program's own code, or else its top one.
const Frame *frame_to_show(const Thread *thread);

// As a new string. A timeout says what the other threads are doing.
char *time_event_text(const Thread *thread, TimeEvent event);
