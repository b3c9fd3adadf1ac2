// Sums of multiples. Wrapping arithmetic is a ring, so collecting like terms never changes a value.
#pragma once

#include "infer/terms/terms.h"

// The int or long with its like terms collected, or the term itself if that is no shorter.
Expr linear_collected(Expr term);

// Writes an int as `factor * variable + rest`. False if the variable also occurs in some other way.
bool linear_split(Expr term, Expr variable, int32_t *factor, Expr *rest);
