// Ordinary bytecode in place of the JDK's own invokedynamic bootstraps, so that linking changes no guest state.
#pragma once

#include "base/vector.h"
#include "classfile/class_file.h"

// The generated class has a static method of this name, with the call site's descriptor.
#define BOOTSTRAP_ENTRY "link$"

typedef enum {
    BOOTSTRAP_UNKNOWN,  // not one of ours, or malformed: the JDK must link it
    BOOTSTRAP_CALL,     // the site is a call of the entry method
    BOOTSTRAP_INSTANCE, // the site always gives the same instance of the class, which has no fields
} BootstrapKind;

// Appends to `class_bytes` a class called `name` for the INVOKE_DYNAMIC constant `index` of `host`: a lambda, a string
// concatenation, a record method or a switch. It has no static initialiser, and must run without access checks.
BootstrapKind bootstrap_generate(const ClassFile *host, uint16_t index, Symbol name, Bytes *class_bytes);

// NULL if the bootstrap has no such argument, or one of another kind.
const Constant *bootstrap_argument(const ClassFile *host, const Bootstrap *bootstrap, uint32_t index, ConstantTag tag);
