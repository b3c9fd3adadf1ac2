// Lengths of time in nanoseconds, as users write and read them.
#pragma once

#include "base/symbol.h"

#include <stdbool.h>

// "50ms", "1.5 s", "0". False for anything else, or for more than `most`.
bool duration_parse(const char *text, int64_t most, int64_t *nanoseconds);

// "50 ms", "1.5 s".
Symbol duration_text(int64_t nanoseconds);
