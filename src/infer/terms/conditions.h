// Shortens conditions and values. Each rewrite is proved, and keeps the term safe to evaluate from left to right.
#pragma once

#include "infer/terms/prove.h"

// Each result equals its term wherever `context` holds.
Expr condition_simplified(Expr context, Expr condition);
Expr value_simplified(Expr context, Expr value);

// The one value that is `values[i]` under `conditions[i]`. In the context, exactly one of the conditions holds.
Expr value_of_cases(Expr context, const Expr *conditions, const Expr *values, size_t count);
