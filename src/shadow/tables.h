// What a symbolic index selects from an array. Private to this folder.
#pragma once

#include "shadow/step.h"

// The elements that an index can select. The array's length is concrete.
typedef struct {
    Ref array;
    Value index;
    int32_t first, count;
    char type;
} Selection;

Selection selection_of(Ref array, Value index);

static inline uint32_t element_address(Ref array, int32_t index) {
    return array + ARRAY_DATA + ((uint32_t)index << class_of(array)->element_shift);
}

// As a register would hold it.
static inline Slot shadow_heap_value(uint32_t address, char type) {
    Slot value = heap_read(address, type_size(type));
    return type == 'B' || type == 'S' ? (uint32_t)sort_signed((Sort)(8 * type_size(type)), value) : value;
}

// Both record what they need to know of the index, which may be all of it. This gives the element's term, or 0.
Expr table_load(Thread *thread, Selection selection);
// False if it has pinned the index and stored nothing.
bool table_store(Thread *thread, Selection selection, Value value);
