// Counts the outcomes of a jcstress test. One is as real as an error on the same path would be, so it counts under the
// same conditions and in any round. The steps of a trial are never judged, and so never come here.
#pragma once

#include "machine/machine.h"

// Whether the program is such a test.
bool outcomes_are_counted(void);

// Call where a step has ended the program, with STOP_EXIT or STOP_PROPERTY.
void outcomes_note_end(Stop stop);

typedef enum { STANDSTILL_PLAIN, STANDSTILL_ACCEPTED, STANDSTILL_FORBIDDEN } Standstill;

// Call at a deadlock or hang. Unless it is plain, it is the outcome STALE, and the test says whether that is an error.
Standstill outcomes_note_standstill(void);
