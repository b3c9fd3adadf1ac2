// Words for the guest's objects, values and places, as reports show them. Each function gives a new string.
#pragma once

#include "machine/result.h"
#include "runtime/memory/object.h"

// "Racer@1". Objects are numbered as they are first named.
char *label_object(Ref object);

// "Racer@1.d", "Racer.count", "int[]@2[3]".
char *label_location(Ref object, uint32_t offset);

// `type` is a descriptor letter.
char *label_value(Slot value, char type);

// The class's name without its package. Not a new string.
Symbol label_class(const Class *class);

Place place_of_frame(const Frame *frame);

// The JDK, JUnit and Mockito, whose steps a trace leaves out.
bool is_platform(const Class *class);

// Keeps the numbers when the collector moves objects.
void labels_follow_move(Ref from, Ref to, uint32_t size);
