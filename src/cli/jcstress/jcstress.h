// jcstress tests as targets.
#pragma once

#include "base/error.h"

// If the launch's class has no main method, or the target is a folder or jar of classes, lists the jcstress tests
// there in `request.stress_tests` and sets the defaults for them. A target that has JUnit tests too is left to JUnit.
bool jcstress_prepare(Error *error);
