// Finds out what a class has to offer as a fuzz target, before the search's machine is opened.
#pragma once

#include "explore/explore.h"

typedef struct {
    const char *obstacle; // why the target cannot be explored, though the request is sound; or NULL
    Strings seed_files;
    VECTOR(Bytes) seeds; // inputs, or for a target with other parameters what target_decode_arguments takes
    uint32_t least_size; // that such arguments need
    bool is_constrained; // annotations rule out some arguments
} Survey;

// Completes the options for their `wanted_target`. False, with the reason, if the class has no such target.
bool survey_target(const Launch *launch, ExploreOptions *options, Survey *survey, Error *error);

void survey_free_seeds(Survey *survey);
