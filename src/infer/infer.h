// Infers contracts from the calls that a program's tests make.
#pragma once

#include "base/error.h"
#include "infer/describe/specification.h"
#include "machine/launch.h"
#include "machine/result.h"

#include <jansson.h>

typedef struct {
    Strings include, exclude; // patterns with `*`, for a class or for "Class#method"
    bool refines;
    double time_limit;     // seconds, or 0
    uint64_t memory_limit; // bytes, or 0
} InferOptions;

typedef struct {
    Place place; // its first line; a constructor's method is "<init>"
    char *signature;
    Strings lines;     // the contract for the report
    Specification jml; // and for its source file
} MethodContract;

typedef struct {
    Place place;                        // has no method and no line
    Strings invariants, until_overflow; // in JML
    VECTOR(MethodContract) methods;
} ClassContract;

typedef struct {
    VECTOR(ClassContract) classes;
    json_t *json;  // the members "methods" and "classes"
    int exit_code; // of the tests
} Inference;

// False, with the reason, for bad input. If the tests could not be run to their end, the verdict is incomplete and the
// contracts are for the calls made so far.
bool infer_program(const Launch *launch, const InferOptions *options, Result *result, Inference *inference,
                   Error *error);
void inference_free(Inference *inference);
