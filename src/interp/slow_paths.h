// Instructions that are too rare to be worth a copy in each interpreter. Each completes the top frame's instruction,
// or leaves it to run again.
#pragma once

#include "runtime/threads/thread.h"

void interpret_multi_array(Thread *thread);
void interpret_empty_constant(Thread *thread);

// Points a virtual call at the method of its receiver's class. False if it threw instead.
bool interpret_new_receiver(Thread *thread);

// What it found lately, for the sites that see several classes.
typedef struct {
    Handle site, class, method;
} Selection;

enum { RECENT_SELECTIONS = 1 << 12 };
extern Selection recent_selections[RECENT_SELECTIONS];

static inline Selection *recent_selection(const Instruction *site, Handle class) {
    return &recent_selections[(handle_of(site) / sizeof *site + class / 8) % RECENT_SELECTIONS];
}
