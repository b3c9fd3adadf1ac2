// What an instruction computes, as a term. The operands are those of its registers `b` and `c`, in the sorts given
// here; the second is ignored where the instruction has a constant, or one operand only.
#pragma once

#include "code/code.h"
#include "expr/expr.h"

// Of arithmetic, a conversion or a three-way comparison.
Sort meaning_first_sort(const Instruction *at);
Sort meaning_second_sort(const Instruction *at);
Expr meaning_of_arithmetic(const Instruction *at, Expr left, Expr right);

// The condition under which an IF_ on ints jumps.
Expr meaning_of_jump(const Instruction *at, Expr left, Expr right);
