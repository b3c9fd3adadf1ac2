// Numbered objects in the guest's state, for what the JDK knows only by a number: descriptors, streams, addresses.
#pragma once

#include "runtime/memory/object.h"

// `table` names the table. Gives the lowest free number from `first` on.
int32_t slot_add(uint64_t table, int32_t first, Ref object);
void slot_set(uint64_t table, int32_t number, Ref object);

// 0 for a free slot, whatever the number.
Ref slot_get(uint64_t table, int64_t number);

// A record is an Object[] whose first element is a byte[] that holds a C struct, and whose others are references.
Ref record_new(const void *data, size_t size, int32_t reference_count);
static inline const void *record_data(Ref record) { return array_data(array_reference(record, 0)); }
static inline Ref record_get(Ref record, int32_t index) { return array_reference(record, index + 1); }
static inline void record_set(Ref record, int32_t index, Ref value) { set_element(record, index + 1, value); }

#define RECORD_UPDATE(record, Type, member, value)                                                                 \
    set_primitive(array_reference(record, 0), ARRAY_DATA + offsetof(Type, member), sizeof(((Type *)NULL)->member), \
                  (Slot)(value))
