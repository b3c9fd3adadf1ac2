// Tells the user's own code from that of libraries. The application is what lies in the class path's folders, or in the
// jar of the main class or of a test class, be it a target or one that the program gives to a runner such as JUnitCore.
#pragma once

#include "runtime/classes/class.h"

// Names the main class or a test class, with dots.
void application_add_target(const char *name);

bool class_is_of_application(const Class *class);

// It comes from any other jar. A class that the running program has defined is neither, as its origin is unknown.
bool class_is_of_library(const Class *class);
