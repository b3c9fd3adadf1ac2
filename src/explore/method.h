// Finds the method that --method names, and makes the launch that calls it.
#pragma once

#include "explore/findings.h"

// Makes the launch one of the driver, for a method of its main class.
void method_use_driver(Launch *launch);

// With the machine open: finds the method, and gives it to the driver.
bool method_select(const char *specification, Error *error);

// After that: makes the input that gives the method a seed's bytes as its parameters.
void method_decode_seed(const Bytes *content, Assignment *input);
