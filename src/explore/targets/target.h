// A fuzz target or a parameterized test, as the calls that the guest's driver makes (guest/fuzz).
#pragma once

#include <jansson.h>
#include <stdbool.h>

// The first and the last are for all inputs, and the others for each.
typedef enum { CALLS_SET_UP, CALLS_BEFORE, CALLS_TARGET, CALLS_AFTER, CALLS_TEAR_DOWN, CALLS_COUNT } TargetCalls;

typedef struct {
    const char *name;               // "Class#method"
    const char *calls[CALLS_COUNT]; // lists of steps, as cupper/fuzz/Step.java writes them
} Target;

json_t *target_to_json(const Target *target);

// NULL gives a target without a name. False if the value is damaged.
bool target_from_json(const json_t *json, Target *target);
