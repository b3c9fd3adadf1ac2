// A copy of the machine from before the tests ran. Each job runs in a process of its own that is forked from it.
//
// Nothing that a job does reaches outside: files are in the overlay, the network is the machine's own, and output is
// discarded.
#pragma once

#include "base/error.h"

#include <jansson.h>

typedef void Job(const json_t *request);

// Call once the machine is open, and before it runs.
bool standby_open(Error *error);
void standby_close(void);

// Gives the array of the job's replies, even if it crashed or was ended after `seconds`; it is then not finished.
json_t *standby_run(Job *job, const json_t *request, double seconds, bool *is_finished);

// For a job. The first consumes the reply, and the second counts the job's time anew.
void standby_reply(json_t *reply);
void standby_allow(double seconds);
