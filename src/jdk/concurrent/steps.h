// Entries that put methods of java.util.concurrent in fused sections (runtime/reduction/visibility.h).
#pragma once

#include "runtime/native.h"

#define CONCURRENT "java/util/concurrent/"

// One step, or part of the step that calls it. The _IN forms name the releases that have the method.
#define FUSED(class_name, signature) FUSED_IN(0, class_name, signature)
#define FUSED_IN(set, class_name, signature) \
    { CONCURRENT class_name, signature, .section = SECTION_FUSED, .releases = (set) }

// Begins a step, even within another section.
#define STEP(class_name, signature) STEP_IN(0, class_name, signature)
#define STEP_IN(set, class_name, signature) \
    { CONCURRENT class_name, signature, .section = SECTION_FUSED, .ends_fused_step = true, .releases = (set) }

// Ordinary code between two steps. It overrides an earlier entry for all methods of the class.
#define OUTSIDE(class_name, signature) \
    { CONCURRENT class_name, signature, .section = SECTION_OUTSIDE, .ends_fused_step = true }
