// The debugger's names for objects.
//
// An object is named by its *birthplace*: the address that it would have if nothing were ever collected. That stays
// when the object moves, and is the same each time the replay runs, so no table of ids has to go back in time.
#pragma once

#include "store/heap.h"

// 0 for null.
uint64_t object_id(Ref object);

// 0 if it has been collected, is not born yet, or never was. Only an inspector may ask.
Ref object_with_id(uint64_t id);

// A collection begins, in which objects from `floor` on may move; and it has kept one.
void object_ids_begin_collection(Ref floor);
void object_ids_follow_move(Ref from, Ref to, uint32_t size);

// Objects that are born from now on are no part of the run, and their ids are good in this inspection alone.
void object_ids_begin_inspection(uint32_t number);
bool object_is_the_debuggers(Ref object);
