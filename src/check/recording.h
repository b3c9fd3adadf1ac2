// Writes the replay file of an error. docs/replay.md has the format.
//
// A step says where its thread stopped, so a replay needs nothing that the search learned about locations.
#pragma once

#include "check/common/errors.h"

// The numbers of a step, and the values of FIELD_KIND.
enum { FIELD_THREAD, FIELD_KIND, FIELD_CHOICE, FIELD_SITE, FIELD_COUNT };
enum { STEP_PLAIN, STEP_TIMEOUT, STEP_SPURIOUS, STEP_PASSAGE, STEP_STALLING_PASSAGE };

// A passage has other numbers in these places.
enum { FIELD_RENEWED = FIELD_CHOICE, FIELD_MICROSECONDS = FIELD_SITE };

// Runs the path again, within its round. Saves the replay, and appends it to the spool too, as one line of JSON.
void recording_write(const FoundError *found, int spool);
