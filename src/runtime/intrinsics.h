// Which calls the interpreter does in place; see code/superinstructions.h.
#pragma once

#include "code/superinstructions.h"
#include "runtime/classes/class.h"

typedef struct {
    uint32_t value, coder;
} StringOffsets;

// Known once any call is linked.
extern StringOffsets string_offsets;

// For a call that always runs `method`. SUPERINSTRUCTION_NONE if it is an ordinary one.
Superinstruction intrinsic_for(const Method *method);
