#include "machine/other_times.h"

#include "runtime/threads/clock.h"

// The budget is in states, for each series.
enum { LONGEST_SERIES = 3600, SERIES_BUDGET = 1 << 14 };

typedef enum { SERIES_MILLISECONDS, SERIES_SECONDS, SERIES_MINUTES, SERIES_SPREAD } Series;

// In milliseconds: each millisecond of a second, each second of an hour, each minute of a day, or times that the golden
// ratio spreads over the day. 0 past the end of a series.
static uint64_t term_of(Series series, uint64_t i) {
    switch (series) {
    case SERIES_MILLISECONDS: return i <= 1000 ? i : 0;
    case SERIES_SECONDS: return i * 1000;
    case SERIES_MINUTES: return i <= 1440 ? i * 60000 : 0;
    default: return i <= 512 ? (i * 0x9e3779b97f4a7c15U >> 24) % (uint64_t)(ENDLESS_WAIT / MILLISECOND) : 0;
    }
}

// Threads that sleep move the clock themselves, and so come to the near moments without help.
Extent other_times_try(Scope *scope, size_t size, int64_t most, int64_t *later) {
    for (Series series = machine_runnable_threads() ? SERIES_MILLISECONDS : SERIES_SPREAD; series <= SERIES_SPREAD;
         series++) {
        for (uint64_t i = 1; i <= LONGEST_SERIES && i * size <= SERIES_BUDGET; i++) {
            *later = (int64_t)term_of(series, i) * MILLISECOND;
            Extent extent = *later && *later < most ? region_outlasts(scope, *later, false) : REGION_CLOSED;
            if (extent != REGION_CLOSED) return extent;
        }
    }
    return REGION_CLOSED;
}
