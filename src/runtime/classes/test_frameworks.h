// Tells the code of test frameworks from the program's.
#pragma once

#include "base/files.h"
#include "runtime/vm.h"

static inline bool class_is_of_testng(const Class *class) {
    return vm.revision >= REVISION_PLATFORM && text_starts_with(class->name, "org/testng/");
}

// Whether the class only keeps TestNG's books: which tests have run, and with what result. In whichever order threads
// do that, the tests run the same, so it is a quiet section. Its assertions and its pools of threads are not.
bool class_keeps_testng_books(const Class *class);

// Whether it is a class of JUnit's or TestNG's tests, by its own annotations or its superclass.
bool class_declares_tests(const Class *class);

static inline bool class_is_of_test_framework(const Class *class) {
    return text_starts_with(class->name, "org/junit/") || class_is_of_testng(class);
}
