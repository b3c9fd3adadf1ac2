// Finds additions whose order cannot matter, since nothing looks at the value before or after.
#pragma once

#include "code/code.h"

typedef enum { RESULT_USED, RESULT_DROPPED, RESULT_RETURNED } ResultFate;

// Of the load or the store of a `+=` or `-=` on an int or a long field or element, with nothing but loads and
// arithmetic between the two: what else becomes of the value. RESULT_USED for any other instruction.
ResultFate code_fate_of_addition(const Code *code, const Instruction *at);

// What becomes of a call's result, and of what is computed from it without a branch.
ResultFate code_fate_of_result(const Code *code, const Instruction *call);
