// Policy: Mockito, with Byte Buddy and Objenesis, is trusted as the JDK is. docs/policies.md has the argument.
#pragma once

#include "runtime/classes/class.h"

// It comes from a jar of theirs that is no part of the application.
bool class_is_of_mocking(const Class *class);
