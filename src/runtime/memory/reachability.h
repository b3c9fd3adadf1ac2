// What keeps an object alive in a search, and which references a collection would clear. Nothing here moves or frees
// an object: older states still need it.
#pragma once

#include "runtime/memory/object.h"

// In the header's flags of a Reference or ReferenceQueue that the program made.
enum { OBJECT_OF_PROGRAM = 1 << 15 };

static inline bool object_is_of_program(Ref object) { return header_of(object)->flags & OBJECT_OF_PROGRAM; }

// From the firmest to the loosest.
typedef enum {
    HELD_NEARBY,    // strongly, from this thread or a static field
    HELD_ELSEWHERE, // strongly, from another thread
    HELD_BY_JDK,    // through a soft or weak reference of the JDK's, or for a finalizer
    HELD_WEAKLY,    // only through references of the program's
    HELD_NOT,
} Hold;

// If it is HELD_NEARBY, `see` is told of each cell on one way there. Without `see`, either strong hold may be given.
Hold object_hold(const Thread *thread, Ref object, void (*see)(Ref holder, uint32_t offset));

// Whether a register of the thread has the object itself.
bool thread_holds(const Thread *thread, Ref object);

typedef VECTOR(Ref) Refs;

// Each of these lists references that must be cleared together. The list lasts until the next call.

// By System.gc: all weak and the program's phantom ones whose referents are neither strongly nor softly reachable.
const Refs *references_due(const Thread *thread);

// Unforced: the program's whose referents are HELD_WEAKLY. With a `victim`, only those that lead to it.
const Refs *references_loose(const Thread *thread, Ref victim);

// Whether the object is sure to outlive the collection that was listed last. Any address may be asked about.
bool object_survives(Ref object);
