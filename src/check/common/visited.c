#include "check/common/visited.h"

#include "base/shared_memory.h"
#include "base/vector.h"
#include "check/common/board.h"

#include <string.h>

// Loads stay between 56% and 80%, which is 20 to 29 bytes for a state. A small table grows faster.
enum { FIRST_CAPACITY = 1 << 10, SMALL_CAPACITY = 1 << 18, LOAD_PERCENT = 80, GROWTH_PERCENT = 142 };
enum { COUNT_BATCH = 32, ROOM_FOR_A_WORKER = 32 * COUNT_BATCH, OVERFLOW_BYTES = 1 << 24, HUGE_PAGE = 1 << 21 };
enum { LOOK_AHEAD = 8 };

#define WRITTEN (UINT64_C(1) << VISITED_MASK_BITS)

// `rest` holds 32 more bits of the fingerprint, WRITTEN, and the mask. It is stored after the key is claimed.
typedef struct {
    _Atomic uint64_t key, rest;
} Entry;

typedef struct {
    uint64_t key, rest;
} PlainEntry;

struct Visited {
    Entry *entries; // probing runs on past the capacity, rather than round
    _Atomic uint64_t capacity;
    uint64_t most_capacity;
    unsigned workers;
    uint32_t fixed_bits;
    bool is_shared;
    atomic_bool is_growing, is_full;
    _Alignas(128) _Atomic uint64_t count;
    struct {
        _Alignas(128) atomic_bool is_inside;
        unsigned uncounted;
    } users[MAX_WORKERS];
};

Visited *visited_open(uint64_t limit, bool for_workers) {
    size_t size = limit + OVERFLOW_BYTES;
    Visited *table = for_workers ? reserve_shared_pages(sizeof *table) : reserve_pages(NULL, sizeof *table);
    table->entries = for_workers ? reserve_shared_pages(size) : reserve_pages(NULL, size);
    // Not for the start, which would cost a tiny search more than it does in all.
    madvise((char *)table->entries + HUGE_PAGE, size - HUGE_PAGE, MADV_HUGEPAGE);
    table->capacity = FIRST_CAPACITY;
    table->most_capacity = limit / sizeof(Entry);
    table->workers = 1;
    table->is_shared = for_workers;
    return table;
}

void visited_fix_bits(Visited *table, uint32_t bits) { table->fixed_bits = bits; }

// It rises with the key and with the capacity, so growing moves entries up, nearly in order.
static uint64_t home_of(uint64_t key, uint64_t capacity) { return (uint64_t)((__uint128_t)key * capacity >> 64); }

static uint64_t end_of(const Visited *table) {
    uint64_t end = table->capacity;
    while (table->entries[end].key) end++;
    return end;
}

static void place(PlainEntry *entries, uint64_t home, PlainEntry entry) {
    while (entries[home].key) home++;
    entries[home] = entry;
}

static void grow_to(Visited *table, uint64_t capacity) {
    PlainEntry *entries = (PlainEntry *)table->entries;
    VECTOR(PlainEntry) held_back = {0}; // those whose new home is among entries that have yet to move
    for (uint64_t at = end_of(table); at-- > 0;) {
        PlainEntry entry = entries[at];
        if (!entry.key) continue;
        entries[at] = (PlainEntry){0, 0};
        uint64_t home = home_of(entry.key, capacity);
        if (home >= at)
            place(entries, home, entry);
        else
            VECTOR_PUSH(held_back, entry);
    }
    VECTOR_EACH (entry, held_back) place(entries, home_of(entry->key, capacity), *entry);
    VECTOR_FREE(held_back);
    table->capacity = capacity;
}

static bool is_crowded(const Visited *table) { return table->count * 100 > table->capacity * LOAD_PERCENT; }

static void make_room(Visited *table) {
    if (atomic_exchange(&table->is_growing, true)) return;
    for (unsigned i = 0; i < table->workers; i++) {
        while (table->users[i].is_inside) sched_yield();
    }
    if (is_crowded(table)) {
        uint64_t wanted =
            table->capacity < SMALL_CAPACITY ? 4 * table->capacity : table->capacity * GROWTH_PERCENT / 100;
        if (table->capacity < table->most_capacity)
            grow_to(table, wanted < table->most_capacity ? wanted : table->most_capacity);
        table->is_full = is_crowded(table);
    }
    table->is_growing = false;
}

void visited_admit_workers(Visited *table, unsigned count) {
    table->workers = count;
    if (table->capacity < (uint64_t)count * ROOM_FOR_A_WORKER) grow_to(table, (uint64_t)count * ROOM_FOR_A_WORKER);
}

static Visit find_or_claim(Visited *table, uint64_t key, uint64_t rest, bool is_visit, uint32_t *earlier) {
    for (Entry *entry = &table->entries[home_of(key, table->capacity)];; entry++) {
        uint64_t found = atomic_load_explicit(&entry->key, memory_order_relaxed);
        if (!found && table->workers == 1) atomic_store_explicit(&entry->key, key, memory_order_relaxed);
        if (!found && (table->workers == 1 || atomic_compare_exchange_strong(&entry->key, &found, key))) {
            atomic_store_explicit(&entry->rest, rest, memory_order_release);
            return VISIT_NEW;
        }
        if (found != key) continue;
        uint64_t stored = 0;
        while (!(stored = atomic_load_explicit(&entry->rest, memory_order_acquire))) sched_yield();
        if (stored >> 32 != rest >> 32) continue;
        uint64_t kept = rest | table->fixed_bits;
        if (stored & ~kept && is_visit) stored = atomic_fetch_and(&entry->rest, kept);
        if (!is_visit && !(rest & ~(stored | table->fixed_bits)))
            atomic_compare_exchange_strong(&entry->rest, &stored, rest);
        *earlier = (uint32_t)(stored & (WRITTEN - 1));
        return VISIT_KNOWN;
    }
}

// Either the grower sees the flag, or this worker sees the grower's.
static void enter(Visited *table, atomic_bool *is_inside) {
    for (*is_inside = true; table->is_growing; *is_inside = true) {
        *is_inside = false;
        while (table->is_growing) sched_yield();
    }
}

static inline Visit add(Visited *table, unsigned worker, VisitedState state, bool is_visit, uint32_t *earlier) {
    if (UNLIKELY(atomic_load_explicit(&table->is_full, memory_order_relaxed))) return VISIT_NO_ROOM;
    if (table->workers > 1) enter(table, &table->users[worker].is_inside);
    uint64_t rest = (uint64_t)state.low << 32 | WRITTEN | state.mask;
    Visit visit = find_or_claim(table, state.high ? state.high : 1, rest, is_visit, earlier);
    bool wants_room = false;
    if (visit == VISIT_NEW && ++table->users[worker].uncounted == COUNT_BATCH) {
        table->users[worker].uncounted = 0;
        table->count += COUNT_BATCH;
        wants_room = is_crowded(table);
    }
    atomic_store_explicit(&table->users[worker].is_inside, false, memory_order_release);
    if (wants_room) make_room(table);
    return visit;
}

Visit visited_add(Visited *table, unsigned worker, Fingerprint state, uint32_t mask, uint32_t *earlier) {
    return add(table, worker, (VisitedState){state.high, (uint32_t)state.low, mask}, true, earlier);
}

void visited_merge(Visited *table, unsigned worker, const VisitedState *states, size_t count) {
    uint64_t capacity = table->capacity; // only a hint, once the table has grown
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) __builtin_prefetch(&table->entries[home_of(states[i + LOOK_AHEAD].high, capacity)]);
        add(table, worker, states[i], false, &(uint32_t){0});
    }
}

void visited_clear(Visited *table) {
    size_t size = end_of(table) * sizeof(Entry);
    if (table->capacity > SMALL_CAPACITY) {
        madvise(table->entries, size, table->is_shared ? MADV_REMOVE : MADV_DONTNEED);
        table->capacity = SMALL_CAPACITY;
    } else if (table->count || table->users[0].uncounted || table->workers > 1) {
        memset(table->entries, 0, size);
    }
    for (unsigned i = 0; i < table->workers; i++) table->users[i].uncounted = 0;
    table->count = 0;
    table->workers = 1;
    table->is_full = false;
}

uint64_t visited_bytes(const Visited *table) { return table->capacity * sizeof(Entry); }

uint64_t visited_count(const Visited *table) {
    uint64_t count = table->count;
    for (unsigned i = 0; i < table->workers; i++) count += table->users[i].uncounted;
    return count;
}

size_t visited_read(const Visited *table, uint64_t *position, VisitedState *states, size_t most) {
    const PlainEntry *entries = (const PlainEntry *)table->entries;
    size_t count = 0;
    for (uint64_t end = end_of(table); *position < end && count < most; ++*position) {
        PlainEntry entry = entries[*position];
        if (!entry.key) continue;
        states[count++] = (VisitedState){entry.key, (uint32_t)(entry.rest >> 32), (uint32_t)(entry.rest % WRITTEN)};
    }
    return count;
}

bool visited_reserve(Visited *table, uint64_t count) {
    uint64_t wanted = (table->count + count + COUNT_BATCH) * 100 / LOAD_PERCENT + 1;
    if (wanted > table->capacity && wanted <= table->most_capacity) grow_to(table, wanted);
    return wanted <= table->capacity;
}
