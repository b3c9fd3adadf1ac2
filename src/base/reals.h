// Floating-point numbers as text.
#pragma once

#include <stdbool.h>

// The fewest digits that read back as the same float or double: "0.1", "2.0", "NaN", "-Infinity". A new string.
char *real_to_text(double number, bool is_single);
