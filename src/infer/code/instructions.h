// A method's code as it can be read without running the program.
#pragma once

#include "runtime/classes/class.h"

// A private copy of the method's instructions, before linking. NULL if it has none.
const Code *instructions_of(const Method *method);
// What an instruction's constant names, without running the program's code; NULL if that cannot be had.
const Field *field_named_by(const Method *method, const Instruction *at);
const Method *callee_named_by(const Method *method, const Instruction *at);
const Method *method_of_constant(const Class *context, uint16_t index);
// The class of this name ("a/B", or an array's descriptor), or of the type at the start of `type`, as `context` sees
// it.
Class *class_seen_by(const Class *context, Symbol name);
Class *type_seen_by(const Class *context, const char *type);
// The class of what one of the instructions that allocate gives.
Class *class_made_by(const Method *method, const Instruction *at);

// Arguments are numbered from the receiver, which is 0 even where there is none.
unsigned argument_count(Symbol descriptor);
// Of a parameter.
const char *argument_type(Symbol descriptor, unsigned number);
static inline bool call_has_receiver(const Instruction *at) {
    return at->op != OP_INVOKESTATIC && at->op != OP_INVOKEDYNAMIC;
}
Symbol call_descriptor(const Method *method, const Instruction *at);
unsigned argument_register(const Method *method, const Instruction *at, unsigned number);

// The class of the method that links a dynamic call site.
Symbol bootstrap_class_name(const ClassFile *file, uint16_t index);
