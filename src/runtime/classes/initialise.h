// Class initialisation, as JLS 12.4.2 has it.
#pragma once

#include "runtime/threads/thread.h"

static inline bool class_is_ready(const Class *class) { return *cell_at(class->statics + STATICS_READY); }

// True once this thread may use the class. Otherwise it did not complete.
bool class_initialise(Thread *thread, Class *class);

// The steps of the protocol that Linker.initialise, in the guest, calls back for.
Class *class_initialisation_prerequisite(const Class *class, unsigned index);
void class_finish_initialisation(Class *class, bool succeeded);

// The thread that is initialising the class of these statics, or NULL.
Thread *class_initialiser(Ref statics);
