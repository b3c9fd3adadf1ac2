// `--tests`: writes JUnit tests that check the contracts, and the library that they need.
#pragma once

#include "base/error.h"

#include <jansson.h>

// Writes nothing if any of the files is there and is not cupper's own. `count` receives the number of tests.
bool junit_tests_write(const char *folder, const json_t *result, const json_t *material, size_t *count, Error *error);
