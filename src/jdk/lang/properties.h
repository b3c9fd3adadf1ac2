// The system properties that the boot fixes, and those that each run sets afresh.
#pragma once

#include "base/vector.h"

#include <stdbool.h>

// Whether the JDK may read this "key=value" while it boots, so that the boot image depends on it.
bool property_affects_boot(const char *pair);

// Appends the "key=value" pairs that the boot takes from the host. They last as long as the process.
void properties_of_host(Strings *pairs);

// Puts this run's working directory in place of the boot's, in every copy that the JDK made.
void properties_set_directory(const char *directory);
