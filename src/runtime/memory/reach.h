// The objects that one object leads to.
#pragma once

#include "base/map.h"
#include "runtime/memory/object.h"

// Enters each in the map, `start` too. It stops at permanent objects, and at those below `floor`.
static inline void objects_find_reachable(Ref start, Ref floor, Map *reached) {
    VECTOR(Ref) pending = {0};
    VECTOR_PUSH(pending, start);
    while (pending.count) {
        Ref object = VECTOR_POP(pending);
        if (is_permanent(object) || object < floor || (*map_slot(reached, object))++) continue;
        vm.bulk_bytes += object_size(object);
        FOR_EACH_REFERENCE(object, address, VECTOR_PUSH(pending, *cell_at(address)));
    }
    VECTOR_FREE(pending);
}
