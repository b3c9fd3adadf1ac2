// The terms of checksums. Private to this folder.
#pragma once

#include "shadow/shadow.h"

// The sum, an int, after these terms of 8 bits.
Expr adler_term(Expr sum, const Expr *bytes, size_t count);
