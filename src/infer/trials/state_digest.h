// Tells whether two calls, in two runs, were given the same.
#pragma once

#include "runtime/threads/thread.h"

// Of all that the values reach, with the names of classes and fields, and with which objects are the same.
// 0 if that is too much, or holds something whose state lies elsewhere, such as a thread.
uint64_t state_digest(const char *types, const Slot *values);
