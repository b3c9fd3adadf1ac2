// For whom the library is working. Some freedoms of a real JVM are explored only where the program itself calls for
// them, since the JDK and test frameworks are written to withstand them.
#pragma once

#include "runtime/threads/thread.h"

// Neither the JDK's nor a test framework's.
bool class_is_of_program(const Class *class);

// The topmost frame that is not reflection, nor JDK code for which `relays` holds.
const Frame *frame_behind(const Thread *thread, bool (*relays)(const Method *method));

static inline bool is_for_program(const Thread *thread, bool (*relays)(const Method *method)) {
    return class_is_of_program(frame_behind(thread, relays)->method->owner);
}

// Whether `check` explores such a freedom. `refusal` is the setting that turns it off.
bool freedom_is_explored(const char *refusal);
