// The debugger's names for classes, their members and places in code. They are the same in every process.
#pragma once

#include "debug/wire.h"
#include "runtime/classes/class.h"

void type_ids_open(void);

// An edition (runtime/classes/editions.h) and its methods go by the names of the originals.
uint64_t class_id(const Class *class);
uint64_t method_id(const Method *method);
uint64_t field_id(const Field *field);

// NULL if there is none. Only an inspector may ask.
Class *class_with_id(uint64_t id);

// Call before the classes that are loaded now can be lost, by going back in time or by the end of an inspection.
// class_with_id loads them again, unless that needs a loader of the program's.
void type_ids_remember_classes(void);

// Not the classes of lambdas and the like: a debugger learns of those only from their objects.
static inline bool class_is_listed(const Class *class) { return !class_is_primitive(class) && !class->is_hidden; }

Class *take_class(Query *query);
Field *take_field(Query *query);

// A class's id, and then the method's.
Method *take_method(Query *query);
Method *take_method_id(Query *query);

// Its kind and its id.
void give_class(Bytes *out, const Class *class);
void give_signature(Bytes *out, const Class *class);
void give_status(Bytes *out, const Class *class);

// From the attributes of the class or of a member of it; empty if there is none.
void give_generic_signature(Bytes *out, const Class *class, Attributes attributes);

typedef struct {
    const Method *method; // or NULL, for nowhere
    int32_t position;     // in the bytecode; -1 in a native method
} Location;

// Code that an agent has changed is shown as the start of the same line in the class file.
Location location_in(const Method *method, uint32_t position);

// False for the rest of such a line.
bool location_is_distinct(const Method *method, uint32_t position);

void give_location(Bytes *out, Location location);
