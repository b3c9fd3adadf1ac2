// Lets a JDWP debugger follow a replay. docs/debugger.md says what it sees.
#pragma once

#include "base/error.h"

// On loopback; port 0 picks a free one. False, with the reason, if the port cannot be had.
bool debugger_listen(int port, bool stops_at_switches, Error *error);

// Call in the process that replays, before the machine runs. If a port is open, it then waits for the debugger before
// `main`. The replay may return in a fork of this process, which passes the fork's exit status on.
void debugger_watch(void);
