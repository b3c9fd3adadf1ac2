// Writes the replay file of an error. docs/check.md has the format.
//
// A step says where its thread stopped, so a replay needs nothing that the search learned about locations.
#pragma once

#include "check/common/errors.h"

#define REPLAY_KIND "cupper check replay"

enum { REPLAY_FORMAT = 1 };

// The second number of a step.
enum { STEP_PLAIN, STEP_TIMEOUT, STEP_SPURIOUS };

// Runs the path again, within its round. Saves the replay, and writes it to the file too, as one line of JSON.
void recording_write(const FoundError *found, int file);
