// Which methods a call can reach, among all classes of the class path and those that the tests have defined.
#pragma once

#include "infer/code/lambdas.h"

// Whether no class overrides the method, loaded or not.
bool is_only_target(const Method *method);

typedef struct {
    const Method *method; // NULL for a lambda's implementation
    const Lambda *lambda; // the receiver, or NULL
    Class *class;         // the receiver's, if it inherits a method of the JDK's that may call back; else NULL
    bool is_of_library;
} Target;

typedef struct {
    VECTOR(Target) list;
    bool is_open; // there may be more, whose code cannot be had
} Targets;

// What a virtual call of the method runs on the program's objects of this type. The JDK's own classes are left out,
// and without `has_libraries` so are those of the libraries, which then need no linking.
const Targets *targets_of(Class *type, const Method *method, bool has_libraries);

// Whether an object of a type of the program's may be of the other type too.
bool may_also_be(Class *type, const Class *other);

// Whether it is a method of Object, Enum or an exception, whose many heirs need not be told apart.
bool is_inherited_alike(const Method *method);
