// Where the object in a field comes from.
#pragma once

#include "runtime/classes/class.h"

// The class of the field's object, if each store into the field puts there a new object of this class, which no other
// field gets by the same `new`. Two such fields never hold the same object. NULL for all other fields.
// Whether the field can be null is left open. An object and its clone do share what their one field holds.
Class *field_origin(const Field *field);

// Whether a store puts there what a call has made of another object, as `map.keySet()` does.
bool field_may_hold_view(const Field *field);
