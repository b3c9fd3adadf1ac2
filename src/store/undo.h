// The undo log: what to write back to return to an earlier state.
//
// Time is cut into epochs. One ends when the search takes a mark or asks for a fingerprint, so it may be one
// transition or a whole random run. A cell is logged at its first write in an epoch, and objects born in the epoch are
// not logged at all. Host memory that is guest state (threads, shadows) has a log of its own.
#pragma once

#include "base/vector.h"
#include "store/heap.h"

typedef struct {
    Ref object;
    uint32_t address, old;
} LoggedCell;

// Follows the saved bytes, which are padded to whole words, so that the host's log can be read backwards.
typedef struct {
    void *memory;
    size_t size;
} HostRecord;

typedef struct {
    size_t cells, host;
    Ref top;
} UndoMark;

typedef struct {
    Ref floor; // objects below it are older than this epoch; 0 while nothing is logged
    uint32_t epoch;
    uint32_t *stamps;   // for each cell, the epoch that last logged it
    size_t epoch_start; // the first of this epoch's cells
    VECTOR(LoggedCell) cells;
    Bytes host;
    uint32_t latest_epoch; // the first since `latest`
    UndoMark latest;       // nobody will return to a state after this one
} Undo;

extern Undo undo;

// Begins an epoch. The first call turns logging on.
void undo_next_epoch(void);

// Forgets the log and turns logging off.
void undo_stop(void);

// The present state, for undo_to. Call it at the start of an epoch.
static inline UndoMark undo_mark(void) {
    INVARIANT(undo.epoch_start == undo.cells.count && undo.floor == heap_tops.top);
    undo.latest_epoch = undo.epoch;
    return undo.latest = (UndoMark){undo.cells.count, undo.host.count, heap_tops.top};
}

// Returns to a mark, and begins an epoch.
void undo_to(UndoMark mark);

static inline size_t undo_bytes_since(UndoMark mark) {
    return (undo.cells.count - mark.cells) * sizeof(LoggedCell) + undo.host.count - mark.host;
}

// Makes one epoch of all since the latest mark, and keeps only the entries that a return to it needs. Begin another
// epoch before anything else is logged.
void undo_fold(void);

// Calls `visit` on each place that was logged since the mark, but for objects born since; on some, several
// times. Call it between epochs.
void undo_each_place(UndoMark mark, void (*visit)(void *memory, size_t size));

// Writes back as undo_to does, but keeps the log.
void undo_write_back(UndoMark mark);

// Call before writing the cell that holds `address`.
static inline void undo_log_cell(Ref object, uint32_t address) {
    if (object >= undo.floor || undo.stamps[address / CELL_SIZE] == undo.epoch) return;
    undo.stamps[address / CELL_SIZE] = undo.epoch;
    address -= address % CELL_SIZE;
    VECTOR_PUSH(undo.cells, (LoggedCell){object, address, *cell_at(address)});
}

static inline void undo_log_range(Ref object, uint32_t address, size_t size) {
    if (object >= undo.floor || !size) return;
    for (size_t at = address - address % CELL_SIZE; at < address + size; at += CELL_SIZE) {
        undo_log_cell(object, (uint32_t)at);
    }
}

// Records are small, so a call of memcpy costs more than the copy.
static inline void copy_record(void *to, const void *from, size_t size) {
    enum { PAIR = 16 };
    if (UNLIKELY(size < PAIR)) {
        memcpy(to, from, size);
        return;
    }
    for (size_t at = 0; at < size - PAIR; at += PAIR) {
        memcpy((uint8_t *)to + at, (const uint8_t *)from + at, PAIR);
        if (!__builtin_constant_p(size)) __asm__(""); // or the compiler makes a call of the loop again
    }
    memcpy((uint8_t *)to + size - PAIR, (const uint8_t *)from + size - PAIR, PAIR);
}

// Call before writing host memory that backtracking must restore. It must stay at its address.
static inline void undo_log_host(void *memory, size_t size) {
    if (!undo.floor) return;
    size_t padded = (size + 7) & ~(size_t)7;
    VECTOR_RESERVE(undo.host, padded + sizeof(HostRecord));
    uint8_t *at = undo.host.items + undo.host.count;
    copy_record(at, memory, size);
    *(HostRecord *)(at + padded) = (HostRecord){memory, size};
    undo.host.count += padded + sizeof(HostRecord);
}

// Sets a host variable so that backtracking restores it.
#define UNDOABLE_SET(variable, value) \
    (undo_log_host(&(variable), sizeof(__typeof__(variable))), (void)((variable) = (value)))
