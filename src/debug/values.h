// The guest's values and threads, in commands and replies. `type` is a descriptor letter.
#pragma once

#include "debug/wire.h"
#include "runtime/threads/thread.h"

void give_object(Bytes *out, Ref object);
void give_tagged_object(Bytes *out, Ref object);
void give_untagged(Bytes *out, Slot value, char type);
void give_value(Bytes *out, Slot value, char type);

// The characters of a String. Null gives none.
void give_characters(Bytes *out, Ref string);

Ref take_object(Query *query);
Ref take_object_or_null(Query *query);

// Refuses an object of another class with `error`.
Ref take_instance(Query *query, const Class *class, JdwpError error);

// One that is alive.
Thread *take_thread(Query *query);
Thread *take_suspended_thread(Query *query);

// A value for a variable of the type at `descriptor`.
Slot take_untagged(Query *query, const char *descriptor);
Slot take_value(Query *query, const char *descriptor);

// A reference field by its name, or 0 if the object is null or has no such field.
Ref field_named(Ref object, const char *name);

// The group that a Thread names, or 0.
Ref thread_group_of(Ref thread);
