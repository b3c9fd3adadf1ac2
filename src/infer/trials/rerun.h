// Runs the tests a second time, and has some of their calls judged where they happen.
#pragma once

#include <jansson.h>

// A job. The request has:
//   methods    each with `id` and `firsts`, the names of the calls that must be seen. One that is to be judged has
//              `contract` and `class`, an index in `classes`. One whose arguments are wanted has `key`.
//   classes    as in the result
//   packages   for guest_open
//   enough     the seconds after which it may end, once it has seen those calls
// Each reply has the index of a `method`, and one of `verdicts` (with `is_first`), `obstacle` and `arguments`.
void rerun_tests(const json_t *request);
