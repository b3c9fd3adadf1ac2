// The generic types of terms, by which a cast that javac added is told from one that can fail.
#pragma once

#include "infer/terms/terms.h"

// What the declarations promise about a cast of the object to this class.
CastKind generic_cast_kind(Expr object, const Class *class);
