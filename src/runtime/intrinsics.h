// Which calls the interpreter does in place; see code/superinstructions.h.
#pragma once

#include "code/superinstructions.h"
#include "runtime/classes/class.h"

typedef struct {
    uint32_t value, coder;
} StringOffsets;

// Known once any call is linked.
extern StringOffsets string_offsets;

// SUPERINSTRUCTION_NONE for an ordinary method.
Superinstruction intrinsic_of(const Method *method);

// For a call that always runs `method`.
static inline Superinstruction intrinsic_for(const Method *method) {
    return method->was_replaced ? SUPERINSTRUCTION_NONE : intrinsic_of(method);
}
