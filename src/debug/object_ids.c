#include "debug/object_ids.h"

#include "debug/object_starts.h"
#include "debug/type_ids.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/memory/object.h"

// IDEs show ids, so the usual ones are small: even for movable objects, and odd for permanent ones. A mirror goes by
// its class, since an inspector may make it before the program does.
#define MIRROR_ID (UINT64_C(1) << 62)
#define PASSING_ID (UINT64_C(1) << 61)
enum { GRANULE = 8, PASSING_NUMBERS = 1 << 29 };

// Objects that lie together as they were born. A stretch reaches to the next, and the last has no end.
typedef struct {
    Ref start;
    uint64_t birthplace;
} Stretch;

typedef VECTOR(Stretch) Stretches;

static Stretches stretches, before_collection;
static uint64_t next_birthplace;

static struct {
    HeapTops tops;
    uint64_t mark;
} inspection = {{HEAP_END, HEAP_END}};

// The last stretch that begins at or before the address, or the birthplace.
static const Stretch *stretch_of(const Stretches *all, uint64_t place, bool is_birthplace) {
    size_t low = 0, high = all->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((is_birthplace ? all->items[middle].birthplace : all->items[middle].start) <= place)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &all->items[low - 1] : NULL;
}

static uint64_t birthplace_of(const Stretches *all, Ref object) {
    const Stretch *stretch = stretch_of(all, object, false);
    return stretch ? stretch->birthplace + (object - stretch->start) : object;
}

static void begin_stretch(Ref start, uint64_t birthplace) {
    while (stretches.count && VECTOR_LAST(stretches).start >= start) stretches.count--;
    if (birthplace_of(&stretches, start) != birthplace) VECTOR_PUSH(stretches, (Stretch){start, birthplace});
}

void object_ids_begin_collection(Ref floor) {
    // The stretch that holds the floor, and those after it.
    const Stretch *first = stretch_of(&stretches, floor, false);
    before_collection.count = 0;
    for (size_t i = first ? (size_t)(first - stretches.items) : 0; i < stretches.count; i++)
        VECTOR_PUSH(before_collection, stretches.items[i]);
    next_birthplace = birthplace_of(&stretches, heap_tops.top);
    begin_stretch(floor, next_birthplace);
}

void object_ids_follow_move(Ref from, Ref to, uint32_t size) {
    begin_stretch(to, birthplace_of(&before_collection, from));
    begin_stretch(to + size, next_birthplace);
}

void object_ids_begin_inspection(uint32_t number) {
    inspection.tops = heap_tops;
    inspection.mark = PASSING_ID | (uint64_t)(number % PASSING_NUMBERS) << 32;
}

bool object_is_the_debuggers(Ref object) {
    return object >= (is_permanent(object) ? inspection.tops.permanent_top : inspection.tops.top);
}

static bool is_mirror(Ref object) {
    return class_of(object) == CLASS("java/lang/Class") && !(header_of(object)->flags & OBJECT_STATICS);
}

uint64_t object_id(Ref object) {
    if (!object) return 0;
    if (is_mirror(object)) return MIRROR_ID | class_id(class_of_mirror(object));
    if (object_is_the_debuggers(object)) return inspection.mark | object;
    if (is_permanent(object)) return object / GRANULE * 2 + 1;
    return (birthplace_of(&stretches, object) - MOVABLE_START) / GRANULE * 2 + 2;
}

static uint64_t address_for(uint64_t id) {
    if (id & PASSING_ID) return (Ref)id;
    if (id % 2) return id / 2 * GRANULE;
    uint64_t birthplace = (id - 2) / 2 * GRANULE + MOVABLE_START;
    const Stretch *stretch = stretch_of(&stretches, birthplace, true);
    return stretch ? stretch->start + (birthplace - stretch->birthplace) : birthplace;
}

Ref object_with_id(uint64_t id) {
    if (id & MIRROR_ID) {
        Class *class = class_with_id(id & ~MIRROR_ID);
        return class ? class_mirror(class) : 0;
    }
    uint64_t address = id ? address_for(id) : 0;
    // Where a collected object was, another may be.
    return is_object_start(address) && object_id((Ref)address) == id ? (Ref)address : 0;
}
