// Notes who has touched each shared cell of a trace, to tell which calls communicate and which were cut into.
// Time is counted in stints: a stint lasts until another thread runs.
#pragma once

#include "runtime/threads/action.h"

// Those of the program and of a library that are under way, by number; or 0.
typedef struct {
    uint32_t own, library;
} Callers;

// A cell's name, which survives collections, and whether it is written.
typedef uint64_t Contact;

void conflicts_forget_visits(void);
void conflicts_forget_calls(void);

// Gives the present stint.
uint32_t conflicts_begin_step(const Thread *thread);

Contact contact_of(Touch touch, uint32_t offset);

// Whether another thread has made a conflicting contact after that stint.
bool conflicts_since(Contact contact, uint32_t stint);

void conflicts_note(Contact contact, Callers callers);

// Whether the call has made a contact that conflicts with another thread's, earlier or later.
bool call_communicates(uint32_t call);
