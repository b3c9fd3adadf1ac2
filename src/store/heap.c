#include "store/heap.h"

uint8_t *heap;
IN_IMAGE HeapTops heap_tops = {PERMANENT_START, MOVABLE_START};

void heap_reserve(void) {
    if (!heap) heap = reserve_pages(NULL, HEAP_SPAN);
}

static size_t aligned(size_t size) { return (size + 7) & ~(size_t)7; }

Ref heap_allocate(size_t size) {
    if (aligned(size) > HEAP_END - heap_tops.top) return 0;
    Ref object = heap_tops.top;
    heap_tops.top += (Ref)aligned(size);
    memset(heap + object, 0, aligned(size)); // backtracking and collection leave old content behind
    return object;
}

Ref heap_allocate_permanent(size_t size) {
    if (aligned(size) > MOVABLE_START - heap_tops.permanent_top) {
        fatal_out_of_memory("room for more than 256 MiB of statics and interned strings");
    }
    Ref object = heap_tops.permanent_top;
    heap_tops.permanent_top += (Ref)aligned(size);
    return object;
}
