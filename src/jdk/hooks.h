// The search's side of what Verify keeps: counters, settings and each path's output.
#pragma once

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

// What the program prints, shown or not.
void hooks_note_output(const uint8_t *bytes, size_t size);
