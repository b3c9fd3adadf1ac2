// What the debugger must know of each frame's past: when it began, and how it came to where it is.
//
// The machine runs register instructions, and a debugger thinks in bytecodes. Loads and stores mostly have no
// instruction of their own, so each instruction stands for a run of bytecodes that ends with its own. Those are shown
// one by one before it runs; none but the last has an effect that could be seen.
#pragma once

#include "runtime/threads/thread.h"

typedef struct {
    const Method *method;
    const Instruction *at, *previous; // NULL before the first and the second
    uint64_t began, arrived;          // moments: of the call, and of the first try of `at`
    uint64_t tried;                   // and of its latest
    uint32_t position;                // the bytecode that is being shown, or UNSHOWN
    bool is_over;
} Activation;

#define UNSHOWN UINT32_MAX

// Call before each instruction. It is tried again, after a rest for example, unless `arrived` is now.
Activation *activations_advance(const Thread *thread);

// Call when an exception has come to its handler.
void activations_unwind(const Thread *thread);

// Of the frame at a depth, from 1. NULL if none of its instructions has been seen.
const Activation *activation_at(const Thread *thread, uint32_t depth);

// The first bytecode that the instruction stands for. It is past the instruction's own if there is nothing to show.
uint32_t activation_first_bytecode(const Activation *activation);

// The last place, at or before the position, that control can come to other than from the bytecode before it.
uint32_t bytecode_block_start(const Bytecode *code, uint32_t position);

// Whether it enters the monitor of a synchronized method, or leaves it for an exception.
bool instruction_has_no_bytecode(const Method *method, const Instruction *at);

// Whether it is the first of a call that stands for a bytecode.
bool activation_is_entering(const Activation *activation);

// The bytecode position that the debugger sees for the frame.
uint32_t position_to_show(const Thread *thread, uint32_t depth);
