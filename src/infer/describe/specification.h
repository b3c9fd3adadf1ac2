// A method's contract in JML.
#pragma once

#include "runtime/classes/class.h"

typedef VECTOR(const Method *) Callees;

typedef struct {
    Strings lines;
    Callees callees; // the program's methods that it calls, which must therefore be marked pure
    bool is_marked_pure;
} Specification;

void specification_free(Specification *specification);
