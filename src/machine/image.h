// The boot image: the arena, the heap and the IN_IMAGE globals as they are once the JDK has started.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Maps the image for `vm.jdk` and `vm.properties` from the user's cache, after building it if it is missing, stale or
// damaged. Must come before anything else in this process has used the arena.
// `flags` is a hash of the other settings that the boot depends on, and `files` of what it reads outside the JDK.
bool image_load(uint64_t flags, uint64_t files, Error *error);
