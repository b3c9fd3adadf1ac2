// The guest's memory: one region that 32-bit offsets address.
//
// Permanent objects (mirrors, statics, literals) never move, and outlive backtracking: making one is a matter of
// the cache, and only later writes to it are state. All other objects are bump-allocated above them.
#pragma once

#include "base/arena.h"
#include "base/fatal.h"

#include <stdbool.h>
#include <string.h>

typedef uint32_t Ref;  // 0 is null
typedef uint64_t Slot; // a register; narrower values are zero-extended

#define PERMANENT_START ((Ref)0x1000)
#define MOVABLE_START ((Ref)0x10000000)
#define HEAP_END ((Ref)0xfff00000)
#define HEAP_SPAN ((size_t)1 << 32)

// The unit of logging, hashing and learning.
enum { CELL_SIZE = 4 };

enum {
    OBJECT_SHARED = 1,        // another thread may reach it
    OBJECT_STATICS = 2,       // holds the static fields of its class
    OBJECT_PLAIN_POOL = 4,    // a thread pool whose queue and factory only the JDK knows
    OBJECT_DELAYING_POOL = 8, // a scheduled pool that has had a task for later
};

typedef struct {
    Handle class_handle;
    uint32_t origin;   // names the allocating thread and site; with `identity`, a permanent object's name
    uint32_t identity; // the identity hash, or 0
    uint16_t owner;    // the monitor's owner: a thread index plus one, or 0
    uint16_t flags;
} ObjectHeader;

enum { IDENTITY_OFFSET = 8, MONITOR_OFFSET = 12, HEADER_SIZE = 16, ARRAY_LENGTH_OFFSET = 16, ARRAY_DATA = 24 };

typedef struct {
    Ref permanent_top, top;
} HeapTops;

extern uint8_t *heap;
extern HeapTops heap_tops;

void heap_reserve(void);

// Zeroed. 0 when the heap cannot hold it.
Ref heap_allocate(size_t size);
Ref heap_allocate_permanent(size_t size);

static inline ObjectHeader *header_of(Ref object) { return (ObjectHeader *)(heap + object); }
static inline uint32_t *cell_at(uint32_t address) { return (uint32_t *)(heap + address); }
static inline bool is_permanent(Ref object) { return object < MOVABLE_START; }

// Reads 1, 2, 4 or 8 bytes, zero-extended, unseen by the scheduler.
static inline Slot heap_read(uint32_t address, unsigned size) {
    Slot value = 0;
    memcpy(&value, heap + address, size);
    return value;
}
