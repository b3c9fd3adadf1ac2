// How Unsafe names a location: an object and an offset.
#pragma once

#include "runtime/threads/thread.h"

// A static field is its class's mirror, with this bit in the offset.
#define STATIC_FIELD_BIT (INT64_C(1) << 40)

int64_t unsafe_field_offset(const Field *field);
