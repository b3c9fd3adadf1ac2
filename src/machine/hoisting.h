// Runs class initialisers once, at the origin, instead of on every path that first uses them.
//
// One of the JDK computes the same whenever it runs, unless it starts threads, initialises application classes or reads
// settings that the program changes later. Those run in place. So does one of the application, unless it is
// self-contained (self_contained.h).
#pragma once

#include "base/packed.h"

// From now on, JDK classes that the search initialises become candidates, in any worker.
void hoisting_open(void);

// Between two rounds: so do the application's classes that this process has initialised.
void hoisting_admit_application(void);

bool hoisting_has_news(void);

// Whether a class of the application is hoisted, so that its users learn nothing of the thread that came first.
bool hoisting_skips_edges(void);

// With the machine at the origin, initialises the candidates that allow it. True if that changed the list.
bool hoisting_apply(void);

// The classes that `hoisting_apply` initialised, in order.
const Strings *hoisted_classes(void);

// For a replay. False if it does not allow it, and then nothing has changed.
bool hoist_class(const char *name);

// For processes that do not share the candidates. Both of the readers are false if it is damaged.
void hoisting_pack(Bytes *bytes);
bool hoisting_merge(Packed *packed);

// Replaces them, so that `hoisting_apply` does here just what it would do there.
bool hoisting_adopt(Packed *packed);
