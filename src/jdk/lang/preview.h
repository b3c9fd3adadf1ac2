// Whether the JDK's preview features are on.
#pragma once

#include <stdbool.h>

// Set it before the JDK boots.
extern bool preview_is_enabled;
