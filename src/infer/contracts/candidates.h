// Guesses at a class's invariants, from the conditions and values in its own code.
#pragma once

#include "infer/walk/walk.h"

typedef VECTOR(const Field *) Fields;
typedef VECTOR(const Method *) Methods;

// The simplest come first. They speak only of `fields` of `this`, and of the elements of those in `arrays`.
void candidates_propose(Class *class, const Fields *fields, const Fields *arrays, const Methods *methods,
                        Exprs *candidates);
