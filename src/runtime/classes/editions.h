// Redefining a class that is in use, as agents do.
//
// The class itself, with its fields, its objects and all that is linked to its methods, stays. The new code is an
// *edition*: a second Class, with its own file and constants, that only frames refer to. Editions are cache. Which one
// is in force is state: each changed method has a `replacement`, which its next call runs, and backtracking takes that
// back. A frame that has begun keeps its code.
#pragma once

#include "runtime/vm.h"

bool class_is_modifiable(const Class *class);

// Checks and verifies the bytes as an edition of the class. NULL if it did not complete.
Class *edition_prepare(Thread *thread, Class *class, const uint8_t *bytes, size_t size);

// Whether the bytes would change more than the code of methods.
bool edition_changes_shape(const Class *class, const uint8_t *bytes, size_t size);

// The scheduling point before editions come into force, or the transformers change. False if the transition ended.
bool editions_begin(Thread *thread);
void edition_install(Thread *thread, Class *edition);

// Under FACT_REDEFINITION a call of the application's code reads which edition is in force, so that the search learns
// whether it races with a redefinition. Such a method has no `entry`.
bool calls_are_watched(const Class *class);
bool edition_begin_call(Thread *thread, const Method *method);

extern uint32_t editions_facts;
void editions_switch(void);

static inline void editions_follow_facts(void) {
    if (UNLIKELY((vm.facts & FACT_REDEFINITION) != editions_facts)) editions_switch();
}
