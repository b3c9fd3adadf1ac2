// One list in shared memory, which only grows. A giver claims room, fills it, and writes the size last.
#include "explore/mutation/exchange.h"

#include "base/shared_memory.h"

#include <stdatomic.h>
#include <unistd.h>

enum { CAPACITY_WORDS = 1 << 26 };

// Then each part's length, and its bytes in whole words.
enum { WORD_SIZE, WORD_GIVER, WORD_PARTS };

static struct {
    atomic_size_t claimed;
    uint32_t words[CAPACITY_WORDS];
} * list;

static size_t taken;

static size_t words_for(size_t bytes) { return 1 + (bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t); }

void exchange_open(void) { list = reserve_shared_pages(sizeof *list); }

void exchange_give(const Specimen *specimen) {
    if (!list) return;
    size_t size = WORD_PARTS;
    VECTOR_EACH (part, *specimen) size += words_for(part->count);
    size_t first = atomic_fetch_add(&list->claimed, size);
    if (first + size >= CAPACITY_WORDS) return;
    uint32_t *record = list->words + first, *at = record + WORD_PARTS;
    VECTOR_EACH (part, *specimen) {
        *at = (uint32_t)part->count;
        if (part->count) memcpy(at + 1, part->items, part->count);
        at += words_for(part->count);
    }
    record[WORD_GIVER] = (uint32_t)getpid();
    __atomic_store_n(&record[WORD_SIZE], (uint32_t)size, __ATOMIC_RELEASE);
}

bool exchange_take(Specimen *specimen) {
    for (size_t size = 0; list && (size = __atomic_load_n(&list->words[taken + WORD_SIZE], __ATOMIC_ACQUIRE));) {
        const uint32_t *record = list->words + taken;
        taken += size;
        if (record[WORD_GIVER] == (uint32_t)getpid()) continue;
        specimen_free(specimen);
        for (const uint32_t *at = record + WORD_PARTS; at < record + size; at += words_for(*at)) {
            Bytes part = {0};
            part_replace(&part, 0, 0, at + 1, *at);
            VECTOR_PUSH(*specimen, part);
        }
        specimen_fit(specimen);
        return true;
    }
    return false;
}
