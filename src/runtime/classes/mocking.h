// Policy: Mockito, with Byte Buddy and Objenesis, is trusted as the JDK is.
//
// Making a mock is a quiet section. It fills caches and defines classes, and whichever thread does that first, each
// gets a mock that behaves the same. The code that it adds to a class changes nothing for other objects, so no call
// races with that. The library's class initialisers only set up its own classes, and are quiet too, as are the lookups
// in its constant tables and caches. Stubbing, calling and verifying a mock are ordinary code.
#pragma once

#include "runtime/threads/thread.h"

// It comes from a jar of theirs that is no part of the application, or they have generated it.
bool class_is_of_mocking(const Class *class);

// Whether a call by the program is of a mock, or of the library.
bool call_uses_mock(const Method *callee, Ref receiver);

// Gives such a class's method its sections.
void mocking_bind(Method *method);

// Call when any method starts a section, so that the verdict names the assumption.
void mocking_enter_section(const Method *method);

// Whether the thread is in one of those sections, so that threads need not switch where it loads, links or redefines
// a class.
bool mocking_is_quiet(const Thread *thread);

// The same for the start of a class's initialiser.
bool mocking_initialises_quietly(const Thread *thread, const Class *class);
