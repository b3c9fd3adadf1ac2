// Keeps down the memory of steps that have no mark between them.
#pragma once

#include "store/undo.h"

// Up to this many bytes of log and heap since the latest mark are not worth tidying.
extern size_t path_tolerance;

static inline size_t path_bytes_since_mark(void) {
    return undo_bytes_since(undo.latest) + (heap_tops.top - undo.latest.top);
}
static inline bool path_is_untidy(void) { return path_bytes_since_mark() > path_tolerance; }

// Folds the log and collects the garbage since the latest mark. Between steps only.
void path_tidy(void);

typedef struct {
    UndoMark mark;
    size_t tolerance;
} LatestMark;

static inline LatestMark path_latest_mark(void) { return (LatestMark){undo.latest, path_tolerance}; }

// Says that nobody needs the marks that were taken since.
static inline void path_forget_marks(LatestMark earlier) {
    undo.latest = earlier.mark;
    undo.latest_epoch = 0;
    path_tolerance = earlier.tolerance;
}
