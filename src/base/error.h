// The one-line explanation that a function hands back when its input is bad.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[1024];
} Error;

// Always false, so that a failing function can `return error_set(...)`.
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
