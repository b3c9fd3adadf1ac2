// Tells whether a method's code has changed between two versions.
#pragma once

#include "runtime/classes/class.h"

// Covers its lambdas and the private methods that it calls. The names of private members, of parameters and of locals
// make no difference, nor do lines.
uint64_t code_digest(const Method *method);
