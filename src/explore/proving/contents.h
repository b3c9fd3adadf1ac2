// All the elements of an array of any length, as the history of what was stored in it. A Contents never changes.
#pragma once

#include "expr/expr.h"

typedef uint32_t Contents; // never 0

// `type` is the descriptor letter of the elements.
Contents contents_zeroed(char type);
Contents contents_unknown(char type);

Contents contents_with(Contents before, Expr index, Expr value);
Contents contents_choose(Expr condition, Contents then, Contents otherwise);
Expr contents_at(Contents contents, Expr index);
