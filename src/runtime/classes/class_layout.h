// Builds a Class from a parsed file whose superclass and interfaces are known.
#pragma once

#include "runtime/classes/class.h"

// `class` has its name, id, file, super and direct interfaces; this fills in the rest.
void class_lay_out(Class *class);

// Only the methods, from the file.
void class_make_methods(Class *class);

// The same as class_lay_out for an array or primitive class, which has no file.
void class_lay_out_synthetic(Class *class);

// Of all classes so far.
size_t class_layout_method_count(void);
