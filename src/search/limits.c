#include "search/limits.h"

#include "base/error.h"
#include "base/seconds.h"
#include "base/shared_memory.h"
#include "search/resources.h"

#include <inttypes.h>
#include <math.h>

#define OVERTIME_SHARE 0.045
#define LEAST_OVERTIME 0.25

// The other half of the tenth is for what is taken between two looks.
enum { MEMORY_PER_EXCESS = 20 };

static struct {
    double started, seconds;
    uint64_t bytes;
    atomic_int *met;
    Error reasons[LIMIT_INTERRUPT + 1];
} limits;

void limits_start(double seconds, uint64_t bytes, unsigned neighbours) {
    limits.started = monotonic_seconds();
    limits.seconds = seconds ? seconds : INFINITY;
    limits.bytes = bytes ? bytes : resources_memory(neighbours);
    limits.met = reserve_shared_pages(sizeof *limits.met);
    error_set(&limits.reasons[LIMIT_TIME], "the time limit of %g s was reached", seconds);
    error_set(&limits.reasons[LIMIT_MEMORY], "the memory limit of %" PRIu64 " MiB was reached", limits.bytes >> 20);
    error_set(&limits.reasons[LIMIT_INTERRUPT], "the search was interrupted");
}

double limits_elapsed(void) { return monotonic_seconds() - limits.started; }
double limits_time(void) { return limits.seconds; }
double limits_overtime(void) { return fmax(limits.seconds * OVERTIME_SHARE, LEAST_OVERTIME); }
uint64_t limits_memory(void) { return limits.bytes; }

uint64_t limits_memory_ceiling(void) {
    uint64_t ceiling = 0;
    if (__builtin_add_overflow(limits.bytes, limits.bytes / MEMORY_PER_EXCESS, &ceiling)) return UINT64_MAX;
    return ceiling > LEAST_MEMORY_CEILING ? ceiling : LEAST_MEMORY_CEILING;
}

void limits_note(Limit limit) { atomic_compare_exchange_strong(limits.met, &(int){LIMIT_NONE}, limit); }
Limit limits_met(void) { return (Limit)atomic_load_explicit(limits.met, memory_order_relaxed); }
const char *limit_reason(Limit limit) { return limits.reasons[limit].text; }
