// Stack traces as the guest sees them.
#pragma once

#include "runtime/threads/exception.h"

void stack_trace_element_fill(Ref element, TraceEntry entry);
