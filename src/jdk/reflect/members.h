// The guest's Field, Method and Constructor objects, and the members that they stand for.
#pragma once

#include "runtime/native.h"

// Each is 0 if it did not complete, since it must load the classes that the member names.
Ref reflect_field(Thread *thread, const Field *field);
Ref reflect_method(Thread *thread, const Method *method);
Ref reflect_parameter_types(Thread *thread, const Class *context, Symbol descriptor);

Field *field_of_reflected(Ref field);
Method *method_of_reflected(Ref method_or_constructor);

bool class_is_record(const Class *class);

// Whether not even reflection may write it.
bool field_is_trusted_final(const Field *field);

// The attribute's content as a byte[], or null.
Ref attribute_bytes(Attributes attributes, Symbol name);

// The Signature attribute as a String, or null.
Ref generic_signature(const Class *class, Attributes attributes);

static inline Class *argument_class(const Call *call, unsigned slot) {
    return class_of_mirror(argument_reference(call, slot));
}

// For a value that is NULL or 0 only when it did not complete.
static inline NativeStatus return_made(Call *call, Ref object) {
    return object ? return_reference(call, object) : NATIVE_PENDING;
}
static inline NativeStatus return_loaded(Call *call, Class *class) {
    return return_made(call, class ? class_mirror(class) : 0);
}
