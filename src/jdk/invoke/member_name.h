// The machine's side of java.lang.invoke.MemberName.
#pragma once

#include "runtime/classes/class.h"

// What a resolved MemberName for a method or constructor stands for.
Method *member_name_method(Ref member_name);
