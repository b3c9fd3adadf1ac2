// Lambdas and method references, as their call sites describe them.
#pragma once

#include "runtime/classes/class.h"

typedef struct {
    Class *host, *interface;
    VECTOR(Class *) markers; // its other interfaces
    Symbol name, descriptor; // of the interface's method
    Symbol captures;         // the call site's descriptor
    const Constant *handle;  // of the implementation
} Lambda;

// NULL if the constant is no lambda's call site, or an interface is missing.
const Lambda *lambda_at(Class *host, uint16_t index);

bool lambda_is_a(const Lambda *lambda, const Class *type);

// The default method, or Object's, that a call runs on the lambda. NULL if it runs the implementation.
const Method *lambda_select_method(const Lambda *lambda, const Method *method);
