// jcstress tests as targets.
#pragma once

#include "base/error.h"

// If the launch's class has no main method, or the target is a folder or jar of classes, lists the jcstress tests
// there in `request.stress_tests` and sets the defaults for them. A target that has JUnit tests too is left to JUnit.
bool jcstress_prepare(Error *error);

// `cupper check` for those tests: searches each in a process of its own, reports, and gives the exit code.
// `xml` is the file for --junit-xml, or NULL.
int jcstress_check(const char *xml);
