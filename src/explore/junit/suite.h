// --tests: a small JUnit 5 suite for the inputs that do not crash.
#pragma once

#include "base/error.h"
#include "base/vector.h"

// Call before the search, with the machine open. False if the suite could not be saved in the folder.
bool suite_open(const char *folder, Error *error);

// Call after the verdict, in the process that opened the machine and did not search. Chooses among the inputs in
// `files`, and says on standard error what it wrote.
bool suite_write(const Strings *files, Error *error);
