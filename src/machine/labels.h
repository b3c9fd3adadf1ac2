// Words for the guest's objects, values and places, as reports show them. Each function gives a new string.
#pragma once

#include "machine/result.h"
#include "runtime/memory/object.h"
#include "runtime/threads/thread.h"

// "Racer@1". The objects of each class are numbered as they are first named.
char *label_object(Ref object);

// "Racer@1.d", "Racer.count", "int[]@2[3]".
char *label_location(Ref object, uint32_t offset);

// `type` is a descriptor letter.
char *label_value(Slot value, char type);

// The class's name without its package. Not a new string.
Symbol label_class(const Class *class);

// The code that stands for a method reference has no line, so its place is where the reference is written.
Place place_of_frame(const Frame *frame);

// The JDK, JUnit and Mockito, whose steps a trace leaves out.
bool is_platform(const Class *class);

// Whose code a method is, from the user's own outwards.
typedef enum { LAYER_PROGRAM, LAYER_LIBRARY, LAYER_PLATFORM } Layer;

Layer layer_of(const Method *method);

// The same, but the code that stands for a lambda or a method reference belongs to the class that has it.
Layer layer_of_caller(const Method *method);

// The thread's innermost frame of the program, else of a library, else its top one.
const Frame *frame_of_program(const Thread *thread);

bool class_is_box(const Class *class);

// Tells objects apart, from 1, without using up a label's number.
uint32_t object_serial(Ref object);

// Keeps the numbers when the collector moves objects.
void labels_follow_move(Ref from, Ref to, uint32_t size);

// After a collection, so that a new object does not take over the name of a dead one at its address.
void labels_forget_dead(Ref top);

// A replay begins at the origin. Each numbers its objects as the first did.
void labels_restart(void);
