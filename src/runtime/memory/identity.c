#include "runtime/memory/identity.h"

#include "base/hash.h"
#include "runtime/memory/object.h"

enum { MAX_ISSUED = 1 << 22 };

// The objects born during the search that have a hash and are not known to be dead.
static Ref *issued;
static uint32_t issued_count;

static uint32_t as_hash(uint64_t bits) { return (uint32_t)(bits >> 33) ? (uint32_t)(bits >> 33) : 1; }

static bool is_issued(uint32_t hash) {
    for (uint32_t i = 0; i < issued_count; i++) {
        if (header_of(issued[i])->identity == hash) return true;
    }
    return false;
}

// By the object's origin and the lowest ordinal that no live object has.
static uint32_t issue(Ref object) {
    uint32_t origin = header_of(object)->origin, ordinal = 0;
    for (uint32_t i = 0; i < issued_count; i++) ordinal += header_of(issued[i])->origin == origin;
    // Counting from the number of live ones finds a free ordinal at once, as a rule, and still keeps ordinals bounded.
    while (is_issued(as_hash(hash_pair(origin, ordinal)))) ordinal--;
    if (!issued) issued = reserve_pages(NULL, MAX_ISSUED * sizeof *issued);
    if (issued_count == MAX_ISSUED) fatal_out_of_memory("room for more identity hashes");
    UNDOABLE_SET(issued[issued_count], object);
    UNDOABLE_SET(issued_count, issued_count + 1);
    return as_hash(hash_pair(origin, ordinal));
}

uint32_t identity_hash(Ref object) {
    if (header_of(object)->identity) return header_of(object)->identity;
    // These no longer move, so there is no need to change the state.
    if (object < vm.origin_top) return as_hash(hash_pair('a', object));
    uint32_t hash = phase_backtracks() ? issue(object) : as_hash(hash_pair('n', vm.state.identity_count++));
    set_int(object, IDENTITY_OFFSET, hash);
    return hash;
}

bool identity_any_issued(void) { return issued_count != 0; }

void identity_release(bool (*is_dead)(Ref object)) {
    for (uint32_t i = issued_count; i-- > 0;) {
        if (!is_dead(issued[i])) continue;
        UNDOABLE_SET(issued[i], issued[issued_count - 1]);
        UNDOABLE_SET(issued_count, issued_count - 1);
    }
}

void identity_each_reference(void (*visit)(Ref *)) {
    for (uint32_t i = 0; i < issued_count; i++) visit(&issued[i]);
}
