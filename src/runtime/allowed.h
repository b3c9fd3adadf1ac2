// What the user has said is no error, with --allow.
#pragma once

#include "runtime/classes/class.h"

// Whether the class or one of its superclasses has that name, with dots. A nested class may have a dot for its `$`.
bool class_extends(const Class *class, const char *name);

bool exception_is_allowed(const Class *class);

// "deadlock", "hang", "exit", or a kind of sink, such as "sql-injection".
bool kind_is_allowed(const char *kind);
