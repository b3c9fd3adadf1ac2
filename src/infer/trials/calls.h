// What can be told of a call at its entry, at little cost.
#pragma once

#include "runtime/threads/thread.h"

// The same in each run of the same tests: it counts the method's calls from the same few callers. Call it once for each
// call of a method, or for none.
uint64_t call_name(const Thread *thread, uint32_t depth);

// Hashes of the frame's arguments. The first has only signs and classes, and those of the receiver's fields too.
uint64_t call_shape(const Frame *frame);
uint64_t call_values(const Frame *frame);

// An Object[] of the receiver or null, and the arguments in boxes.
Ref call_operands(const Frame *frame);

// Whether no code is under way that may be in the middle of changing the top frame's receiver.
bool call_finds_receiver_settled(const Thread *thread);
