// CrashesTest.java, which has a JUnit test for each crash.
#pragma once

#include "base/error.h"
#include "machine/result.h"

// Adds a test for the current input to the class, and writes that anew.
bool junit_add(const Finding *finding, size_t number, bool needs_schedule, Error *error);
