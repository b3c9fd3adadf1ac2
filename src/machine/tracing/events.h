// The events of the step that is being traced.
#pragma once

#include "machine/result.h"

void events_begin(Step *traced);
void events_end(void);

// The step owns the event's texts. The pointer holds until the next event is added.
Event *events_add(Event event);

// Counts the dropped ones too, so that it names the next event for as long as the step lasts.
size_t events_count(void);

// NULL if the step was too long to keep it.
Event *events_at(size_t position);

void events_withdraw_last(void);
