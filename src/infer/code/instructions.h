// A method's code as it can be read without running the program.
#pragma once

#include "runtime/classes/class.h"

// A private copy of the method's instructions, before linking. NULL if it has none.
const Code *instructions_of(const Method *method);
// What an instruction's constant names, without running the program's code; NULL if that cannot be had.
const Field *field_named_by(const Method *method, const Instruction *at);
const Method *callee_named_by(const Method *method, const Instruction *at);
