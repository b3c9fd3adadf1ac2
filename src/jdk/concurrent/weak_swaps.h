// The program's own weak compare-and-sets, which may fail for no reason.
#pragma once

#include "runtime/native.h"

// Declines, unless it fails, as --spurious-wakeups allows. Call it after the access's scheduling point, if that is in
// the same instruction.
NativeStatus weak_swap(Call *call);
