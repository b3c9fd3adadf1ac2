// Tells whether an initialiser of the application is self-contained: it uses nothing but its own class's statics, the
// objects that it makes and the JDK's constants, and it takes no lock, throws nothing and runs no other initialiser.
//
// Such a one computes the same whenever and by whichever thread it is run. Nobody can read its results without first
// waiting for it, and it waits for nobody. So running it early changes no outcome.
//
// The older objects that it can get hold of are literals, mirrors, lambdas without fields, and what the final statics
// of the JDK's value classes hold (TRAIT_HOLDS_CONSTANTS). It may not look into a mirror. The rest never change, so
// every array that it reaches is either its own or a constant that only the JDK's code sees.
//
// In its own place it might have overflowed the stack. So it may use only a few frames, which is far less than the
// stacks of real JVMs differ by, and a program that overflows its stack gets no hoisting.
#pragma once

#include "runtime/threads/thread.h"

// Runs `initialise`, and stops it before any instruction that breaks the rule. False then, or if that fails; the caller
// undoes what was done.
bool initialise_if_self_contained(const Thread *thread, Class *class, bool (*initialise)(Class *class));
