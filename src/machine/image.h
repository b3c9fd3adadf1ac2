// The boot image: the arena, the heap and the IN_IMAGE globals as they are once the JDK has started.
#pragma once

#include "base/error.h"

// Maps the image for `vm.jdk` and `vm.properties` from the user's cache, after building it if it is missing, stale or
// damaged. Must come before anything else in this process has used the arena.
bool image_load(Error *error);
