// Carries findings from a supervised process to the one that reports them. A finding is handed over as soon as
// anything is known of it, and again when more is, so that killing the process loses only the details.
#pragma once

#include "machine/machine.h"

// Before the fork. Until then, what is handed over is dropped.
void handover_open(void);

// Each replaces what was handed over under that key.
void handover_part(uint64_t key, const Finding *finding);
void handover_whole(uint64_t key, const Finding *finding);
void handover_withdraw(uint64_t key);

// Hands over, as a part, what the machine's state tells of the error that it has stopped in.
void handover_state(uint64_t key, Stop stop);

typedef enum { HANDED_NOTHING, HANDED_PART, HANDED_WHOLE, HANDED_WITHDRAWN } Handed;

// Fills in the finding if there is a part or the whole. A part gets `cause` as the reason why it is no more.
Handed handover_take(uint64_t key, const char *cause, Finding *finding);

// Adds the findings under the keys 0, 1, 2 and so on.
void handover_take_all(const char *cause, Result *result);
