// Finds an input that a new test could use.
#pragma once

#include "infer/terms/terms.h"

// Equations that give values to what the condition reads, and are proved to imply it in the context. 0 if there are
// none, as when it speaks of a quantifier.
Expr example_of(Expr context, Expr condition);
