// Which threads may yet do something that a step depends on, by the uses that the search has seen.
//
// A search that leaves threads out on the strength of an answer must say so. A later use that could have changed that
// answer is then news, so a round that proves anything has had the right answers; see machine/persistent_sets.c.
#pragma once

#include "runtime/reduction/visibility.h"

typedef VECTOR(uint32_t) ThreadIndexes;

// A contended touch of a step.
typedef struct {
    uint64_t key;
    Ref object;
    unsigned mode;
    Footprint footprint;
} Contact;

// While `is_on`, the gate lists them here; those of the action before which the thread rests too.
typedef struct {
    bool is_on;
    VECTOR(Contact) all;
} Contacts;

extern Contacts contacts;

void rivals_note_contact(const Thread *thread, Ref object, uint32_t cell, unsigned mode, Footprint footprint);

// The thread does something that may depend on any step of any other.
void rivals_note_global(const Thread *thread);

// It reads the clock, which may move it.
void rivals_note_reading(const Thread *thread);

// Forgets the questions so far.
void rivals_begin(void);

// Each appends live threads, perhaps more than once. One stands for those that it has yet to start. False if it may be
// any.
bool rivals_of_contact(const Thread *thread, Contact contact, ThreadIndexes *rivals);
bool rivals_that_are_global(const Thread *thread, ThreadIndexes *rivals);
bool rivals_that_read_clock(const Thread *thread, ThreadIndexes *rivals);
bool rivals_that_write(const Thread *thread, Ref object, uint32_t offset, ThreadIndexes *rivals);

// False if an answer since rivals_begin is out of date already.
bool rivals_rely_on_answers(void);
