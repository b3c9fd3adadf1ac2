// JUnit tests as targets.
#pragma once

#include "base/error.h"

// How the unique id of a test of the JUnit Platform begins.
#define JUNIT_UNIQUE_ID "[engine:"

// Takes every class in a folder or jar, which is on the launch's class path already, for the target.
bool junit_use_container(const char *path, Error *error);

// If the launch's class has no main method and JUnit is on the class path, makes its tests the target. Then finds
// what the framework needs, and sets the defaults for tests.
bool junit_prepare(Error *error);

// `cupper check` for `request.tests`: searches each test in a process of its own, reports, and gives the exit code.
int junit_check(void);
