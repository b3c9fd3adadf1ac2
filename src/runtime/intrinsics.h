// Which calls the interpreter does in place; see code/shortcuts.h.
#pragma once

#include "code/shortcuts.h"
#include "runtime/classes/class.h"

typedef struct {
    uint32_t value, coder;
} StringOffsets;

// Known once any call is linked.
extern StringOffsets string_offsets;

// For a call that always runs `method`. SHORTCUT_NONE if it is an ordinary one.
Shortcut intrinsic_for(const Method *method);
