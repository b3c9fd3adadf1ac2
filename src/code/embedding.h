// Finds a method's old code within its new code. An agent that adds to a method mostly keeps the body in one piece,
// with other numbers for its locals and constants, and with a jump to the added code in place of each return.
#pragma once

#include "classfile/class_file.h"

enum { MOST_ARGUMENT_SLOTS = 256, BODY_RETURNS = -1 };

typedef struct {
    const ClassFile *file;
    const Bytecode *code;
} Body;

typedef struct {
    uint32_t start, end;
    int32_t exit;                            // where its returns now jump, or BODY_RETURNS
    uint16_t arguments[MOST_ARGUMENT_SLOTS]; // the local in which it now expects each slot of its arguments
} Embedding;

bool embedding_find(Body old, Body new, Embedding *embedding);

// Whether the two do just the same, and have the same line numbers.
bool bodies_are_same(Body old, Body new);

// The code of `method`, with a call in place of the old body; or NULL if it is too long for that. `callee` is the index
// of a constant for a method like `method`.
const Bytecode *embedding_replace_by_call(const Member *method, const Embedding *embedding, uint16_t callee);
