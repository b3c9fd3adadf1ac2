// The undo log: what to write back to return to an earlier state.
//
// Time is cut into epochs, one for each transition. A cell is logged at its first write in an epoch, and objects
// born in the epoch are not logged at all. Host memory that is guest state (threads, shadows) has a log of its own.
#pragma once

#include "base/vector.h"
#include "store/heap.h"

typedef struct {
    Ref object;
    uint32_t address, old;
} LoggedCell;

typedef struct {
    Ref floor; // objects below it are older than this epoch; 0 while nothing is logged
    uint32_t epoch;
    uint32_t *stamps;   // for each cell, the epoch that last logged it
    size_t epoch_start; // the first of this epoch's cells
    VECTOR(LoggedCell) cells;
    Bytes host;
} Undo;

extern Undo undo;

typedef struct {
    size_t cells, host;
    Ref top;
} UndoMark;

// Begins an epoch. The first call turns logging on.
void undo_next_epoch(void);

// Forgets the log and turns logging off.
void undo_stop(void);

// Valid at the start of an epoch.
static inline UndoMark undo_mark(void) { return (UndoMark){undo.cells.count, undo.host.count, heap_tops.top}; }

// Returns to a mark, and begins an epoch.
void undo_to(UndoMark mark);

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

// Call before writing host memory that backtracking must restore. It must stay at its address.
void undo_log_host(void *memory, size_t size);

// Sets a host variable so that backtracking restores it.
#define UNDOABLE_SET(variable, value) \
    (undo_log_host(&(variable), sizeof(__typeof__(variable))), (void)((variable) = (value)))
