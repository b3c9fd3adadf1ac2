// Which class a name means to each loader, and the constraints that make loaders agree (JVMS 5.3.4).
#pragma once

#include "runtime/threads/thread.h"

// What a loader has defined or been recorded for, or NULL. Loads nothing.
Class *loader_find_loaded(LoaderId loader, Symbol name);

// Whether the loader may take `class` for the name; NULL stands for a new class. Otherwise throws LinkageError.
bool loader_may_record(Thread *thread, LoaderId loader, Symbol name, const Class *class);
void loader_record(LoaderId loader, Symbol name, Class *class);

// As access_begin, before the program looks the name up in the loader, or binds it.
bool loader_begin_access(Thread *thread, LoaderId loader, Symbol name, bool binds);

// Makes the loaders of two classes agree, now and later, on each class in a descriptor. Otherwise throws LinkageError.
bool loaders_constrain(Thread *thread, const Class *first, const Class *second, Symbol descriptor);
