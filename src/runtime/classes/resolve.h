// Resolves constant-pool entries (JVMS 5.4.3), and prepares methods to run.
#pragma once

#include "runtime/threads/thread.h"

Class *resolve_class(Thread *thread, Class *context, uint16_t index);
Field *resolve_field(Thread *thread, Class *context, uint16_t index);
Method *resolve_method(Thread *thread, Class *context, uint16_t index);

bool throw_missing_field(Thread *thread, const Class *class, Symbol name, Symbol descriptor);

// Whether it is declared signature polymorphic (JVMS 2.9.3).
bool method_is_polymorphic(const Method *method);

// The copy of such a method for calls from `context` with this descriptor, or NULL if the class has none of that name.
Method *resolve_polymorphic(const Class *class, Class *context, Symbol name, Symbol descriptor);

// The one copy with this `id` of a native that takes any arguments.
Method *method_for_site(const Method *declared, Class *caller, Symbol descriptor, uint64_t id);

// class_select_method, with the errors that a call throws.
Method *resolve_virtual(Thread *thread, Class *receiver, Method *resolved);

// A malformed class on the class path is bad input; one that the program defines is the program's error.
bool reject_class(Thread *thread, bool is_dynamic, const char *error_class, const char *reason);

// The host of the class's nest, itself if the claim does not hold.
Class *resolve_nest_host(Thread *thread, Class *class);

static inline bool linking_is_undone(const Class *class) { return class->is_dynamic || class->uses_dynamic; }

// Call before changing what has been linked in a class, so that backtracking can unlink a dynamic one.
static inline void log_linking(const Class *class, void *memory, size_t size) {
    if (linking_is_undone(class)) undo_log_host(memory, size);
}
