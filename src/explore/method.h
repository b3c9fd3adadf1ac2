// Finds the method that --method names, and makes the launch that calls it.
#pragma once

#include "explore/findings.h"

// Replaces the launch's main class and arguments, and fills in the method's names in `findings`.
bool method_prepare(const char *specification, Launch *launch, Error *error);
