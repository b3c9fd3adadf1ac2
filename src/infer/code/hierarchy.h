// Which methods a call can reach.
#pragma once

#include "runtime/classes/class.h"

// Whether no class that has been loaded overrides the method.
bool is_only_target(const Method *method);
