// The search's side of what Verify keeps: counters, settings and each path's output.
#pragma once

#include "base/vector.h"

#include <stddef.h>
#include <stdint.h>

// Before the search is forked, and then in the process that searches.
void hooks_open(void);
void hooks_begin_search(void);

// Takes counters and settings back to what they were when the first round began.
void hooks_begin_round(void);

// Makes the present counters the ones that hooks_each_counter visits, in any process.
void hooks_publish_counters(void);
void hooks_each_counter(void (*visit)(const char *name, int32_t value, void *context), void *context);

// The values that a path read from counters, in order. Those of the present path can be kept under an error's
// signature, and dictated, or not with NULL, to a path that is run again from the origin.
typedef VECTOR(int32_t) Readings;
void hooks_keep_readings(uint64_t error);
const Readings *hooks_kept_readings(uint64_t error); // or NULL
void hooks_dictate_readings(const Readings *values);

// What the program prints, shown or not.
void hooks_note_output(const uint8_t *bytes, size_t size);

// What the path has printed, if the program may ask for that. Only its length is in the undo log.
Bytes *hooks_path_output(void);
