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
    double started, seconds, turn;
    uint64_t bytes;
    struct {
        atomic_int met;
        atomic_bool was_full;
    } * shared;
    Error reasons[LIMIT_INTERRUPT + 1];
} limits;

void limits_start(double seconds, uint64_t bytes, unsigned neighbours) {
    limits.started = monotonic_seconds();
    limits.seconds = seconds ? seconds : INFINITY;
    limits.bytes = bytes ? bytes : resources_memory(neighbours);
    limits.turn = INFINITY;
    limits.shared = reserve_shared_pages(sizeof *limits.shared);
    error_set(&limits.reasons[LIMIT_TIME], "the time limit of %g s was reached", seconds);
    error_set(&limits.reasons[LIMIT_MEMORY], "the memory limit of %" PRIu64 " MiB was reached", limits.bytes >> 20);
    error_set(&limits.reasons[LIMIT_INTERRUPT], "the search was interrupted");
}

void limits_set_turn(double seconds) {
    limits.turn = seconds ? seconds : INFINITY;
    error_set(&limits.reasons[LIMIT_TURN], "its turn ended after %g s", seconds);
}

double limits_turn(void) { return limits.turn; }
double limits_elapsed(void) { return monotonic_seconds() - limits.started; }
double limits_time(void) { return limits.seconds; }
double limits_overtime(void) { return fmax(limits.seconds * OVERTIME_SHARE, LEAST_OVERTIME); }
uint64_t limits_memory(void) { return limits.bytes; }

uint64_t limits_memory_ceiling(void) {
    uint64_t ceiling = 0;
    if (__builtin_add_overflow(limits.bytes, limits.bytes / MEMORY_PER_EXCESS, &ceiling)) return UINT64_MAX;
    return ceiling > LEAST_MEMORY_CEILING ? ceiling : LEAST_MEMORY_CEILING;
}

void limits_note(Limit limit) { atomic_compare_exchange_strong(&limits.shared->met, &(int){LIMIT_NONE}, limit); }
Limit limits_met(void) { return (Limit)atomic_load_explicit(&limits.shared->met, memory_order_relaxed); }
void limits_note_full_memory(void) { limits.shared->was_full = true; }
bool limits_memory_was_full(void) { return limits.shared->was_full || limits_met() == LIMIT_MEMORY; }
const char *limit_reason(Limit limit) { return limits.reasons[limit].text; }
