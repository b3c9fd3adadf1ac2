// HotSpot's switches that a program can feel, as -XX:+Name and -XX:-Name set them.
#pragma once

#include <stdbool.h>

// The last flag for it wins. `usual` is the answer without one.
bool hotspot_switch(const char *name, bool usual);
