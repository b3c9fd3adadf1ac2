// Finds the method that --method names, and makes the launch that calls it.
#pragma once

#include "explore/findings.h"

// Makes the launch one of the driver, for a method of its main class.
void method_use_driver(Launch *launch);

// With the machine open: finds the method, and has the driver plan its arguments.
bool method_select(const char *specification, Error *error);

// After that: makes the input that gives the method a seed's bytes as its parameters.
void method_decode_seed(const Bytes *content, Assignment *input);

// Which arguments are built. The caller frees it.
char *method_input_space(void);

// A search in which constructors rejected every input has proved nothing of the method.
void method_check_verdict(Result *result);
