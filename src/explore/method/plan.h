// What the driver of --method will build, as it works that out before the search (guest/api/cupper/method).
#pragma once

#include "base/error.h"
#include "classfile/class_file.h"

// Who reads a piece of source, which decides what it may name.
typedef enum {
    DIALECT_REPORT,
    DIALECT_UNNAMED_PACKAGE,
    DIALECT_OWN_PACKAGE, // that of the method's class
    DIALECT_COUNT,
} Dialect;

typedef struct {
    char *input_space;
    // The draws when every choice is the first: descriptor letters, 'L' for a string, and [...] for a length and then
    // that many of what is inside.
    char *layout;
    Strings forms; // see explore/method/script.h; each once for every dialect
    unsigned parameter_count;
    bool has_receiver;
} MethodPlan;

extern MethodPlan method_plan;

// With the machine open, and before its origin. False if an argument cannot be built.
bool method_plan_call(const ClassFile *file, const Member *method, Error *error);
