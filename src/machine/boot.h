// Starts the JDK's class library from nothing.
#pragma once

#include "base/error.h"

// Runs the JDK's three start-up phases on the main thread, and then loads and decodes the code that most runs need.
bool boot_jdk(Error *error);
