#include "jdk/slots.h"

#include "runtime/classes/loader.h"

enum { FIRST_CAPACITY = 16 };

Ref slot_get(uint64_t table, int64_t number) {
    Ref slots = box_get(box_named(table));
    return slots && number >= 0 && number < array_length(slots) ? array_reference(slots, (int32_t)number) : 0;
}

void slot_set(uint64_t table, int32_t number, Ref object) {
    Ref slots = box_get(box_named(table));
    int32_t length = slots ? array_length(slots) : 0;
    if (number >= length) {
        Ref larger = array_new(CLASS("[Ljava/lang/Object;"), number < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * number);
        if (slots) set_bytes(larger, ARRAY_DATA, array_data(slots), (size_t)length * CELL_SIZE);
        box_set(box_named(table), slots = larger);
    }
    set_element(slots, number, object);
}

int32_t slot_add(uint64_t table, int32_t first, Ref object) {
    Ref slots = box_get(box_named(table));
    int32_t number = first;
    while (slots && number < array_length(slots) && array_reference(slots, number)) number++;
    slot_set(table, number, object);
    return number;
}

Ref record_new(const void *data, size_t size, int32_t reference_count) {
    Ref record = array_new(CLASS("[Ljava/lang/Object;"), reference_count + 1);
    set_element(record, 0, primitive_array_new('B', data, (int32_t)size));
    return record;
}
