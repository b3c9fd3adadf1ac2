// `--against`: finds where the program no longer does what an earlier result says.
#pragma once

#include "base/error.h"
#include "infer/trials/subject.h"

// NULL, with the reason, unless the file is a result of `infer`.
json_t *against_read(const char *path, Error *error);

typedef struct {
    const json_t *old;
    const bool *is_chosen; // for each of the old methods
    const json_t *material;
    const Strings *properties; // "key=value"
    double deadline;           // in monotonic seconds, or 0
} Against;

// The member "against" of the result.
json_t *against_compare(const Against *against, const Subjects *subjects);
