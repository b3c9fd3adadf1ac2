// Every instruction of the program that names a member of one of its classes, in loaded classes and in others.
#pragma once

#include "infer/code/definitions.h"

typedef struct {
    const Flow *flow;
    const Instruction *at;
} Use;

typedef struct {
    VECTOR(Use) list;
    bool is_open; // there may be more: by name (reflection.h), by a handle, or in code that cannot be read
} Uses;

const Uses *field_stores(const Field *field);
const Uses *field_loads(const Field *field);
// Of a private method or constructor.
const Uses *method_calls(const Method *method);
