// What JML asks of the methods that a specification calls or stands before.
#pragma once

#include "infer/terms/terms.h"

// Whether JML's own specifications mark this method of the JDK's as pure, or a copy of the program's source can.
bool jml_may_call(const Class *from, const Method *method);
// The mark binds the methods that override this one too.
bool jml_overriders_are_pure(const Method *method);
// Its specification must then begin with `also`.
bool jml_is_overriding(const Method *method);
// An invariant must be just as visible as each field in it. Gives the modifier with its space, or NULL if none fits.
const char *jml_invariant_visibility(Expr invariant);
