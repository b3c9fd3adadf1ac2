// Entries that put methods of java.util.concurrent in atomic sections (runtime/access.h).
#pragma once

#include "runtime/native.h"

#define CONCURRENT "java/util/concurrent/"

// Ends the step, and lets the method's own code run.
NativeStatus begin_step(Call *call);

// One step, or part of the step that calls it.
#define ATOMIC(class_name, signature) \
    { CONCURRENT class_name, signature, .section = SECTION_ATOMIC }

// Begins a step, even within another section.
#define STEP(class_name, signature) \
    { CONCURRENT class_name, signature, begin_step, .section = SECTION_ATOMIC }

// Ordinary code between two steps.
#define OUTSIDE(class_name, signature) \
    { CONCURRENT class_name, signature, begin_step, .section = SECTION_OUTSIDE }
