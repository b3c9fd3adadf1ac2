// An input as a few strings of bytes, which is how mutation sees it.
//
// Each stream is a part, and so is each text, in Latin-1. One more part holds all other variables, the highest byte
// first. Parts and variables are added as runs meet them; a specimen that lacks one has it empty, or 0.
#pragma once

#include "explore/inputs.h"

typedef VECTOR(Bytes) Specimen;

typedef struct {
    size_t least, most;
} PartLimits;

// Adds the variables that are new in an input that has been run.
void specimen_learn_variables(const Assignment *input);

size_t specimen_part_count(void);
PartLimits specimen_limits(size_t part);

// Gives it every part, each within its limits.
void specimen_fit(Specimen *specimen);

// Loses the schedule, and the high bytes of characters.
void specimen_from_input(const Assignment *input, Specimen *specimen);

// Leaves alone the values that do not matter, such as bytes past a stream's end.
void specimen_to_input(const Specimen *specimen, Assignment *input);

void specimen_copy(Specimen *into, const Specimen *from);
size_t specimen_size(const Specimen *specimen);
void specimen_free(Specimen *specimen);

// Puts `count` bytes, which lie elsewhere, in place of the `removed` at `at`.
void part_replace(Bytes *part, size_t at, size_t removed, const void *bytes, size_t count);
