// Infers contracts from the calls that a program's tests make.
#pragma once

#include "base/error.h"
#include "infer/describe/specification.h"
#include "machine/launch.h"
#include "machine/result.h"

#include <jansson.h>

typedef struct {
    Strings include, exclude; // patterns with `*`, for a class or for "Class#method"
    bool refines, writes_json;
    const char *tests_folder; // for JUnit tests of the contracts, or NULL
    const char *old_result;   // the file to compare with, or NULL
    double time_limit;        // seconds, or 0
    uint64_t memory_limit;    // bytes, or 0
} InferOptions;

typedef struct {
    Place place; // its first line; a constructor's method is "<init>"
    char *signature;
    Strings lines;     // the contract for the report
    Specification jml; // and for its source file
} MethodContract;

typedef struct {
    Place place;                        // has no method and no line
    Strings invariants, until_overflow; // for the report
    Strings jml;                        // a comment for each of `invariants`
    VECTOR(MethodContract) methods;
} ClassContract;

typedef struct {
    VECTOR(ClassContract) classes;
    json_t *json;     // the members "methods", "classes", "guard" and perhaps "against"
    json_t *material; // what made-up inputs are made from, if any are wanted
    int exit_code;    // of the tests
} Inference;

// False, with the reason, for bad input. If the tests could not be run to their end, the verdict is incomplete and the
// contracts are for the calls made so far.
bool infer_program(const Launch *launch, const InferOptions *options, Result *result, Inference *inference,
                   Error *error);
// For the options' `tests_folder`. `count` receives the number of tests.
bool inference_write_tests(const Inference *inference, const char *folder, size_t *count, Error *error);
void inference_free(Inference *inference);
