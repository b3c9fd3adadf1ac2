// Locals that are in scope, though no instruction will read them again.
//
// They are no part of a state, until the program can tell by a weak reference that one holds an object
// (FACT_REFERENCES). Before the origin that is not known yet, so the collector keeps them there too.
#pragma once

#include "runtime/vm.h"

// Call for each method of the application that `check` has decoded.
void scopes_admit(Method *method);

// Calls `visit` on each register of the frame that keeps an object alive.
void frame_each_root(const Thread *thread, const Frame *frame, void (*visit)(Slot *));

// The registers that an instruction may read before they are written, whatever has been learned.
const uint32_t *scopes_read_map(const Method *method, const Instruction *at);

extern uint32_t scopes_facts;
void scopes_switch(void);

// Makes each method's register maps, and so the fingerprint, agree with the facts. Those change only at the origin.
static inline void scopes_follow_facts(void) {
    if (UNLIKELY((vm.facts & FACT_REFERENCES) != scopes_facts)) scopes_switch();
}
