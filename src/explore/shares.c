// An engine's share is in proportion to its finds per second. Both fade, more slowly as the search goes on. When
// nobody finds anything, only the hopes are left, and each share is in proportion to the square root of its hope.
#include "explore/shares.h"

#include "base/fatal.h"

#include <math.h>

static const double LEAST_SHARE = 0.025, LEAST_SECONDS = 0.02, LEAST_MEMORY_SECONDS = 0.5, MEMORY_PART = 0.2;
static const double HOPE_OF_PROOF = 0.2, HOPE_OF_TREE = 0.01, HOPE = 0.002;

static struct {
    double found, seconds; // lately
    double share, due;     // it has its next turn when no other is due earlier
} engines[ENGINE_COUNT];

static double all_seconds;

Engine shares_next(unsigned ready, bool may_prove) {
    INVARIANT(ready);
    double rates[ENGINE_COUNT], sum = 0;
    Engine next = ENGINE_COUNT;
    for (Engine each = 0; each < ENGINE_COUNT; each++) {
        double hope = each != ENGINE_TREE ? HOPE : may_prove ? HOPE_OF_PROOF : HOPE_OF_TREE;
        rates[each] = (engines[each].found + hope) / (engines[each].seconds + LEAST_SECONDS);
        if (!(ready >> each & 1)) continue;
        sum += rates[each];
        if (next == ENGINE_COUNT || engines[each].due < engines[next].due) next = each;
    }
    // An engine with nothing to do saves up no turns.
    for (Engine each = 0; each < ENGINE_COUNT; each++) engines[each].due = fmax(engines[each].due, engines[next].due);
    engines[next].share = fmax(rates[next] / sum, LEAST_SHARE);
    return next;
}

void shares_charge(Engine engine, double seconds, double found) {
    all_seconds += seconds;
    double kept = exp(-seconds / fmax(LEAST_MEMORY_SECONDS, MEMORY_PART * all_seconds));
    for (Engine each = 0; each < ENGINE_COUNT; each++) {
        engines[each].found *= kept;
        engines[each].seconds *= kept;
    }
    engines[engine].found += found;
    engines[engine].seconds += seconds;
    if (engines[engine].share) engines[engine].due += seconds / engines[engine].share;
}
