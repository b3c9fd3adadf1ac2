// Starts the JDK's class library from nothing.
#pragma once

#include "base/error.h"

// Runs the JDK's three start-up phases on the main thread, and then loads and decodes the code that most runs need.
bool boot_jdk(Error *error);

enum { LONGEST_NOTICES = 1 << 14 };

// What the JDK printed as it started, such as a warning about a module flag. Kept in the boot image.
extern char boot_notices[LONGEST_NOTICES];
