#include "store/undo.h"

#include <sys/mman.h>

Undo undo;

// Follows the saved bytes, so that the log can be read backwards.
typedef struct {
    void *memory;
    size_t size;
} HostRecord;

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
}

void undo_log_host(void *memory, size_t size) {
    if (!undo.floor) return;
    VECTOR_RESERVE(undo.host, padded(size) + sizeof(HostRecord));
    uint8_t *at = undo.host.items + undo.host.count;
    memcpy(at, memory, size);
    *(HostRecord *)(at + padded(size)) = (HostRecord){memory, size};
    undo.host.count += padded(size) + sizeof(HostRecord);
}

void undo_to(UndoMark mark) {
    for (size_t i = undo.cells.count; i-- > mark.cells;)
        *cell_at(undo.cells.items[i].address) = undo.cells.items[i].old;
    undo.cells.count = mark.cells;
    for (size_t end = undo.host.count; end > mark.host;) {
        HostRecord record = *(const HostRecord *)(undo.host.items + end - sizeof record);
        end -= sizeof record + padded(record.size);
        memcpy(record.memory, undo.host.items + end, record.size);
    }
    undo.host.count = mark.host;
    heap_tops.top = mark.top;
    undo_next_epoch();
}
