// StopWatchFuzzer: between two readings of the clock, either no time passes or very much does.
#include "plugin/listeners/listeners.h"

static const int64_t A_YEAR = 365LL * 24 * 60 * 60 * 1000;

static void read_clock(const CupperInstruction *call) {
    (void)call;
    if (!plugin_host.switch_point()) return;
    int64_t now = plugin_host.load("StopWatchFuzzer.now");
    int32_t leaps = now ? plugin_host.choose(2, "StopWatchFuzzer") : 1;
    if (leaps < 0) return;
    plugin_host.incomplete(false,
                           "StopWatchFuzzer tries only no delay and a year's delay between readings of the clock");
    plugin_host.store("StopWatchFuzzer.now", now + leaps * A_YEAR);
    plugin_host.give((CupperValue){'J', .integer = now + leaps * A_YEAR});
}

const CupperPlugin stop_watch_fuzzer = {
    CUPPER_PLUGIN_VERSION,
    .natives = (const CupperNative[]){{"java.lang.System", "currentTimeMillis", read_clock}, {0}}};
