// One schedule, with no search: threads take turns, as `run` needs.
#pragma once

#include "interp/interpreter.h"

// Runs until the program ends or the machine stops. STOP_SWITCH means a deadlock, and STOP_BUDGET that the time was
// up; `seconds` is 0 for no limit.
Stop turns_run(Interpreter *interpret, double seconds);
