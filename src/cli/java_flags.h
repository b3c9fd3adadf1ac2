// The flags that `java` takes from the environment. A build that sets them means another program without them.
#pragma once

#include "base/error.h"
#include "machine/launch.h"

typedef enum { JAVA_FLAGS_TAKEN, JAVA_FLAGS_BAD, JAVA_FLAGS_UNSUPPORTED } JavaFlags;

// Adds them to what the command line has put in the launch. Unless all were taken, `error` names one.
JavaFlags java_flags_read(const Strings *typed_flags, Launch *launch, Error *error);

// Whether an entry of the environment, "NAME=value", holds such flags.
bool java_flags_are_in(const char *pair);
