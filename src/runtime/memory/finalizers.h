// Under `check`, the program's objects that have a `finalize` method. Only System.gc finalizes them.
//
// They are kept in a list in the guest's state, which would tell states apart by their garbage. So from the origin on
// it is filled only under FACT_REFERENCES.
#pragma once

#include "runtime/memory/object.h"

// A node of the list is an Object[], and the box that heads it passes for one.
enum { FINALIZER_NEXT, FINALIZER_OBJECT, FINALIZER_LENGTH };

bool class_needs_finalizing(Class *class);

// Call for each new object of such a class.
void finalizers_register(Ref object);

// The head of the list, or 0 if this path has made no such object.
Ref finalizers_box(void);

// Takes the node after `before` out of the list.
void finalizers_remove(Ref before);
