#include "debug/object_starts.h"

#include "runtime/memory/object.h"

enum { GRANULE = 8 };

typedef struct {
    Ref first, walked;
    Bytes bits; // for each granule from `first` on
} Space;

static Space permanent = {PERMANENT_START, PERMANENT_START}, movable = {MOVABLE_START, MOVABLE_START};

bool is_object_start(uint64_t address) {
    bool is_low = address < MOVABLE_START;
    Space *space = is_low ? &permanent : &movable;
    if (address < space->first || address >= (is_low ? heap_tops.permanent_top : heap_tops.top) || address % GRANULE)
        return false;
    size_t wanted = (address - space->first) / GRANULE;
    while (space->bits.count <= wanted / 8) VECTOR_PUSH(space->bits, 0);
    for (; space->walked <= address; space->walked += object_size(space->walked)) {
        size_t granule = (space->walked - space->first) / GRANULE;
        space->bits.items[granule / 8] |= 1U << granule % 8;
    }
    return space->bits.items[wanted / 8] >> wanted % 8 & 1;
}

void object_starts_forget(Ref first) {
    movable.walked = movable.first = first;
    movable.bits.count = 0;
}
