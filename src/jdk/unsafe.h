// How Unsafe names a location: an object and an offset, which this checks before the access layer uses them.
#pragma once

#include "runtime/thread.h"

// A static field is its class's mirror, with this bit in the offset.
#define STATIC_FIELD_BIT (INT64_C(1) << 40)

static inline int64_t unsafe_field_offset(const Field *field) {
    return field->offset | (field->access & ACC_STATIC ? STATIC_FIELD_BIT : 0);
}

// Finds the object and offset. Stops the run unless the range lies in it and holds references exactly if wanted.
bool unsafe_locate(Thread *thread, Ref base, int64_t offset, size_t size, bool is_reference, Ref *object, uint32_t *at);
