// A security manager may keep the program from the JDK's inner packages, such as sun.misc.
#pragma once

#include "runtime/threads/thread.h"

// Whether code of `context` may load the class. It does not complete while the manager is being asked.
bool package_access_check(Thread *thread, Class *context, const Class *class);
