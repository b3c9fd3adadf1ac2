// What a class may extend, implement and override (JVMS 5.3.5).
#pragma once

#include "base/error.h"
#include "runtime/classes/class.h"

// Classes and interfaces together, direct or not.
enum { MAX_SUPERTYPES = 1000 };

bool supertypes_are_too_many(const Class *class);

// NULL if the class suits its direct supertypes. Otherwise the class of the error to throw, with its message.
const char *supertypes_objection(const Class *class, Error *reason);
