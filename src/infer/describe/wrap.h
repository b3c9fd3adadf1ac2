// Breaks a clause into lines that a person can read.
#pragma once

#include "base/vector.h"

enum { LINE_WIDTH = 120 };

// Appends new strings of at most `width` bytes, unless a name or a literal is longer. Those after the first are
// indented by four more spaces. The clause may be a `//` comment, or end with one after two spaces.
void wrap_clause(const char *clause, size_t width, Strings *lines);
