// The members that the program gets at by name: through reflection, field updaters, VarHandles, method handles, or
// Unsafe's offsets. A lookup counts if the code shows its class or its name, also where a helper method is given them.
#pragma once

#include "runtime/classes/class.h"

// So does an annotation that is visible at run time, since that is how frameworks find the fields that they fill.
bool is_field_looked_up(const Field *field);
bool is_method_looked_up(const Method *method);
