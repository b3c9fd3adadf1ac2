// Instructions that are too rare to be worth a copy in each interpreter. Each completes the top frame's instruction,
// or leaves it to run again.
#pragma once

#include "runtime/thread.h"

void interpret_multi_array(Thread *thread);
void interpret_empty_constant(Thread *thread);

// Points a virtual call at the method of its receiver's class. False if it threw instead.
bool interpret_new_receiver(Thread *thread);
