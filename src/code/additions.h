// Finds additions whose order cannot matter, since nothing looks at the value before or after.
#pragma once

#include "code/code.h"

// Whether the instruction is the load or the store of a `+=` or `-=` on an int or a long field or element, with nothing
// but loads and arithmetic between the two. The answer does not depend on linking.
bool code_adds_in_place(const Code *code, const Instruction *at);

typedef enum { RESULT_USED, RESULT_DROPPED, RESULT_RETURNED } ResultFate;

// What becomes of a call's result, and of what is computed from it without a branch.
ResultFate code_fate_of_result(const Code *code, const Instruction *call);
