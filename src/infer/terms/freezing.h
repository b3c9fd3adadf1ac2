// Made terms for the objects that a path allocated, so that calls which are given them can stand by name.
#pragma once

#include "infer/terms/effects.h"

// The term with each fresh object replaced by a made term for one like it. 0 if one of them has none.
Expr term_frozen(Effects *effects, Expr term);

// The term's fresh objects may now be known by other names, and must stay as they are.
void effects_freeze(Effects *effects, Expr term);

// Before a change to the object: no construction that holds it is right any more. False if it must not change.
bool effects_thaw(Effects *effects, Expr object);
