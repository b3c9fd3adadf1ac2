// A security manager may keep the program from the JDK's inner packages, such as sun.misc.
#pragma once

#include "runtime/threads/thread.h"

// Whether code of `context` may load the class. It does not complete while the manager is being asked.
bool package_access_check(Thread *thread, Class *context, const Class *class);

// The same for a class that is missing, since the manager is asked before the search.
bool package_access_check_name(Thread *thread, Class *context, Symbol name);
