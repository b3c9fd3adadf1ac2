// IdleFilter's `prune`: drops a path whose loop goes round too often in one transition, calling nothing.
#include "plugin/listeners/listeners.h"

static double most_rounds = 500;
static uint64_t rounds;
static CupperInstruction previous;

static const char *start(const CupperHost *host) {
    static Error error;
    (void)host;
    return setting_number("idle.max_backjumps", &most_rounds, &error) ? NULL : error.text;
}

static void advanced(const CupperState *state) {
    (void)state;
    rounds = 0;
}

static void count_round(const CupperInstruction *seen) {
    bool is_same_frame = seen->depth == previous.depth && seen->place.method == previous.place.method;
    if (!is_same_frame || seen->operation == CUPPER_CALL || strcmp(seen->mnemonic + 1, "astore") == 0) rounds = 0;
    rounds += is_same_frame && seen->place.position < previous.place.position;
    previous = *seen;
    if ((double)rounds <= most_rounds) return;
    plugin_host.incomplete(false, "IdleFilter pruned the loop at %s", place_in_trace(&seen->place));
    plugin_host.discard();
}

// A path that is run again was not pruned, so it needs no watching.
const CupperPlugin idle_pruner = {CUPPER_PLUGIN_VERSION, .start = start, .instruction = count_round,
                                  .advanced = advanced, .only_watches = true};
