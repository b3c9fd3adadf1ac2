#include "machine/abridger.h"

#include "machine/tracer.h"

#include <string.h>

// In parts of the budget. The opening ends with the step that takes it past its share. So it and the last step weigh
// less than what is kept when steps are dropped, and the last step always stays.
enum { PARTS = 8, OPENING_PARTS = 1, STEP_PARTS = 2, KEPT_PARTS = 6 };

// Nearly every step has an event for its line, so no more steps than this could be kept.
enum { LEAST_STEP_WEIGHT = 2 };

static size_t weight_of(const Step *step) { return 1 + step->events.count; }
static size_t share(const Abridger *abridger, size_t parts) { return abridger->budget / PARTS * parts; }

bool abridger_admits(const Abridger *abridger, Finding *finding, uint64_t steps_left) {
    if (!finding->opening_steps || steps_left <= abridger->budget / LEAST_STEP_WEIGHT) return true;
    INVARIANT(finding->trace.count == finding->opening_steps);
    finding->omitted_steps++;
    tracer_skip_step();
    return false;
}

static void drop_after_opening(Abridger *abridger, Finding *finding) {
    Step *first = finding->trace.items + finding->opening_steps, *kept = first;
    for (; abridger->weight > share(abridger, KEPT_PARTS) && kept < &VECTOR_LAST(finding->trace); kept++) {
        abridger->weight -= weight_of(kept);
        step_free(kept);
    }
    finding->omitted_steps += (size_t)(kept - first);
    finding->trace.count -= (size_t)(kept - first);
    memmove(first, kept, (finding->trace.count - finding->opening_steps) * sizeof *first);
}

void abridger_weigh(Abridger *abridger, Finding *finding) {
    Step *step = &VECTOR_LAST(finding->trace);
    step_keep_latest(step, share(abridger, STEP_PARTS));
    step->events.items = reallocate(step->events.items, step->events.count * sizeof(Event));
    step->events.capacity = step->events.count;
    abridger->weight += weight_of(step);
    if (!finding->opening_steps && abridger->weight > share(abridger, OPENING_PARTS))
        finding->opening_steps = finding->trace.count;
    if (abridger->weight > abridger->budget) drop_after_opening(abridger, finding);
}
