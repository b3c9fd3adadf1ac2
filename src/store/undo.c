#include "store/undo.h"

#include "base/hash.h"
#include "base/map.h"

#include <sys/mman.h>

enum { RECENT_PLACES = 1024 };

Undo undo;

static size_t padded(size_t size) { return (size + 7) & ~(size_t)7; }

void undo_next_epoch(void) {
    if (UNLIKELY(!undo.stamps)) undo.stamps = reserve_pages(NULL, HEAP_SPAN);
    if (UNLIKELY(++undo.epoch == 0)) {
        madvise(undo.stamps, HEAP_SPAN, MADV_DONTNEED);
        undo.epoch = 1;
    }
    undo.floor = heap_tops.top;
    undo.epoch_start = undo.cells.count;
}

void undo_stop(void) {
    undo.floor = 0;
    undo.cells.count = undo.host.count = undo.epoch_start = 0;
    undo.latest = (UndoMark){0};
}

static const HostRecord *record_before(size_t end) { return (const HostRecord *)(undo.host.items + end) - 1; }
static size_t record_size(const HostRecord *record) { return padded(record->size) + sizeof *record; }

void undo_write_back(UndoMark mark) {
    INVARIANT(mark.cells <= undo.cells.count && mark.host <= undo.host.count);
    for (size_t i = undo.cells.count; i-- > mark.cells;)
        *cell_at(undo.cells.items[i].address) = undo.cells.items[i].old;
    for (size_t end = undo.host.count; end > mark.host;) {
        const HostRecord *record = record_before(end);
        end -= record_size(record);
        copy_record(record->memory, undo.host.items + end, record->size);
    }
}

void undo_to(UndoMark mark) {
    undo_write_back(mark);
    undo.cells.count = mark.cells;
    undo.host.count = mark.host;
    undo.latest = mark;
    heap_tops.top = mark.top;
    undo_next_epoch();
    undo.latest_epoch = undo.epoch;
}

// Whether no record in the map covers this one's place. It then enters it.
static bool covers_more(Map *longest, const HostRecord *record) {
    uint64_t *covered = map_slot(longest, (uintptr_t)record->memory);
    bool is_longer = record->size > *covered;
    if (is_longer) *covered = record->size;
    return is_longer;
}

// Of several records of one place, the first is written back last, so the others do nothing.
static void fold_host(void) {
    Map longest = {0};
    VECTOR(size_t) ends = {0};
    for (; undo.host.count > undo.latest.host; undo.host.count -= record_size(record_before(undo.host.count)))
        VECTOR_PUSH(ends, undo.host.count);
    while (ends.count) {
        size_t end = VECTOR_POP(ends), size = record_size(record_before(end));
        if (!covers_more(&longest, record_before(end))) continue;
        memmove(undo.host.items + undo.host.count, undo.host.items + end - size, size);
        undo.host.count += size;
    }
    VECTOR_FREE(ends);
    map_free(&longest);
}

void undo_fold(void) {
    size_t end = undo.cells.count;
    undo_next_epoch();
    undo.floor = undo.latest.top;
    undo.epoch_start = undo.cells.count = undo.latest.cells;
    for (size_t i = undo.latest.cells; i < end; i++) {
        LoggedCell cell = undo.cells.items[i];
        if (cell.object >= undo.floor || undo.stamps[cell.address / CELL_SIZE] == undo.epoch) continue;
        undo.stamps[cell.address / CELL_SIZE] = undo.epoch;
        undo.cells.items[undo.cells.count++] = cell;
    }
    fold_host();
}

void undo_each_place(UndoMark mark, void (*visit)(void *memory, size_t size)) {
    undo_next_epoch();
    for (size_t i = mark.cells; i < undo.cells.count; i++) {
        LoggedCell cell = undo.cells.items[i];
        if (cell.object >= mark.top || undo.stamps[cell.address / CELL_SIZE] == undo.epoch) continue;
        undo.stamps[cell.address / CELL_SIZE] = undo.epoch;
        visit(cell_at(cell.address), CELL_SIZE);
    }
    undo_next_epoch();
    HostRecord recent[RECENT_PLACES] = {0};
    for (size_t end = undo.host.count; end > mark.host; end -= record_size(record_before(end))) {
        const HostRecord *record = record_before(end);
        HostRecord *seen = &recent[hash_word((uintptr_t)record->memory) % RECENT_PLACES];
        if (seen->memory == record->memory && seen->size >= record->size) continue;
        *seen = *record;
        visit(record->memory, record->size);
    }
}
