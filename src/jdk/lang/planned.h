// Exceptions that a test throws in order to see them arrive at its handler.
#pragma once

#include "store/heap.h"

// Whether the target is a test, and may have such exceptions.
bool test_may_plan_exceptions(void);

// Whether an explicit `new` in the test's own class made it, with no cause, and it is no failed assertion.
bool exception_is_planned(Ref throwable);
