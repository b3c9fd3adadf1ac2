// Tells the code of test frameworks from the program's.
#pragma once

#include "base/files.h"
#include "runtime/vm.h"

static inline bool class_is_of_testng(const Class *class) {
    return vm.revision >= REVISION_PLATFORM && text_starts_with(class->name, "org/testng/");
}

static inline bool class_is_of_test_framework(const Class *class) {
    return text_starts_with(class->name, "org/junit/") || class_is_of_testng(class);
}
