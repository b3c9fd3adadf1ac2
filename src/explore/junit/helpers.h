// The methods that generated tests call, so that a test class needs nothing but JUnit.
#pragma once

#include "base/error.h"

// `members` is a file up to its class's closing brace. Adds each helper that it uses and does not declare.
bool java_save_class(const char *file, const char *members, Error *error);
