// The program's own accesses that are weaker than volatile. They run as volatile ones, and the user is told.
#pragma once

#include "runtime/native.h"

// By the name of a VarHandle's or an atomic variable's method.
bool is_weak_access(Symbol name);

// Declines, unless the call is a weak compare-and-set that fails for no reason, as --spurious-wakeups allows.
// Call it after the access's scheduling point, if that is in the same instruction.
NativeStatus weak_access(Call *call);
