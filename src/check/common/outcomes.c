#include "check/common/outcomes.h"

#include "check/common/board.h"
#include "jdk/jcstress.h"

bool outcomes_are_counted(void) { return jcstress_is_running(); }

// The wrong short cut may be all that led here. If not, the next round comes here again.
static bool path_is_real(void) {
    machine_doubt_error();
    return !machine_lacks_facts();
}

void outcomes_note_end(Stop stop) {
    if (!jcstress_is_running() || !path_is_real()) return;
    if (jcstress_outcome())
        jcstress_note_reached(jcstress_outcome());
    else if (stop == STOP_EXIT)
        board_note_incomplete("on some path the program ends before the test has an outcome");
}

Standstill outcomes_note_standstill(void) {
    const StressOutcome *stale = jcstress_stale_outcome();
    if (!stale) return STANDSTILL_PLAIN;
    if (path_is_real()) jcstress_note_reached(stale);
    return stale->is_error ? STANDSTILL_FORBIDDEN : STANDSTILL_ACCEPTED;
}
