#include "base/arena.h"

#include "base/fatal.h"

#include <stdbool.h>
#include <string.h>

static IN_IMAGE size_t used;
static bool reserved;

void arena_reserve(void) {
    if (!reserved) reserve_pages(handle_target(ARENA_BASE), ARENA_CAPACITY);
    reserved = true;
}

void *arena_allocate(size_t size) {
    arena_reserve();
    if (size > ARENA_CAPACITY - used) fatal_out_of_memory("room for more than 1.5 GiB of class data");
    void *block = handle_target((Handle)(ARENA_BASE + used));
    used += (size + 7) & ~(size_t)7;
    return block;
}

void *arena_copy(const void *data, size_t size) {
    void *block = arena_allocate(size);
    if (size) memcpy(block, data, size);
    return block;
}

size_t arena_used(void) { return used; }
