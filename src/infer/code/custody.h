// How far a class keeps its objects' state to itself: what an invariant rests on, beyond the paths of its methods.
#pragma once

#include "runtime/classes/class.h"

// Whether only the code of the field's own class gives it values.
bool is_field_guarded(const Field *field);
// Whether each object has an array of its own there, which no other class's code gets to keep.
bool is_array_guarded(const Field *field);

// Whether anything but the class's own code may call the method. Of a constructor: whether anything may.
bool is_way_in(const Method *method);

// Whether the object may be seen after the constructor has thrown.
bool may_outlive_failure(const Method *constructor);
// Whether it calls a method on its object, or hands the object on.
bool uses_receiver_early(const Method *constructor);

// Some of the instance fields of one class, and the elements of the arrays in them. Late fields share their bits.
typedef uint64_t State;
#define ALL_ELEMENTS (UINT64_C(0x7FFFFFFF) << 31)
#define ALL_STATE (ALL_ELEMENTS | UINT64_C(0x7FFFFFFF))

State state_of_field(const Field *field);
State state_of_elements(const Field *field);

// In any object, by the method and those of its class that it calls; but not by the constructor of a new object.
State state_written_by(const Method *method);
// Whether it writes any other than by calling ways in.
bool writes_state_itself(const Method *method);

// A call during which other code may look at an object, between two writes. An invariant that speaks of some state in
// both sets may not hold then.
typedef struct {
    State before, after;
} Exposure;

typedef VECTOR(Exposure) Exposures;

void find_exposures(const Method *method, Exposures *exposures);
